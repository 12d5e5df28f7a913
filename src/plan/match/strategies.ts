import type { Run } from "../../eval";
import { differenceOf } from "../difference";
import { entriesIn, type Entry } from "../entries";
import {
  byArguments,
  byCommonArguments,
  byContents,
  byKeyInMatchedBlock,
  byName,
  bySource,
  tiesIn,
} from "./across-blocks";
import { byMovedElement, byReferences, byReferrers } from "./consequences";
import { Matching, type Pair, type Sides } from "./matching";
import { sameBlocksIn, type SameBlock } from "./same-block";
import { isUntouched } from "./untouched";

interface Strategy {
  /** It completes "They are matched by". */
  readonly name: string;
  /** Where two pairs compete for one entry, neither is taken. */
  readonly pairs: (matching: Matching, blocks: readonly SameBlock[]) => Pair[];
}

const inEachBlock =
  (pairs: (block: SameBlock) => Pair[]): Strategy["pairs"] =>
  (_, blocks) =>
    blocks.flatMap(pairs);

/** Strongest first. A strategy is asked only when those above it have nothing left to find. */
const STRATEGIES: readonly Strategy[] = [
  { name: "the module that holds them", pairs: inEachBlock((block) => block.unchanged()) },
  { name: "the resources in them", pairs: byContents },
  { name: "their names", pairs: byName },
  { name: "their positions", pairs: inEachBlock((block) => block.bySamePosition()) },
  { name: "their arguments", pairs: inEachBlock((block) => block.byArgumentsOfElement()) },
  { name: "their arguments", pairs: byArguments },
  { name: "their elements", pairs: inEachBlock((block) => block.byElement()) },
  { name: "their addresses", pairs: inEachBlock((block) => block.bySameAddress()) },
  { name: "what they refer to", pairs: byReferences },
  { name: "what refers to them", pairs: byReferrers },
  { name: "sharing an element with a moved instance", pairs: byMovedElement },
  { name: "their keys", pairs: byKeyInMatchedBlock },
  { name: "the arguments that stay the same", pairs: inEachBlock((block) => block.byVotes()) },
  { name: "being the only instance", pairs: inEachBlock((block) => block.byBeingAlone()) },
  { name: "their keys", pairs: inEachBlock((block) => block.byKeyFormat()) },
  { name: "the arguments that both have", pairs: byCommonArguments },
  { name: "their source and most of their arguments", pairs: bySource },
];

/** Matches what a change removes with what it adds, across the whole deployment. */
export function match(base: Run, head: Run): { matching: Matching; doubts: Map<Entry, readonly Entry[]> } {
  const matching = new Matching(base, head, differenceOf(base, head));
  matching.accept(settledIn(matching), "their addresses");
  // A match may settle the references that tell other instances apart, so the strongest strategy goes again.
  let blocks = sameBlocksIn(matching);
  while (STRATEGIES.some(({ name, pairs }) => matching.accept(pairs(matching, blocks), name)))
    blocks = sameBlocksIn(matching);

  const doubts = new Map<Entry, readonly Entry[]>();
  const ties: Sides[] = [...tiesIn(matching), ...blocks.flatMap((block) => block.doubts())];
  for (const { olds, news } of ties) {
    const candidates = news.filter((entry) => !matching.isMatched(entry));
    if (candidates.length > 0) for (const old of olds.filter(matching.isOpen)) doubts.set(old, candidates);
  }
  return { matching, doubts };
}

/** The kept entries that cannot have changed places with another, which spares reading their arguments. */
function settledIn({ base, difference: { kept } }: Matching): Pair[] {
  return base.blocks.flatMap((before) => {
    const pairs = entriesIn(before).flatMap((old) => {
      const partner = kept.get(old);
      return partner ? [{ old, partner }] : [];
    });
    const after = pairs[0]?.partner.block;
    if (!after || pairs.length < entriesIn(before).length) return [];
    const isSingle = pairs.length === 1 && entriesIn(after).length === 1;
    const staysInPlace = pairs.every(({ old, partner }) => old.address === partner.address);
    return isSingle || (staysInPlace && isUntouched(before, after)) ? pairs : [];
  });
}
