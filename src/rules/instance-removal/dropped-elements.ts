import { reachable } from "../../base/collections";
import type { Cell, ExpandedBlock, Instance } from "../../eval";
import { unwrap } from "../../hcl/walk";
import { elementValueOf } from "../../plan/match/signature";
import { membersOf, type Value } from "../../values/value";

/**
 * Of the instances that a loop has lost, those whose element is still in the data, where the code that makes the
 * loop's collection has changed. With the same code, the loss is what somebody wrote in the data: `enabled = false`.
 */
export function droppedByCode(lost: readonly Instance[], before: ExpandedBlock, after: ExpandedBlock): Instance[] {
  const [olds, news] = [inputsOf(before), inputsOf(after)];
  if (after.expansion.outcome !== "expanded" || codeOf(olds) === codeOf(news)) return [];
  const oldData = olds.filter(isData);
  // The code may have stopped reading data that is still there.
  const modules = new Map(after.module.run.modules.map((module) => [module.address, module]));
  const unread = oldData.flatMap(
    ({ instance, source }) => modules.get(instance.address)?.cells.get(source.address) ?? [],
  );
  const [had, has] = [textsOf(oldData), textsOf([...news.filter(isData), ...unread.filter(isData)])];
  return lost.filter((instance) => {
    const texts = identityOf(instance, before, had);
    return texts.length > 0 && texts.every((text) => has.has(text));
  });
}

/** The texts in the data that make this element. */
function identityOf(instance: Instance, block: ExpandedBlock, data: ReadonlySet<string>): string[] {
  const { key } = instance;
  if (typeof key === "string" && data.has(key)) return [key];
  const words = typeof key === "string" ? key.split(/[^\p{L}\p{N}]+/u) : [];
  const element = elementValueOf(block, instance);
  return [...words, ...(element ? textsIn([element], false) : [])].filter((text) => data.has(text));
}

function inputsOf({ loopCell }: ExpandedBlock): Cell[] {
  const cells = reachable(loopCell ? [loopCell] : [], ({ source, reads }) => (source.kind === "resource" ? [] : reads));
  return [...cells].filter(({ source }) => source.kind !== "resource");
}

/** A variable that no caller computes, a collection that is written out, or what is read from a file. */
function isData({ source: { kind, expr }, reads }: Cell): boolean {
  return kind !== "loop-argument" && (reads.size === 0 || (!!expr && ["object", "tuple"].includes(unwrap(expr).kind)));
}

function codeOf(cells: readonly Cell[]): string {
  const texts = cells.flatMap((cell) => (cell.source.expr && !isData(cell) ? cell.textOf(cell.source.expr.range) : []));
  return JSON.stringify(texts.map((text) => text.replace(/[\s,]+/g, "")).sort());
}

function textsOf(cells: readonly Cell[]): Set<string> {
  return textsIn(
    cells.flatMap(({ value }) => value ?? []),
    true,
  );
}

function textsIn(values: readonly Value[], withKeys: boolean): Set<string> {
  const texts = new Set<string>();
  for (const value of reachable(values, membersOf)) {
    if (value.kind === "string" || value.kind === "number") texts.add(value.value.toString());
    if (value.kind === "mapping" && withKeys) for (const key of value.entries.keys()) texts.add(key);
  }
  return texts;
}
