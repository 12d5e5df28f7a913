import { only } from "../../base/collections";
import type { ExpandedBlock } from "../../eval";
import { argumentOf } from "../../hcl/queries";
import { sourceOf } from "../../project/module";
import { isDistinctive, isNamed, wordsOf } from "./likeness";
import type { Pairing } from "./pairing";

/** An object cannot be moved to another type, and with another provider it is in another account or region. */
export function kindOf({ declaration, module }: ExpandedBlock): string {
  const { mode, type, block } = declaration;
  if (mode === "module") return `module ${sourceOf(declaration)}`;
  const provider = argumentOf(block, "provider");
  return `${mode} ${type} ${provider ? module.run.textOf(provider.range) : ""}`;
}

export function holdsLoop({ declaration, instances }: ExpandedBlock): boolean {
  return (
    declaration.loop !== undefined || instances.some(({ child }) => [...(child?.blocks.values() ?? [])].some(holdsLoop))
  );
}

/** Two lone instances with nothing in common but their settings may be one removal and one addition. */
export function doubtingUnrelated(pairing: Pairing, { instances, declaration }: ExpandedBlock): Pairing {
  const [old, partner] = (instances.length === 1 ? only([...pairing.pairs]) : undefined) ?? [];
  if (!old || !partner || isNamed(old) || old.instance.child || isDistinctive(old, [...old.leaves.keys()]))
    return pairing;
  const words = wordsOf(partner.block.declaration.name);
  return wordsOf(declaration.name).some((word) => words.includes(word))
    ? pairing
    : { pairs: new Map(), mayFail: [old] };
}
