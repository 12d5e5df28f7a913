import type { Address } from "../../addresses/address";
import type { Moves } from "../../addresses/move";
import { memoizedWeakly } from "../../base/memoized";
import type { ExpandedBlock, Instance } from "../../eval";
import { hasOpaque, membersOf, type Value } from "../../values/value";
import { leavesOf, sourceElement, type ArgumentLeaf } from "./argument-leaves";
import { spellingOf } from "./spelling";

/** What an instance is, as text that can be compared across revisions. It holds secrets, and is never shown. */
export interface InstanceSignature {
  readonly block: ExpandedBlock;
  readonly instance: Instance;
  /** Where it is, or for an old one where the `moved` blocks put it. */
  readonly address: Address;
  readonly leaves: ReadonlyMap<string, ArgumentLeaf & { readonly text: string }>;
  readonly element?: string;
}

export function signatureOf(
  block: ExpandedBlock,
  instance: Instance,
  address: Address = instance.address,
  moves?: Moves,
): InstanceSignature {
  const { short, full } = spellingOf(moves);
  const leaves = leavesOf(block, instance).map((leaf) => {
    const text = [leaf.value, ...(leaf.inputs ?? [])].map(short).join(" ");
    return [leaf.path, { ...leaf, text }] as const;
  });
  const element = sourceElement(block, instance);
  return { block, instance, address, leaves: new Map(leaves), element: element && full(element) };
}

export function haveSameArguments(a: InstanceSignature, b: InstanceSignature): boolean {
  return (
    a.leaves.size === b.leaves.size &&
    [...a.leaves].every(([path, { text, value, formula }]) => {
      const other = b.leaves.get(path);
      return other?.text === text && (!hasOpaque(value) || other.formula === formula);
    })
  );
}

/** An argument of it fails, so Terraform plans nothing. */
export function isFailing(block: ExpandedBlock): boolean {
  if (block.expansion.outcome === "fails" || (block.collection && isFailed(block.collection))) return true;
  return block.instances.some((instance) => leavesOf(block, instance).some(({ value }) => isFailed(value)));
}

const isFailed: (value: Value) => boolean = memoizedWeakly((value: Value) =>
  value.kind === "opaque" ? !!value.failed : hasOpaque(value) && membersOf(value).some(isFailed),
);
