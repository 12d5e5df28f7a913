import { namesInstances, type Move } from "../../addresses/move";
import { distinct, groupBy, type Group } from "../../base/collections";
import type { ExpandedBlock } from "../../eval";
import { hasUnseenInstances, isSettled, type BlockChange } from "../../plan/change";
import { isFailing } from "../../plan/match/signature";
import { movesOf } from "../../plan/moves";
import { isDownloaded } from "../../project/packages";
import type { RuleContext } from "../support/context";
import type { Part, Rule } from "../support/rule";
import { churnOf, type Churning } from "./churn";
import { mayRekey, rekeys, shifts, type Wording } from "./messages";

/** With more blocks of one module than this, the change is one sweep through it, whatever happens to each. */
const MAX_SEPARATE = 8;

export const instanceChurn: Rule = {
  id: "instance-churn",
  usualSeverity: "warning",
  summary: "A change that gives existing instances new addresses",
  reportsDestruction: true,
  *check(context) {
    const churning = context.changes.filter((change) => isChurning(change, context));
    const sites = [...groupBy(churning, ({ site }) => site.declaration).values()];
    const byModule = groupBy(sites, ([{ site }]) => site.module.module);
    for (const atSite of sites) {
      for (const [subject, changes] of groupBy(atSite, subjectOf)) {
        const [{ before, site }] = changes;
        const cell = context.cellOf(site);
        if (!cell) continue;
        const churn = churnOf(changes);
        const wording = shifts(churn, context) ?? rekeys(churn) ?? mayRekey(churn);
        const { loop, block, address } = site.declaration;
        const at = loop && before.declaration.address === address ? loop.range : block.labelsRange;
        const canMove = changes.every((change) => isSettled(change) && change.needed.length > 0);
        const isSweeping = (byModule.get(site.module.module)?.length ?? 0) > MAX_SEPARATE;
        yield {
          at,
          cell,
          argument: "",
          subject,
          part: canMove ? new Refactor(changes, isSweeping) : undefined,
          ...wording,
        };
      }
    }
  },
};

/** A doubt about one resource in a module must not cost the others their moves. */
function subjectOf(change: Churning): string | undefined {
  return change.site === change.after || isSettled(change) ? undefined : change.after.declaration.address;
}

function isChurning(change: BlockChange, context: RuleContext): change is Churning {
  const { before, after, needed, renaming } = change;
  if (!after) return false;
  const isSeen = needed.length > 0 || !isSettled(change);
  // Unknown keys plan once their source exists, and a rename holds whatever they are.
  const mayPlan = !isFailing(after) || (renaming !== undefined && hasUnseenInstances(after));
  return (isSeen || changesKindUnseen(before, after, context)) && mayPlan;
}

/** The loop changed kind, we lack the keys of one side, and no `moved` block speaks of it. */
function changesKindUnseen(before: ExpandedBlock, after: ExpandedBlock, { run }: RuleContext): boolean {
  const kinds = [before, after].map(({ declaration }) => declaration.loop?.name);
  const isImplicit = after.declaration.mode === "managed" && !kinds.includes("for_each");
  if (kinds[0] === kinds[1] || isImplicit) return false;
  const isUnseen =
    before.instances.length > 0
      ? after.expansion.outcome === "undecided" && hasUnseenInstances(after)
      : hasUnseenInstances(before) && (before.expansion.outcome !== "expanded" || after.instances.length === 0);
  const block = after.address.withoutKeys;
  const rekeysBlock = (move: Move): boolean =>
    [move.from, move.to].some((end) => end.path.some((step) => step.withoutKeys === block)) &&
    (namesInstances(move) || move.to.withoutKeys !== block);
  return isUnseen && !movesOf(run).moves.some(rekeysBlock);
}

/** Changes that `moved` blocks would mend. */
class Refactor implements Part {
  readonly links: readonly string[];

  constructor(
    private readonly changes: Group<Churning>,
    isSweeping: boolean,
  ) {
    this.links = distinct(changes.flatMap((change) => linksOf(change, isSweeping)));
  }

  together(others: readonly Refactor[]): Wording {
    const churn = churnOf([...this.changes, ...others.flatMap(({ changes }) => changes)]);
    return rekeys(churn) ?? mayRekey(churn);
  }
}

/** One refactor is all the blocks that a module renames or moves, or those whose keys change alike or for one reason. */
function linksOf({ before, after, site, needed }: Churning, isSweeping: boolean): string[] {
  const { module, run, callers } = site.module;
  const upgraded = callers.findLast(({ block }) => !isDownloaded(block.declaration.block.range.path));
  if (upgraded && isDownloaded(site.declaration.block.range.path))
    return [`package ${upgraded.block.module.module.directory} ${upgraded.block.declaration.address}`];
  const staysInBlock = site === after && before.declaration.address === after.declaration.address;
  // A move from within a call that moves holds only together with the call's.
  const isCarried = needed.some(({ from, instance }) => from.parent !== instance.address.parent);
  const calls = isCarried ? before.module.callers.map(({ block }) => block) : [];
  const sources = [before, ...calls, ...needed.flatMap(({ follows }) => follows ?? [])];
  return [
    ...(staysInBlock && !isSweeping
      ? needed.map(({ from, to }) => `keys ${module.directory} ${JSON.stringify([from.key, to.key])}`)
      : [`blocks ${module.directory}`]),
    ...sources.map(({ address }) => `source ${run.root.module.directory} ${address.withoutKeys.text}`),
  ];
}
