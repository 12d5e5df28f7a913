import { allDistinct, distinct, groupBy, only } from "../../base/collections";
import { memoizedWeakly } from "../../base/memoized";
import type { ExpandedBlock } from "../../eval";
import { holdsState, isKeyedByPosition } from "../change";
import { blocksOf, entriesIn, type Entry } from "../entries";
import { implicitMove } from "../moves";
import {
  distinctivePaths,
  hasNamedKey,
  haveRelatedKeys,
  haveStrangersForSiblings,
  isAmong,
  signed,
  wordsOf,
} from "./likeness";
import { alike, sharing, type Identity, type Matching, type Pair, type Sides } from "./matching";
import { GROUPING } from "./names";
import { elementOf } from "./signature";

/**
 * What happened to a block's keys. It sets how much proof a pair needs: where no old key can have been meant to stay, a
 * likeness is enough, and elsewhere the same likeness may be one removal and one addition.
 */
type Situation = "other-kind" | "other-keys" | "positions" | "some-keys";

/** Comparing keys word by word takes time by the square of this. */
const MAX_KEYS_COMPARED = 1000;

/** The instances of an old block, and of the block at its address in the head. */
export class SameBlock implements Sides {
  private readonly situation: Situation;
  /** What comes from the element. An argument that the change adds or drops says nothing. */
  private readonly paths: readonly string[];

  constructor(
    private readonly before: ExpandedBlock,
    private readonly after: ExpandedBlock,
    readonly olds: readonly Entry[],
    readonly news: readonly Entry[],
    private readonly matching: Matching,
  ) {
    this.situation = situationOf(before, after);
    const sides = [olds, news].map((side) => side.flatMap((entry) => [...signed(entry).leaves]));
    const written = sides.map((leaves) => new Set(leaves.map(([, { argument }]) => argument)));
    const shared = sides
      .flat()
      .filter(([, leaf]) => leaf.readsElement && written.every((all) => all.has(leaf.argument)));
    this.paths = distinct(shared.map(([path]) => path));
  }

  private readonly looks = (entry: Entry): string => this.matching.text(entry, this.paths);
  private readonly telling: Identity = (entry) => (this.paths.length > 0 ? this.looks(entry) : undefined);

  private readonly element: Identity = (entry) => {
    const term = elementOf(entry.block, entry.instance);
    return term && this.matching.spell(entry, term);
  };

  private readonly name: Identity = (entry) => {
    const names = signed(entry).names.filter((path) => this.paths.includes(path));
    return names.length > 0 ? this.matching.text(entry, names) : undefined;
  };

  private get isRewritten(): boolean {
    return this.situation === "other-kind" || this.situation === "other-keys";
  }

  private readonly isPlausible = (pair: Pair): boolean => this.situation === "other-kind" || haveRelatedKeys(pair);

  /** One name may replace another of the same size. A whole set of sizes that turns up again is no such chance. */
  private mayBeReplaced(old: Entry): boolean {
    return (this.situation === "some-keys" || this.olds.length === 1) && hasNamedKey(old);
  }

  private isKnownOnlyByKey(old: Entry): boolean {
    return this.mayBeReplaced(old) && distinctivePaths(old, this.paths).every((path) => GROUPING.test(path));
  }

  private readonly isNoChance = (pair: Pair): boolean => {
    if (!hasNamedKey(pair.partner) || !this.mayBeReplaced(pair.old) || haveRelatedKeys(pair)) return true;
    return !this.isKnownOnlyByKey(pair.old) && !haveStrangersForSiblings(pair, this.matching);
  };

  /** Where Terraform puts each old instance by itself. */
  bySameAddress(): Pair[] {
    const implicit = implicitMove(this.before, this.after);
    const open = new Set(this.news);
    return this.olds.flatMap((old) => {
      const home = this.matching.home(old.address);
      const partner = this.matching.newAt(home === implicit?.from ? implicit.to : home);
      return partner && open.has(partner) ? [{ old, partner }] : [];
    });
  }

  unchanged(): Pair[] {
    return this.bySameAddress().filter(({ old, partner }) => this.looks(old) === this.looks(partner));
  }

  /** `[0]` and `["0"]`, or `[0]` and no key. */
  bySamePosition(): Pair[] {
    return this.isRewritten ? sharing(this, (entry) => `${entry.instance.key ?? 0} ${this.looks(entry)}`) : [];
  }

  byArgumentsOfElement(): Pair[] {
    return sharing(this, this.telling).filter(this.isNoChance);
  }

  byElement(): Pair[] {
    if (this.situation === "positions") return [...sharing(this, this.element), ...sharing(this, this.name)];
    if (!this.isRewritten) return [];
    const key: Identity = ({ instance }) => JSON.stringify(instance.key);
    const pairs = [...sharing(this, this.element), ...sharing(this, this.element, key)];
    return pairs.filter(this.isPlausible).filter(this.isNoChance);
  }

  /** Each text that tells all the instances apart has a vote, and they must agree. */
  byVotes(): Pair[] {
    const ballots = this.ballots();
    const isAgreed = ({ old, partner }: Pair): boolean => ballots.every((ballot) => ballot.get(old) === partner);
    return votesIn(ballots).filter(isAgreed).filter(this.isPlausible).filter(this.isNoChance);
  }

  private ballots(): Map<Entry, Entry>[] {
    return (this.isRewritten ? this.paths : [])
      .map((path): Identity => (entry) => {
        const term = signed(entry).leaves.get(path)?.term;
        // A switch or a size matches too easily to have a vote.
        const isText =
          term && term.kind !== "members" && !(term.kind === "text" && /^(\d+|true|false)$/.test(term.text));
        return isText ? this.matching.text(entry, [path]) : undefined;
      })
      .filter((identity) => [this.olds, this.news].every((side) => allDistinct(side.map(identity))))
      .map((identity) => new Map(sharing(this, identity).map(({ old, partner }) => [old, partner])))
      .filter(({ size }) => size > 0);
  }

  /** A switch, or a single block, that is now written another way. */
  byBeingAlone(): Pair[] {
    const [old, partner] = [only(this.olds), only(this.news)];
    if (this.situation !== "other-kind" || !old || !partner || this.looks(old) !== this.looks(partner)) return [];
    return this.element(old) === undefined || this.element(partner) === undefined ? [{ old, partner }] : [];
  }

  /** Instances with the same arguments, of which just one key is the other in a new format. */
  byKeyFormat(): Pair[] {
    const { olds, news } = this.unmatched;
    if (this.situation !== "other-keys" || Math.max(olds.length, news.length) > MAX_KEYS_COMPARED) return [];
    const words = memoizedWeakly(({ instance }: Entry) => wordsOf(instance.key));
    return alike({ olds, news }, this.looks).flatMap((group) =>
      group.olds.flatMap((old) =>
        group.news
          .filter((partner) => isAmong(words(old), words(partner)) || isAmong(words(partner), words(old)))
          .map((partner) => ({ old, partner })),
      ),
    );
  }

  get unmatched(): Sides {
    const isLeft = (entry: Entry): boolean => !this.matching.isMatched(entry);
    return { olds: this.olds.filter(isLeft), news: this.news.filter(isLeft) };
  }

  /** Unmatched old instances, with the unmatched new ones that they may well live on as. */
  doubts(): Sides[] {
    const left = this.unmatched;
    if (left.olds.length === 0 || left.news.length === 0) return [];
    const isOtherKind = this.situation === "other-kind";
    if (isOtherKind && left.olds.length === this.olds.length) return [left];
    // Where the names are kept, an instance whose name is gone was replaced.
    const contested = sharing(this, this.name).length > 0 ? [] : votesIn(this.ballots()).filter(this.isPlausible);
    const kept = new Set(this.olds.filter((old) => this.matching.isMatched(old)).map(this.looks));
    const mayAllLookAlike = isOtherKind || (this.isRewritten && this.olds.length > 1);
    const isSuspect = (old: Entry, [partner]: readonly Entry[]): boolean =>
      isOtherKind ||
      !this.mayBeReplaced(old) ||
      !(this.isKnownOnlyByKey(old) || (partner && haveStrangersForSiblings({ old, partner }, this.matching)));
    return [
      ...contested.map(({ old, partner }) => ({ olds: [old], news: [partner] })),
      ...alike(
        left,
        mayAllLookAlike ? this.looks : (each) => (kept.has(this.looks(each)) ? undefined : this.telling(each)),
      ),
    ].map(({ olds, news }) => ({ olds: olds.filter((old) => isSuspect(old, news)), news }));
  }
}

function votesIn(ballots: readonly ReadonlyMap<Entry, Entry>[]): Pair[] {
  return ballots.flatMap((ballot) => [...ballot].map(([old, partner]) => ({ old, partner })));
}

function situationOf(before: ExpandedBlock, after: ExpandedBlock): Situation {
  if (before.declaration.loop?.name !== after.declaration.loop?.name) return "other-kind";
  const positional = [before, after].filter(isKeyedByPosition).length;
  if (positional === 2) return "positions";
  const keys = new Set(after.instances.map(({ key }) => key));
  if (before.instances.some(({ key }) => keys.has(key))) return "some-keys";
  return positional === 1 ? "other-kind" : "other-keys";
}

/** The blocks that have unmatched instances on both sides. They change as module instances are matched. */
export function sameBlocksIn(matching: Matching): SameBlock[] {
  const isLeft = (entry: Entry): boolean => !matching.isMatched(entry);
  const { kept } = matching.difference;
  const holders = new Map([...kept].map(([old, now]) => [now, old.block]));
  return matching.base.blocks.filter(holdsState).flatMap((before) => {
    const own = entriesIn(before).filter(
      (old) => old.presence !== "unkeyed" && (kept.has(old) || matching.lost.has(old)),
    );
    if (!own.some(isLeft)) return [];
    return [...groupBy(own, ({ address }) => blocksOf(matching.head).get(matching.home(address).block))].flatMap(
      ([after, olds]) => {
        // An instance that another block has moved there is not this block's to take.
        const news = (after ? entriesIn(after) : []).filter(
          (entry) => entry.presence !== "unkeyed" && (matching.gained.has(entry) || holders.get(entry) === before),
        );
        return after && olds.some(isLeft) && news.some(isLeft)
          ? [new SameBlock(before, after, olds, news, matching)]
          : [];
      },
    );
  });
}
