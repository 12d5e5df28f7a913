import { posix } from "node:path";
import { Moves, moveUnder, namesInstances, type Move } from "../../addresses/move";
import { allDistinct, groupBy } from "../../base/collections";
import type { Range } from "../../base/range";
import type { ExpandedBlock, Run } from "../../eval";
import type { Block } from "../../hcl/ast";
import type { BlockChange } from "../../plan/change";
import { blocksOf } from "../../plan/entries";
import { movesOf } from "../../plan/moves";
import type { Loader } from "../../project/loader";
import { requiredVersion } from "../../project/providers";
import { allowsAtLeast } from "../../project/versions";
import { replace } from "../../repair/edits";
import type { Edit } from "../../report/fix";
import { compareStrings } from "../../values/order";
import { isEditable } from "./trial";

/** A `moved` block, with addresses relative to the module that it goes into, and the block to write it beside. */
export interface PlacedMove extends Move {
  readonly beside: Block;
}

/** One deployment with a fix applied, and what that does to the instances which it has. */
export interface Deployment {
  readonly run: Run;
  readonly changes: readonly BlockChange[];
}

/**
 * A move goes into the innermost module around both of its ends. There it applies to every caller, so one that needs
 * a caller's keys goes into the root, as does one in a module that is not ours to edit.
 */
export function placeMoves(change: BlockChange, site: ExpandedBlock): PlacedMove[] {
  const { module, declaration } = site;
  const moves = change.renaming ? [change.renaming] : change.needed;
  const own = moves.map(({ from, to }) => ({
    from: from.relativeTo(module.address) ?? from,
    to: to.relativeTo(module.address) ?? to,
    beside: declaration.block,
  }));
  const isGeneral = ({ from, to }: Move): boolean =>
    [...from.path, ...to.path].every(({ key }) => key === undefined || key === 0);
  return own.every(isGeneral) && isEditable(declaration.block.range.path) ? own : placeInRoot(change, site);
}

export function placeInRoot({ needed, renaming }: BlockChange, site: ExpandedBlock): PlacedMove[] {
  const beside = (site.module.callers[0]?.block ?? site).declaration.block;
  return (renaming ? [renaming] : needed).map(({ from, to }) => ({ from, to, beside }));
}

/** All the moves of a module in one place, so that one suggestion can hold them. */
export function gathered(moves: readonly PlacedMove[]): PlacedMove[] {
  const directoryOf = ({ range }: Block): string => posix.dirname(range.path);
  const blocks = moves
    .map(({ beside }) => beside)
    .filter(({ range }) => isEditable(range.path))
    .sort(({ range: a }, { range: b }) => compareStrings(a.path, b.path) || a.start - b.start);
  const places = groupBy(blocks, directoryOf);
  return moves.map((move) => ({ ...move, beside: places.get(directoryOf(move.beside))?.[0] ?? move.beside }));
}

/** Drops repeats. Undefined when the moves cannot be written, or are wrong for any of these deployments. */
export function writableMoves(
  all: readonly PlacedMove[],
  deployments: readonly Deployment[],
): PlacedMove[] | undefined {
  const moves = [
    ...groupBy(all, ({ beside, from, to }) => `${beside.range.path} ${from.text} ${to.text}`).values(),
  ].map(([move]) => move);
  const isWritable = moves.every(({ beside }) => isEditable(beside.range.path));
  return isWritable && deployments.every((deployment) => suit(moves, deployment)) ? moves : undefined;
}

function suit(placed: readonly PlacedMove[], { run, changes }: Deployment): boolean {
  const moves = run.modules.flatMap(({ module, address }) =>
    placed.filter(({ beside }) => module.files.includes(beside.range.path)).map((move) => moveUnder(move, address)),
  );
  if (moves.length === 0) return true;
  const written = movesOf(run);
  const declared = new Set(run.blocks.flatMap(({ instances }) => instances.map(({ address }) => address)));
  const isAccepted =
    run.modules.every(({ module }) => allowsAtLeast(requiredVersion(module), 1, 1)) &&
    moves.every((move) => namesInstances(move) || !blocksOf(run).has(move.from)) &&
    allDistinct(moves.map(({ from }) => from)) &&
    allDistinct(moves.map(({ to }) => to)) &&
    moves.every((move) => !declared.has(move.from) && !written.conflictsWith(move));

  // Another deployment's move must not carry one of this one's instances to an address that is not its own.
  const proposed = new Moves(moves);
  const isTrue = changes.every(({ lost, needed }) => {
    const paired = new Set(needed.map(({ instance }) => instance));
    return lost.every((instance) => {
      const from = written.destination(instance.address);
      return paired.has(instance) || proposed.destination(from) === from || !declared.has(proposed.destination(from));
    });
  });
  return isAccepted && isTrue;
}

const COMMENT = /(?:#|\/\/)[^\r\n]*|\/\*[^]*?\*\//;
const REST_OF_LINE = new RegExp(`^(?:[ \\t]|${COMMENT.source})*`);
const COMMENT_OR_GAP = new RegExp(`${COMMENT.source}|(\\n\\s*\\n)`, "g");

export function movedBlockEdits(moves: readonly PlacedMove[], side: "before" | "after", loader: Loader): Edit[] {
  return [...groupBy(moves, ({ beside }) => beside)].map(([{ range }, group]) => {
    const blocks = group.map(({ from, to }) => `moved {\nfrom = ${from.text}\nto = ${to.text}\n}`).join("\n\n");
    const text = loader.tree.read(range.path) ?? "";
    const at = side === "after" ? endOfLine(range.end, text) : startWithComments(range, text, loader);
    return replace({ ...range, start: at, end: at }, side === "after" ? `\n\n${blocks}` : `${blocks}\n\n`);
  });
}

function endOfLine(offset: number, text: string): number {
  return offset + (REST_OF_LINE.exec(text.slice(offset))?.[0].length ?? 0);
}

/** The comments right above a block belong to it. */
function startWithComments({ path, start }: Range, text: string, loader: Loader): number {
  const parsed = loader.parse(path);
  const previous = parsed?.kind === "body" ? parsed.blocks.findLast(({ range }) => range.end <= start) : undefined;
  const from = previous
    ? text.indexOf("\n", endOfLine(previous.range.end, text)) + 1
    : Number(text.startsWith("\uFEFF"));
  const gap = [...`\n${text.slice(from, start)}`.matchAll(COMMENT_OR_GAP)].findLast((match) => match[1] !== undefined);
  return gap ? from + gap.index + gap[0].length - 1 : from;
}
