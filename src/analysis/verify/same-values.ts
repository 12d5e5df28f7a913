import { hasNoInstances, type EvaluatedBody, type ExpandedBlock, type ModuleInstance, type Run } from "../../eval";
import { haveSameArguments, signatureOf } from "../../plan/match/signature";
import { areIdentical } from "../../values/identical";
import { isWhollyKnown } from "../../values/value";
import type { Seed } from "./focus";

/** True when nothing that reads these parts can tell the two runs apart. */
export function giveSameValues(parts: readonly Seed[], before: Run, after: Run): boolean {
  const twins = new Map(after.modules.map((instance) => [instance.address, instance]));
  return before.modules.every((instance) => {
    const twin = twins.get(instance.address);
    const own = parts.filter(({ directory }) => directory === instance.module.directory);
    return own.every(({ address }) => twin !== undefined && holdSameValue(address, instance, twin));
  });
}

function holdSameValue(address: string, before: ModuleInstance, after: ModuleInstance): boolean {
  const [oldBlock, newBlock] = [before, after].map(({ blocks, module }) => {
    const declaration = module.declarations.get(address);
    return declaration && blocks.get(declaration);
  });
  if (oldBlock && newBlock && [oldBlock, newBlock].every(hasNoInstances)) return true;
  const [old, now] = [before, after].map(({ cells }) => cells.get(address)?.value);
  if (!old || !now || !areIdentical(old, now)) return false;
  // Two values that we lack look alike, and only a resource's arguments tell where they come from.
  if (!oldBlock || !newBlock) return isWhollyKnown(old);
  return oldBlock.expansion.outcome === "expanded" && haveSameInstances(oldBlock, newBlock);
}

/** For two blocks with the same keys. */
export function haveSameInstances(a: ExpandedBlock, b: ExpandedBlock): boolean {
  return a.instances.every((instance, position) => {
    const other = b.instances[position];
    if (!other || nestingOf(instance.body) !== nestingOf(other.body)) return false;
    return haveSameArguments(signatureOf(a, instance), signatureOf(b, other));
  });
}

/** A nested block that sets nothing has no arguments to compare, and still differs from no block. */
function nestingOf(body: EvaluatedBody | undefined): string {
  return (body?.blocks ?? [])
    .map((block) => `${block.type}{${nestingOf(block.body)}}`)
    .sort()
    .join();
}
