import type { Moves } from "../moves";
import type { ExpandedBlock, Instance } from "../../eval/expr/records";
import { sourceElement, traitsOf, type Trait } from "./argument-leaves";
import { memoizedWeakly } from "../../base/memoized";
import { hasOpaque, membersOf, type Value } from "../../values/value";
import { spellingOf } from "./spelling";

/** What an instance is, as text that can be compared across revisions. It holds secrets, and is never shown. */
export interface Portrait {
  readonly block: ExpandedBlock;
  readonly instance: Instance;
  /** Where it is, or for an old one where the `moved` blocks put it. */
  readonly address: string;
  readonly traits: ReadonlyMap<string, Trait & { readonly text: string }>;
  readonly element?: string;
}

export function portray(block: ExpandedBlock, instance: Instance, address: string, moves?: Moves): Portrait {
  const { short, full } = spellingOf(moves);
  const traits = traitsOf(block, instance).map((trait) => {
    const text = [trait.value, ...(trait.inputs ?? [])].map(short).join(" ");
    return [trait.path, { ...trait, text }] as const;
  });
  const element = sourceElement(block, instance);
  return { block, instance, address, traits: new Map(traits), element: element && full(element) };
}

export function haveSameArguments(a: Portrait, b: Portrait): boolean {
  return (
    a.traits.size === b.traits.size &&
    [...a.traits].every(([path, { text, value, formula }]) => {
      const other = b.traits.get(path);
      return other?.text === text && (!hasOpaque(value) || other.formula === formula);
    })
  );
}

/** An argument of it fails, so Terraform plans nothing. */
export function isFailing(block: ExpandedBlock): boolean {
  if (block.expansion.outcome === "fails" || (block.collection && isFailed(block.collection))) return true;
  return block.instances.some((instance) => traitsOf(block, instance).some(({ value }) => isFailed(value)));
}

const isFailed: (value: Value) => boolean = memoizedWeakly((value: Value) =>
  value.kind === "opaque" ? !!value.failed : hasOpaque(value) && membersOf(value).some(isFailed),
);
