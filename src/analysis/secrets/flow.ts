import { reachable } from "../../base/collections";
import { lazy, memoized, memoizedWeakly } from "../../base/memoized";
import { type Cell, type Fact, type Fault, type ModuleInstance, type Run } from "../../eval";
import type { Block, Call, Expression } from "../../hcl/ast";
import { isTerragruntSyntax } from "../../hcl/parser/syntax";
import { dottedName } from "../../hcl/queries";
import { descendants, unwrap } from "../../hcl/walk";
import { isDownloaded } from "../../project/packages";
import { assignedIn, assignmentsIn, varFilesOf } from "../../project/deployment";
import type { Loader } from "../../project/loader";
import { membersOf, type Value } from "../../values/value";
import { declaredSecrets, isMarking, markingsIn, mayUnmark } from "./declared";
import { upstreamIn } from "./upstream";

/** Where secrets enter one run, and how far they get. */
export interface Flow {
  readonly cells: readonly Cell[];
  /** The cells that hold nothing but secrets: sensitive and ephemeral variables, and what `sensitive()` takes and gives. */
  readonly declared: readonly Cell[];
  /** What the code passes on to become secret, whether or not it got there, and the literals among that. */
  readonly carried: readonly Value[];
  readonly literals: readonly Expression[];
  /** The cells that a secret without a mark may have reached: an ephemeral value, or one from an untracked file. */
  readonly unmarked: ReadonlySet<Cell>;
  /** The cells that any secret may have reached. */
  readonly reached: ReadonlySet<Cell>;
  /** Some block may have secrets for instance keys, which show in addresses. */
  readonly hasSecretKeys: boolean;
  /** The data files that go into a sensitive or ephemeral value, and the untracked files that were read. */
  readonly files: readonly string[];
}

export function flowIn(run: Run, hidesUntracked: boolean): Flow {
  const { loader } = run.project;
  const isHidden = (path: string): boolean => hidesUntracked && isUntracked(path, loader);
  const cells: Cell[] = [];
  for (const instance of run.modules) instance.cells.forEach((cell) => cells.push(cell));
  const declaredAs = (kind: "variables" | "outputs" | "ephemeral"): Cell[] =>
    run.modules.flatMap((instance) =>
      cellsAt(
        instance,
        declaredSecrets(instance.module)[kind].map(({ address }) => address),
      ),
    );

  const ephemeral = declaredAs("ephemeral");
  const marking = run.modules
    .filter(({ module }) => markingsIn(module, loader).length > 0)
    .flatMap((instance) => [...instance.cells.values()].filter(callsSensitive));
  const declared = [
    ...declaredAs("variables"),
    ...run.modules.flatMap((instance) => cellsAt(instance, markingsIn(instance.module, loader).flatMap(namesGiven))),
    ...marking.filter(({ source: { expr } }) => expr && isMarking(unwrap(expr))),
  ];
  const { carriers, carried, literals } = carriedIn(run, marking);
  const entries = [...declared, ...marking, ...carriers, ...declaredAs("outputs")];

  const varFiles = varFilesOf(run.deployment).filter(isHidden);
  // Any input may come from an untracked Terragrunt file.
  const wrappers = run.deployment?.files.filter((path) => isTerragruntSyntax(path) && isHidden(path)) ?? [];
  const assigned = [
    ...varFiles.flatMap((path) => [...assignmentsIn(loader, path).keys()]),
    ...(run.deployment && wrappers.length > 0 ? assignedIn(loader, run.deployment) : []),
  ].map((name) => `var.${name}`);
  // Unless `nonsensitive()` takes it off, the mark follows such a variable more exactly than cells can.
  const keepsMarks = lazy(
    () => ![...new Set(run.modules.map(({ module }) => module))].some((module) => mayUnmark(module, loader)),
  );
  const untracked = cellsAt(run.root, assigned).filter(({ value }) => !(value?.sensitive && keepsMarks()));
  const reading = cells.filter(({ dataPaths }) => dataPaths?.some(isHidden));

  const readers = entries.length + assigned.length + reading.length > 0 ? readersAmong(cells) : undefined;
  const downstream = (from: readonly Cell[]): Set<Cell> => reachable(from, (cell) => readers?.get(cell) ?? []);
  const unmarked = downstream([...ephemeral, ...untracked, ...reading]);
  return {
    cells,
    declared,
    carried,
    literals,
    unmarked,
    reached: downstream([...unmarked, ...entries]),
    hasSecretKeys: run.blocks.some(({ loopCell }) => loopCell && unmarked.has(loopCell)),
    files: [
      ...varFiles.flatMap((path) => [path, loader.realPath(path)]),
      ...wrappers,
      ...reading.flatMap(({ dataPaths = [] }) => dataPaths.filter(isHidden)),
      ...[...reachable(entries, ({ reads }) => reads)].flatMap(({ dataPaths = [] }) => dataPaths),
    ],
  };
}

function carriedIn(run: Run, marking: readonly Cell[]): Pick<Flow, "carried" | "literals"> & { carriers: Cell[] } {
  const upstream = upstreamIn(run);
  const carried: Value[] = [];
  const carriers: Cell[] = [];
  const walkedFor = memoized<string, Set<Value>>(() => new Set());
  const pick = (value: Value, name: string | undefined): void => {
    if (name === undefined) return void carried.push(value);
    if (walkedFor(name).has(value)) return;
    walkedFor(name).add(value);
    const named = value.kind === "mapping" && value.entries.get(name);
    if (named) carried.push(named);
    for (const member of membersOf(value)) pick(member, name);
  };
  for (const instance of run.modules) {
    for (const [holder, parts] of upstream.get(instance.module)?.parts ?? []) {
      const cell = typeof holder === "string" ? instance.cells.get(holder) : instance.blocks.get(holder)?.loopCell;
      if (cell) carriers.push(cell);
      if (cell?.value) for (const part of parts) pick(cell.value, part);
    }
  }
  // A cell that failed has no value, and what it had read is left in its records.
  const failed = new Set([...carriers, ...marking].filter((cell) => cell.failed));
  for (const record of failed.size > 0 ? [...run.log.faults, ...run.log.facts] : []) {
    if (!failed.has(record.scope.cell)) continue;
    for (const name of upstream.get(record.scope.cell.instance.module)?.attributes ?? [])
      for (const value of valuesOf(record)) pick(value, name);
  }
  return { carriers, carried, literals: literalsIn(upstream) };
}

const literalsIn = memoizedWeakly((upstream: ReturnType<typeof upstreamIn>) =>
  [...upstream.values()].flatMap(({ literals }) => literals),
);

/** The values that a record holds, with the elements that its loop went through. */
export function valuesOf(record: Fault | Fact): Value[] {
  const sources = "items" in record ? record.items.map(({ source }) => source) : [];
  return [...Object.values(record).flat().filter(isValue), ...sources];
}

function isValue(field: unknown): field is Value {
  return typeof field === "object" && field !== null && "type" in field && "sensitive" in field;
}

/** What `terraform init` downloaded is untracked too, and is not the user's. */
export function isUntracked(path: string, { tree, realPath }: Loader): boolean {
  return !isDownloaded(path) && tree.isUntracked?.(realPath(path)) === true;
}

function namesGiven({ args }: Call): string[] {
  return args.flatMap((arg) => dottedName(unwrap(arg)) ?? []);
}

function cellsAt({ cells }: ModuleInstance, addresses: readonly string[]): Cell[] {
  return addresses.flatMap((address) => cells.get(address) ?? []);
}

function readersAmong(cells: readonly Cell[]): Map<Cell, Cell[]> {
  const readers = new Map<Cell, Cell[]>();
  for (const cell of cells) {
    // `each` reads the collection of its block.
    const loopCell = cell.source.declaration && cell.instance.blocks.get(cell.source.declaration)?.loopCell;
    for (const read of loopCell ? [loopCell, ...cell.reads] : cell.reads) {
      const known = readers.get(read);
      if (known) known.push(cell);
      else readers.set(read, [cell]);
    }
  }
  return readers;
}

function callsSensitive({ source: { expr, declaration } }: Cell): boolean {
  if (expr) return descendants(expr).some(isMarking);
  return declaration !== undefined && blockMarks(declaration.block);
}

const blockMarks: (block: Block) => boolean = memoizedWeakly(
  ({ body }: Block): boolean =>
    [...body.attributes.values()].some(({ value }) => descendants(value).some(isMarking)) ||
    body.blocks.some(blockMarks),
);
