import { Address } from "../../addresses/address";
import type { Move } from "../../addresses/move";
import { distinct, groupBy } from "../../base/collections";
import { lazy, memoizedOnArgument, memoizedWeakly } from "../../base/memoized";
import type { ExpandedBlock, Instance, ModuleInstance, Run } from "../../eval";
import type { Declaration } from "../../project/module";
import { holdsState, type BlockChange } from "../change";
import { blocksOf, callersOf, entriesIn, insideOf, isForOtherCallers, leavesIn, type Entry } from "../entries";
import { movesOf } from "../moves";
import { protectorOf } from "../protection";
import { FewestMoves } from "./fewest-moves";
import { keepsArguments } from "./likeness";
import type { Matching } from "./matching";
import { match } from "./strategies";
import { isUntouched } from "./untouched";

const NO_CHANGE = {
  lost: [],
  gained: [],
  altered: () => [],
  needed: [],
  blocked: [],
  ambiguous: [],
  candidates: [],
} as const;

const comparisons = memoizedOnArgument((head: Run) => memoizedWeakly((base: Run) => new Comparison(base, head)));

/** One entry for each block of `before` that holds state, and one more for each further block that its instances go to. */
export function compareInstances(before: Run, after: Run): readonly BlockChange[] {
  if (before === after)
    return before.blocks.filter(holdsState).map((block) => ({ ...NO_CHANGE, before: block, after: block }));
  return comparisons(after)(before).changes;
}

/** An instance that the change destroys, and that we find nowhere else. */
export interface Removal {
  readonly entry: Entry;
  /** The entry itself, or the module instance that it goes with. */
  readonly outermost: Entry;
  /** The module instance of the head that `outermost` has left, and the block there that it has left, unless deleted. */
  readonly module: ModuleInstance;
  readonly after?: ExpandedBlock;
  readonly protector?: Declaration;
}

export function removedInstances(before: Run, after: Run): Removal[] {
  return before === after ? [] : comparisons(after)(before).removed();
}

/** A matching, arranged by block. */
class Comparison {
  readonly changes: readonly BlockChange[];
  private readonly matching: Matching;
  private readonly doubts: ReadonlyMap<Entry, readonly Entry[]>;
  private readonly moves: FewestMoves;

  constructor(base: Run, head: Run) {
    ({ matching: this.matching, doubts: this.doubts } = match(base, head));
    this.moves = new FewestMoves(this.matching);
    this.changes = base.blocks.filter(holdsState).flatMap((block) => this.changesOf(block));
  }

  removed(): Removal[] {
    const { matching } = this;
    const { head, difference } = matching;
    const isExplained = (entry: Entry): boolean => {
      const partner = matching.matches.get(entry)?.partner;
      const goesOutOfSight = insideOf(entry) !== undefined && partner !== undefined && !insideOf(partner);
      return goesOutOfSight || this.doubts.has(entry) || this.moves.wanted.get(entry)?.obstacle !== undefined;
    };
    const isGone = (entry: Entry): boolean => {
      const partner = matching.matches.get(entry)?.partner;
      const isSwitchedOff = partner && entry.presence === "certain" && isForOtherCallers(partner);
      return matching.lost.has(entry) && (!partner || isSwitchedOff === true);
    };
    return difference.lost
      .filter((entry) => !insideOf(entry) && isGone(entry) && ![entry, ...callersOf(entry)].some(isExplained))
      .map((entry) => {
        const outermost = callersOf(entry).findLast(isGone) ?? entry;
        const { block } = matching.home(outermost.address);
        return {
          entry,
          outermost,
          module: matching.newAt(block.parent)?.instance.child ?? head.root,
          after: blocksOf(head).get(block),
          protector: protectorOf(difference.moves.destination(entry.address), head),
        };
      });
  }

  private changesOf(before: ExpandedBlock): BlockChange[] {
    const { matching } = this;
    const olds = entriesIn(before);
    const inPlace = blocksOf(matching.head).get(matching.home(before.address).block);
    const blockOf = (old: Entry): ExpandedBlock | undefined =>
      (matching.matches.get(old)?.partner ?? this.doubts.get(old)?.[0])?.block;
    const main = inPlace ?? olds.map(blockOf).find((block) => block !== undefined);
    const groups = groupBy(olds, (old) => blockOf(old) ?? main);
    return distinct([main, ...groups.keys()]).map((after) => {
      const change = this.between(before, after, groups.get(after) ?? []);
      const renaming = inPlace ? undefined : this.renamingIn(change, olds);
      return renaming ? Object.assign(change, { renaming }) : change;
    });
  }

  private between(before: ExpandedBlock, after: ExpandedBlock | undefined, olds: readonly Entry[]): BlockChange {
    const { matching, moves } = this;
    const instancesOf = (entries: readonly Entry[]): Instance[] =>
      entries.filter(({ presence }) => presence === "certain").map(({ instance }) => instance);
    const wanted = olds.flatMap((old) => moves.wanted.get(old) ?? []);
    const isCarried = (old: Entry): boolean => matching.isMatched(old) && !moves.wanted.has(old);
    // The entries in a module instance may have been moved out, or forgotten, one by one.
    const losesSomething = (old: Entry): boolean =>
      matching.lost.has(old) && leavesIn(old).some((leaf) => matching.lost.has(leaf));
    const lost = olds.filter((old) => !isCarried(old) && losesSomething(old));
    const doubted = lost.filter((old) => this.doubts.has(old));
    const arrived = new Set(olds.filter(isCarried).map((old) => matching.matches.get(old)?.partner));
    const altered = lazy(() =>
      after && isUntouched(before, after) && lost.length === 0
        ? []
        : instancesOf(olds.filter((old) => this.isAltered(old))),
    );
    return {
      before,
      after,
      site:
        after && siteOf([moves.startOf(before.address).parent ?? Address.ROOT, moves.moduleOf(before.address)], after),
      lost: instancesOf(lost),
      gained: instancesOf(
        (after ? entriesIn(after) : []).filter((each) => matching.gained.has(each) && !arrived.has(each)),
      ),
      altered,
      needed: wanted.filter(({ obstacle }) => !obstacle),
      blocked: wanted.flatMap(({ obstacle, ...move }) => (obstacle ? [{ ...move, obstacle }] : [])),
      ambiguous: doubted.map(({ instance }) => instance),
      candidates: distinct(distinct(doubted.map((old) => this.doubts.get(old) ?? [])).flat()).map(
        ({ address }) => address,
      ),
    };
  }

  private isAltered(old: Entry): boolean {
    const { matching } = this;
    const now = matching.difference.kept.get(old) ?? matching.matches.get(old)?.partner;
    // The resources in a module speak for it.
    return !!now && !insideOf(old) && !keepsArguments({ old, partner: now }, matching);
  }

  /** One move will do for a block that is gone, if it takes every instance that lives on to the right key. */
  private renamingIn({ before, after, needed }: BlockChange, olds: readonly Entry[]): Move | undefined {
    const { matching, moves } = this;
    if (!after || needed.length === 0) return undefined;
    const renaming = { from: moves.startOf(before.address).block, to: after.address };
    const keepsKeys = olds.every((old) => {
      const landing = renaming.to.withKey(old.instance.key);
      const move = moves.wanted.get(old);
      return move ? move.to === landing && !move.obstacle : matching.isOpen(old) && !matching.newAt(landing);
    });
    const written = movesOf(matching.head);
    const isFree = !this.namedBlocks().has(renaming.from) && !this.namedBlocks().has(renaming.to);
    const isShared = (this.sources().get(after)?.size ?? 0) > 1;
    return keepsKeys && isFree && !isShared && !written.conflictsWith(renaming) ? renaming : undefined;
  }

  /** The blocks that have an instance in a `moved` block. */
  private readonly namedBlocks = lazy(() => {
    const ends = movesOf(this.matching.head).moves.flatMap(({ from, to }) => [from, to]);
    return new Set(ends.filter(({ key }) => key !== undefined).map(({ block }) => block));
  });

  /** The old blocks that each new block takes instances from. */
  private readonly sources = lazy(() => {
    const groups = groupBy(this.matching.matches.values(), ({ partner }) => partner.block);
    return new Map([...groups].map(([block, pairs]) => [block, new Set(pairs.map(({ old }) => old.block))]));
  });
}

function siteOf(olds: readonly Address[], after: ExpandedBlock): ExpandedBlock {
  const way = [...after.module.callers.map(({ block }) => block), after];
  return way.findLast(({ module }) => olds.every(({ path }) => path.includes(module.address))) ?? after;
}
