import { distinct, groupBy } from "../base/collections";
import type { ExpandedBlock, Run } from "../eval";
import type { LoopChange } from "../report/report";
import { holdsState, type BlockChange } from "./change";
import { movesOf } from "./moves";

export interface LoopDifference extends Pick<LoopChange, "added" | "removed" | "moved"> {
  readonly block: ExpandedBlock;
}

/** How many instances each loop gains, loses and has moved. A loop whose keys we lack on either side is left out. */
export function loopChanges(changes: readonly BlockChange[], base: Run | undefined, run: Run): LoopDifference[] {
  // With a base that could not be compared, every loop would pass for new.
  if (base && changes.length === 0 && base.blocks.some(holdsState)) return [];
  const unseen = changes.map(({ before }) => before).filter(({ expansion }) => expansion.outcome !== "expanded");
  const isSeen = (block: ExpandedBlock): boolean => !unseen.some((call) => block.address.isInside(call.address));
  const byBlock = groupBy(changes, ({ before, after }) => after ?? before);

  const compared = [...byBlock]
    .filter(([block, group]) => block.declaration.loop ?? group.some(({ before }) => before.declaration.loop))
    .filter(([, group]) => !group.some(({ before }) => unseen.includes(before)))
    .map(([block, group]) => ({
      block,
      added: distinct(group.flatMap(({ gained }) => gained)).length,
      removed: group.flatMap(({ lost }) => lost).length,
      moved: group.reduce((sum, { moved }) => sum + moved, 0),
    }));

  const moves = movesOf(run);
  const arrivals = new Set(
    changes.flatMap(({ before }) => before.instances.map(({ address }) => moves.destination(address))),
  );
  const fresh = run.blocks
    .filter((block) => block.declaration.loop && holdsState(block) && !byBlock.has(block) && isSeen(block))
    .map((block) => ({
      block,
      added: block.instances.filter(({ address }) => !arrivals.has(address)).length,
      removed: 0,
      moved: 0,
    }));

  return [...compared, ...fresh].filter(({ added, removed, moved }) => added + removed + moved > 0);
}
