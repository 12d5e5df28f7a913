import { posix } from "node:path";
import { distinct } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import { placeOf, type Range } from "../../base/range";
import type { Cell, ExpandedBlock } from "../../eval";
import { isDownloaded, packageOf } from "../../project/packages";
import type { Pointer } from "../../rules/support/rule";
import type { TargetDiagnostic } from "./diagnostics";

const MAX_STEPS_SHOWN = 5;

/**
 * Whether the caller of a package can act on a diagnostic. Its warnings about style, and faults that only other inputs
 * would meet, are for its authors. So is a failure that no input has a part in, unless a change may have brought it.
 */
export function concernsCaller(diagnostic: TargetDiagnostic, hasBase: () => boolean): boolean {
  const { at, cell, severity, rule, related = [] } = diagnostic;
  if (!isDownloaded(at.path) || !isDownloaded(cell.source.range.path) || rule.reportsDestruction) return true;
  if (!cell.instance.run.plansRoot) return false;
  if (severity === "error") return readsInput(cell) || hasBase();
  // The first place is where the unknown value is made.
  return rule.dependsOnState === true && packageOf(related[0]?.at.path ?? at.path) !== packageOf(at.path);
}

/** Nobody can edit a package, so what goes wrong in one is shown at the call that leads to it. */
export function atOwnCode(diagnostic: TargetDiagnostic): TargetDiagnostic | undefined {
  const { at, cell, rule, related = [] } = diagnostic;
  if (!isDownloaded(at.path)) return diagnostic;
  if (!isDownloaded(cell.source.range.path)) return { ...diagnostic, at: cell.source.range };
  const call = cell.instance.callers.findLast(({ block }) => !isDownloaded(block.declaration.block.range.path))?.block;
  if (!call) return undefined;

  const { address, block } = call.declaration;
  const moved = {
    ...diagnostic,
    at: block.labelsRange,
    subject: `${cell.source.address} ${diagnostic.subject ?? ""}`,
    headline: prose`Inside ${address}: ${diagnostic.headline}`,
  };
  if (rule.reportsDestruction) return moved;
  const ways = waysFrom(call, cell);
  const named = ways.filter(([argument]) => related.some((pointer) => pointer.at === argument?.source.range));
  const shown = (named.length > 0 ? named : ways).slice(0, MAX_STEPS_SHOWN);
  return {
    ...moved,
    detail: prose`${diagnostic.detail} ${whereInPackage(at, cell, call, shown[0] ?? [])}`,
    hint: hintAtCall(call, shown, rule.dependsOnState === true),
    related: [...related, ...shown.flatMap(([argument]) => (argument ? [handedOver(argument)] : []))],
  };
}

/** All that a cell rests on, each with the reader that is nearest to that cell. */
function readersBehind(cell: Cell, isEnd: (cell: Cell) => boolean): Map<Cell, Cell | undefined> {
  const readers = new Map<Cell, Cell | undefined>([[cell, undefined]]);
  for (const reader of readers.keys()) {
    if (isEnd(reader)) continue;
    for (const read of reader.reads) if (!readers.has(read)) readers.set(read, reader);
  }
  return readers;
}

function readsInput(cell: Cell): boolean {
  const isInput = ({ source }: Cell): boolean => source.kind === "variable";
  return [...readersBehind(cell, isInput).keys()].some(isInput);
}

/** From each argument of the call that the cell rests on, the shortest way to the cell. The shortest comes first. */
function waysFrom(call: ExpandedBlock, cell: Cell): Cell[][] {
  const readers = readersBehind(cell, ({ source }) => !isDownloaded(source.range.path));
  return [...readers.keys()]
    .filter(({ source }) => source.declaration === call.declaration && source.argument !== undefined)
    .map((argument) => {
      const way: Cell[] = [];
      for (let step: Cell | undefined = argument; step; step = readers.get(step)) way.push(step);
      return way;
    });
}

function whereInPackage(at: Range, cell: Cell, call: ExpandedBlock, way: readonly Cell[]): Prose {
  const { line } = placeOf(at, cell.instance.run.project.loader.tree.read(at.path) ?? "");
  const file = posix.relative(packageOf(at.path) ?? "", at.path);
  const inner = cell.instance.callers
    .slice(call.module.callers.length + 1)
    .map(({ block }) => block.declaration.address);
  const place = prose`${[...inner, cell.source.address].join(".")}, at ${`${file}:${line}`}`;
  const [argument, ...others] = way;
  if (argument?.source.argument === undefined) return prose`In the module, that is ${place}.`;
  const steps = distinct(others.map(({ source }) => source.address)).filter((step) => step !== cell.source.address);
  return prose`In the module, ${argument.source.argument} goes through ${listOf(steps, MAX_STEPS_SHOWN)} to ${place}.`;
}

function hintAtCall({ declaration }: ExpandedBlock, ways: readonly Cell[][], isUnknown: boolean): Prose {
  const names = listOf(ways.flatMap(([argument]) => argument?.source.argument ?? []));
  if (names.length === 0)
    return prose`No argument of ${declaration.address} has a part in this. Set the variable that it needs, or use another version of the module.`;
  return isUnknown
    ? prose`The module needs ${names} during the plan. Pass what is written in the code or exists already, or apply what it waits for first.`
    : prose`Change what ${declaration.address} is given for ${names}, or use a version of the module that accepts it.`;
}

function handedOver({ source: { range, address, argument = "" } }: Cell): Pointer {
  return { at: range, message: prose`is passed to ${address} as ${argument}` };
}
