import { posix } from "node:path";
import { distinct } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import { contains, placeOf, type Range } from "../../base/range";
import type { Cell, ExpandedBlock } from "../../eval";
import { expressionsGiven } from "../../project/deployment";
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
  if (!call) return atUnit(diagnostic);

  const { address, block } = call.declaration;
  const moved = {
    ...diagnostic,
    at: block.labelsRange,
    subject: `${cell.source.address} ${diagnostic.subject ?? ""}`,
    headline: prose`Inside ${address}: ${diagnostic.headline}`,
  };
  if (rule.reportsDestruction) return moved;
  const ways = waysFrom(call, cell);
  const named = ways.filter(([argument]) =>
    related.some((pointer) => argument && contains(argument.source.range, pointer.at)),
  );
  const shown = (named.length > 0 ? named : ways).slice(0, MAX_STEPS_SHOWN);
  const handed = named.length > 0 ? [] : shown.flatMap(([argument]) => (argument ? [handedOver(argument)] : []));
  return {
    ...moved,
    detail: prose`${diagnostic.detail} ${whereInPackage(at, cell, call.module.callers.length + 1, shown[0] ?? [])}`,
    hint: hintAt(address, shown, rule.dependsOnState === true),
    related: [...related, ...handed],
    sharedCause: causeAt(diagnostic, shown[0]?.[0]?.source.range),
  };
}

/** The root itself is a package, so the place is the Terragrunt input that has a part in it, or else the `source`. */
function atUnit(diagnostic: TargetDiagnostic): TargetDiagnostic | undefined {
  const { at, cell, rule, related = [] } = diagnostic;
  const { deployment, project, root } = cell.instance.run;
  if (!deployment?.rootNamedAt) return undefined;
  const isInput = ({ source, instance }: Cell): boolean => source.kind === "variable" && instance === root;
  const inputs = waysTo(cell, isInput, isInput).flatMap((way) => {
    const written = expressionsGiven(project.loader, deployment, nameOf(way) ?? "").at(-1)?.range;
    // A unit that was downloaded passes on the `values` of a stack.
    const given = written && isDownloaded(written.path) ? way[0]?.value?.origin?.range : written;
    return given ? [{ way, given }] : [];
  });
  const named = inputs.filter(({ given }) => related.some((pointer) => contains(given, pointer.at)));
  const shown = (named.length > 0 ? named : inputs).slice(0, MAX_STEPS_SHOWN);
  const moved = {
    ...diagnostic,
    at: shown.find(({ given }) => !isDownloaded(given.path))?.given ?? deployment.rootNamedAt,
    subject: `${cell.source.address} ${diagnostic.subject ?? ""}`,
    headline: prose`Inside the unit's module: ${diagnostic.headline}`,
  };
  if (rule.reportsDestruction) return moved;
  const ways = shown.map(({ way }) => way);
  return {
    ...moved,
    detail: prose`${diagnostic.detail} ${whereInPackage(at, cell, 0, ways[0] ?? [])}`,
    hint: hintAt(deployment.directory, ways, rule.dependsOnState === true),
    sharedCause: causeAt(diagnostic, shown[0]?.given),
  };
}

/** One wrong input may fail in every resource of a package, and is still one mistake. */
function causeAt({ related = [], sharedCause }: TargetDiagnostic, input: Range | undefined): string | undefined {
  const place = related.find(({ at }) => at.path !== "" && !isDownloaded(at.path))?.at ?? input;
  return place ? `${place.path}:${place.start}` : sharedCause;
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
  return waysTo(
    cell,
    ({ source }) => source.declaration === call.declaration && source.argument !== undefined,
    ({ source }) => !isDownloaded(source.range.path),
  );
}

function waysTo(cell: Cell, isStart: (cell: Cell) => boolean, isEnd: (cell: Cell) => boolean): Cell[][] {
  const readers = readersBehind(cell, isEnd);
  return [...readers.keys()].filter(isStart).map((argument) => {
    const way: Cell[] = [];
    for (let step: Cell | undefined = argument; step; step = readers.get(step)) way.push(step);
    return way;
  });
}

/** The argument or the variable that a way starts from. */
const nameOf = ([start]: readonly Cell[]): string | undefined => start?.source.argument ?? start?.source.name;

/** `depth` is the number of calls that lead into the package. */
function whereInPackage(at: Range, cell: Cell, depth: number, way: readonly Cell[]): Prose {
  const { line } = placeOf(at, cell.instance.run.project.loader.tree.read(at.path) ?? "");
  const file = posix.relative(packageOf(at.path) ?? "", at.path);
  const inner = cell.instance.callers.slice(depth).map(({ block }) => block.declaration.address);
  const place = prose`${[...inner, cell.source.address].join(".")}, at line ${line} of its ${file}`;
  const [name, others] = [nameOf(way), way.slice(1)];
  if (name === undefined) return prose`In the module, that is ${place}.`;
  const ends = [`var.${name}`, cell.source.address];
  const steps = distinct(others.map(({ source }) => source.address)).filter((step) => !ends.includes(step));
  const through = steps.length > 0 ? prose` through ${listOf(steps, MAX_STEPS_SHOWN)}` : [];
  return prose`In the module, ${name} goes${through} to ${place}.`;
}

function hintAt(caller: string, ways: readonly Cell[][], isUnknown: boolean): Prose {
  const names = listOf(ways.flatMap((way) => nameOf(way) ?? []));
  if (names.length === 0)
    return prose`No argument of ${caller} has a part in this. Set the variable that it needs, or use another version of the module.`;
  return isUnknown
    ? prose`The module needs ${names} during the plan. Pass what is written in the code or exists already, or apply what it waits for first.`
    : prose`Change what ${caller} is given for ${names}, or use a version of the module that accepts it.`;
}

function handedOver({ source: { range, address, argument = "" } }: Cell): Pointer {
  return { at: range, message: prose`is passed to ${address} as ${argument}` };
}
