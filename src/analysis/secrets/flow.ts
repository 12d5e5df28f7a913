import { memoizedWeakly } from "../../base/memoized";
import { isEphemeral, isSensitive, type Cell, type ModuleInstance, type Run } from "../../eval";
import type { Block, Call } from "../../hcl/ast";
import { dottedName } from "../../hcl/queries";
import { descendants, unwrap } from "../../hcl/walk";
import { isDownloaded } from "../../project/downloaded";
import { assignmentsIn } from "../../project/environment";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";
import { attributesOf } from "../../project/queries";

/** Where secrets enter one run, and how far they get. */
export interface Flow {
  readonly cells: readonly Cell[];
  /** The cells that hold nothing but secrets: sensitive and ephemeral variables, and what `sensitive()` takes and gives. */
  readonly declared: readonly Cell[];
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
  const isLocal = (path: string): boolean => hidesUntracked && isUntracked(path, loader);
  const cells = run.modules.flatMap((instance) => [...instance.cells.values()]);
  const declaredAs = (kind: keyof Declarations): Cell[] =>
    run.modules.flatMap((instance) => cellsAt(instance, declarationsIn(instance.module)[kind]));

  const ephemeral = declaredAs("ephemeral");
  const marking = cells.filter((cell) => callsSensitive(cell, loader));
  const declared = [
    ...declaredAs("variables"),
    ...run.modules.flatMap((instance) => cellsAt(instance, markingsIn(instance.module, loader).flatMap(namesGiven))),
    ...marking.filter(({ source: { expr } }) => expr && isMarking(unwrap(expr))),
  ];
  // An output is marked for one secret member, so the mark does not make secrets of the others where they come from.
  const entries = [...declared, ...marking, ...declaredAs("outputs")];

  const varFiles = run.environment?.varFiles.filter(isLocal) ?? [];
  const assigned = varFiles.flatMap((path) => [...assignmentsIn(loader, path).keys()].map((name) => `var.${name}`));
  const reading = cells.filter(({ dataPaths }) => dataPaths?.some(isLocal));

  const readers = entries.length + assigned.length + reading.length > 0 ? readersAmong(cells) : undefined;
  const downstream = (from: readonly Cell[]): Set<Cell> => closure(from, (cell) => readers?.get(cell) ?? []);
  const unmarked = downstream([...ephemeral, ...cellsAt(run.root, assigned), ...reading]);
  return {
    cells,
    declared,
    unmarked,
    reached: downstream([...unmarked, ...entries]),
    hasSecretKeys: run.blocks.some(({ header }) => header && unmarked.has(header)),
    files: [
      ...varFiles.flatMap((path) => [path, loader.realPath(path)]),
      ...reading.flatMap(({ dataPaths = [] }) => dataPaths.filter(isLocal)),
      ...[...closure(entries, ({ reads }) => reads)].flatMap(({ dataPaths = [] }) => dataPaths),
    ],
  };
}

/** What `terraform init` downloaded is untracked too, and is not the user's. */
export function isUntracked(path: string, { tree, realPath }: Loader): boolean {
  return !isDownloaded(path) && tree.isUntracked?.(realPath(path)) === true;
}

/** The addresses of what a module declares sensitive or ephemeral. */
type Declarations = Readonly<Record<"variables" | "outputs" | "ephemeral", readonly string[]>>;

const isDeclaredSecret = (block: Block): boolean => isSensitive(block) || isEphemeral(block);

export const declarationsIn = memoizedWeakly(({ variables, outputs }: Module): Declarations => {
  const among = (prefix: string, blocks: ReadonlyMap<string, Block>, isWanted: (block: Block) => boolean): string[] =>
    [...blocks].filter(([, block]) => isWanted(block)).map(([name]) => `${prefix}.${name}`);
  return {
    variables: among("var", variables, isDeclaredSecret),
    outputs: among("output", outputs, isDeclaredSecret),
    ephemeral: [...among("var", variables, isEphemeral), ...among("output", outputs, isEphemeral)],
  };
});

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
    const header = cell.source.declaration && cell.instance.blocks.get(cell.source.declaration)?.header;
    for (const read of header ? [header, ...cell.reads] : cell.reads) {
      const known = readers.get(read);
      if (known) known.push(cell);
      else readers.set(read, [cell]);
    }
  }
  return readers;
}

function closure(from: readonly Cell[], next: (cell: Cell) => Iterable<Cell>): Set<Cell> {
  const found = new Set(from);
  for (const cell of found) for (const each of next(cell)) found.add(each);
  return found;
}

/** What may be a call of `sensitive()`, even with a comment before its bracket. */
const MARKING = /\bsensitive\s*[(#/]/;

const markingsBy = memoizedWeakly(({ tree }: Loader) =>
  memoizedWeakly((module: Module): Call[] => {
    // JSON can spell the name with escapes.
    if (!module.files.some((path) => path.endsWith(".json") || MARKING.test(tree.read(path) ?? ""))) return [];
    return attributesOf(module)
      .flatMap(({ value }) => descendants(value))
      .filter(isMarking);
  }),
);

function isMarking(node: { readonly kind: string; readonly name?: unknown }): node is Call {
  return node.kind === "call" && (node.name === "sensitive" || node.name === "core::sensitive");
}

/** The module's calls of `sensitive()`. */
export function markingsIn(module: Module, loader: Loader): readonly Call[] {
  return markingsBy(loader)(module);
}

function callsSensitive({ source: { expr, declaration }, instance: module }: Cell, loader: Loader): boolean {
  const markings = markingsIn(module.module, loader);
  if (markings.length === 0) return false;
  if (expr) return descendants(expr).some(isMarking);
  return declaration !== undefined && blockMarks(declaration.block);
}

const blockMarks: (block: Block) => boolean = memoizedWeakly(
  ({ body }: Block): boolean =>
    [...body.attributes.values()].some(({ value }) => descendants(value).some(isMarking)) ||
    body.blocks.some(blockMarks),
);
