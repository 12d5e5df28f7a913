// Terraform marks an ephemeral value, and passes that mark on exactly as it does a sensitive one. Values here have
// room for one mark. So where an ephemeral value feeds a loop, which is rare, a second run has that mark in its place.
import { reachable } from "../../base/collections";
import { memoizedWeakly } from "../../base/memoized";
import type { Block } from "../../hcl/ast";
import type { Module } from "../../project/module";
import { usesOpenTofu } from "../../project/resolver";
import { BOOL } from "../../values/type";
import { opaque, type Value } from "../../values/value";
import { failRegardless, Log, scopeOf } from "../expr/scope";
import type { Cell } from "./cell";
import { declarationAt } from "./references";
import type { Run } from "./run";
import { isEphemeral } from "./variables";

/** The ephemeral variables, outputs and resources behind these cells. What a managed resource gives is never ephemeral. */
export function ephemeralSources(cells: Iterable<Cell>): Cell[] {
  const behind = reachable(cells, ({ source, reads }) => (source.kind === "resource" ? [] : reads));
  return [...behind].filter(({ source: { kind, name = "", variable, declaration }, instance }) => {
    const block: Block | undefined = kind === "output" ? instance.module.outputs.get(name) : variable;
    return block ? isEphemeral(block) : kind === "resource" && declaration?.mode === "ephemeral";
  });
}

/** The result of a function that reads or changes a mark, where that is not the function's usual result. */
export function callOnMarks(name: string, [value]: readonly Value[], cell: Cell): Value | undefined {
  if (!value) return undefined;
  if (name === "ephemeralasnull")
    return ephemeralSources(cell.reads).length > 0 ? opaque(value.type, "ephemeralasnull()") : undefined;
  if (cell.instance.run.marks !== "ephemeral") return undefined;
  if (name === "issensitive") return opaque(BOOL);
  return name === "sensitive" || name === "nonsensitive" ? value : undefined;
}

const declaresEphemeral = memoizedWeakly(
  ({ variables, outputs, declarations }: Module): boolean =>
    [...variables.values(), ...outputs.values()].some(isEphemeral) ||
    [...declarations.values()].some(({ mode }) => mode === "ephemeral"),
);

/** `again` makes the second run. */
export function checkEphemeralLoops(run: Run, again: () => Run): void {
  if (!run.modules.some(({ module }) => declaresEphemeral(module))) return;
  if (ephemeralSources(run.loopInputs).length === 0) return;
  const marked = again();
  const modules = new Map(run.modules.map((module) => [module.address, module]));
  const counterpartOf = (key: string, { instance }: Cell): Cell | undefined =>
    modules.get(instance.address)?.cells.get(key);
  // OpenTofu takes an ephemeral `count`.
  const refusesCount = !usesOpenTofu(run.project.loader, run.root.module.directory);

  for (const module of marked.modules) {
    for (const [key, shadow] of module.cells) {
      const { loopArgument } = shadow.source;
      // A looped resource has the mark on each instance, and on the whole where it is given as it stands.
      const isResource = loopArgument && declarationAt(loopArgument.value, module.module)?.mode === "ephemeral";
      if (!loopArgument || !(isResource || shadow.value?.sensitive)) continue;
      const cell = counterpartOf(key, shadow);
      if (!cell?.value || cell.failed || (loopArgument.name === "count" && !refusesCount)) continue;
      const problem = { kind: "loop-argument", loopArgument, refusal: "ephemeral", collection: cell.value } as const;
      failRegardless(scopeOf(cell, new Log<Cell>(), loopArgument.name), loopArgument.value, problem);
    }
  }

  // The blocks of a resource are stored, so they cannot come from such a value either.
  for (const fact of marked.log.facts) {
    if (fact.kind !== "dynamic" || fact.scope.latent) continue;
    const { loopArgument, collection, blocks } = fact.expanded;
    const { declaration, kind, address } = fact.scope.cell.source;
    if (!collection.sensitive || blocks.length === 0 || kind !== "resource" || declaration?.mode !== "managed")
      continue;
    const cell = counterpartOf(address, fact.scope.cell);
    const scope = cell && scopeOf(cell, new Log<Cell>(), `${fact.scope.argument}.for_each`);
    if (scope)
      failRegardless(scope, loopArgument.value, {
        kind: "loop-argument",
        loopArgument,
        refusal: "ephemeral",
        collection,
      });
  }
}
