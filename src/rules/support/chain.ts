import { reachable } from "../../base/collections";
import { prose, type Prose } from "../../base/prose";
import { contains, type Range } from "../../base/range";
import type { Cell, Scope } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { dottedName } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import { holds } from "../../values/members";
import type { Value } from "../../values/value";
import type { Pointer } from "./rule";

/** The locals, outputs, arguments and variables that carry something to this cell, from the farthest to the nearest. */
export function carriers(cell: Cell, carries: (value: Value) => boolean): Cell[] {
  const path: Cell[] = [];
  for (let current: Cell | undefined = cell; current;) {
    const reads: Cell[] = current !== cell && current.source.kind === "resource" ? [] : [...current.reads];
    current = reads.find((read) => !path.includes(read) && read.value !== undefined && carries(read.value));
    if (current) path.push(current);
  }
  return path.reverse();
}

export function through(cells: readonly Cell[]): Pointer[] {
  return cells.flatMap(({ source, instance: module }): Pointer[] => {
    const { kind, address, argument = "", range: at } = source;
    if (kind === "argument") return [{ at, message: prose`is passed to ${address} as ${argument}` }];
    if (kind === "output" && !source.declaration) return [{ at, message: prose`leaves its module as ${address}` }];
    const isNamed = kind === "local" || (kind === "variable" && module.caller !== undefined);
    return isNamed ? [{ at, message: prose`passes through ${address}` }] : [];
  });
}

/** Where a value was made, and its way to the place where it fails. Empty when it is made on the spot. */
export function wayOf(value: Value, scope: Scope, failure: Range, message: Prose): Pointer[] {
  const { origin } = value;
  if (origin === undefined || contains(failure, origin.range) || origin.range.path === "") return [];
  const cells = carriers(scope.cell, (carried) => holds(carried, (member) => member.origin === origin));
  const passed = cells.filter(
    ({ source }) => !source.expr || !contains(source.expr.range, origin.range) || source.kind === "argument",
  );
  return [{ at: origin.range, message }, ...through(passed)];
}

/** The module arguments that hand a value on to this scope. */
export function handOvers({ origin }: Value, scope: Scope): Pointer[] {
  const cells = carriers(scope.cell, (carried) => holds(carried, (member) => member.origin === origin));
  return through(cells.filter(({ source }) => source.kind === "argument"));
}

/** The root's variables that an expression of this cell rests on. */
export function rootVariablesBehind(expr: Expression, cell: Cell): Cell[] {
  const names = new Set(descendants(expr).map((node) => dottedName(node)));
  const read = [...cell.reads].filter(({ source, instance }) =>
    names.has(source.kind === "output" ? instance.caller?.block.declaration.address : source.address),
  );
  return [...reachable(read, sourcesOf)].filter(
    ({ source, instance }) => source.kind === "variable" && !instance.caller,
  );
}

/** Only its `count` or `for_each` decides whether a resource has instances. */
function sourcesOf({ source: { kind, declaration }, instance, reads }: Cell): Iterable<Cell> {
  if (kind !== "resource" || !declaration) return reads;
  const loopCell = instance.blocks.get(declaration)?.loopCell;
  return loopCell ? [loopCell] : [];
}
