import { memoizedWeakly } from "../../base/memoized";
import type { Focus, Run } from "../../eval";
import { blocksOf } from "../../plan/entries";
import { isFailing } from "../../plan/match/signature";
import type { Module } from "../../project/module";
import type { Packages } from "../../project/packages";
import type { Edit } from "../../report/fix";
import type { Baseline } from "../change/baseline";
import { diagnosticsInRuns, type TargetDiagnostic } from "../check/diagnostics";
import type { Revision, Target } from "../check/revision";
import type { SearchBudget } from "./budget";
import { Footprint } from "./footprint";

/** One target as one revision has it. */
export interface Outcome {
  readonly run: Run;
  readonly diagnostics: readonly TargetDiagnostic[];
}

// A run is large, so it is kept only while its findings keep it alive anyway.
const outcomes = new WeakMap<Target, Outcome>();
const footprints = new WeakMap<Target, Footprint>();
/** By a target's key, for the revisions that `--fix` makes one after another. They all share their packages. */
const latestFootprints = memoizedWeakly<Packages, Map<string, Footprint>>(() => new Map());
const cleanTargets = new WeakSet<Target>();

export function noteOutcome(target: Target, outcome: Outcome): void {
  if (outcome.diagnostics.length > 0) outcomes.set(target, outcome);
  else if (!outcome.run.limit) cleanTargets.add(target);
  if (outcome.run.limit) return;
  const footprint = new Footprint(outcome.run);
  footprints.set(target, footprint);
  latestFootprints(outcome.run.project.loader.packages).set(target.key, footprint);
}

export const wasClean = (target: Target): boolean => cleanTargets.has(target);

export function outcomeOf(revision: Revision, target: Target, baseline?: Baseline, budget?: SearchBudget): Outcome {
  const known = outcomes.get(target);
  if (known) return known;
  const runs = revision.runs(target);
  budget?.spendOnRuns(runs);
  const { diagnostics } = diagnosticsInRuns(runs, target, () => baseline?.runFor(target));
  const outcome = { run: runs[0], diagnostics };
  noteOutcome(target, outcome);
  return outcome;
}

/** The outcome of the code in focus. `base` is limited to the same code. */
export function outcomeIn(
  focus: Focus,
  revision: Revision,
  target: Target,
  base: Run | undefined,
  budget: SearchBudget,
): Outcome {
  const runs = revision.runs(target, focus);
  budget.spendOnRuns(runs);
  const { diagnostics } = diagnosticsInRuns(runs, target, () => base);
  return { run: runs[0], diagnostics: diagnostics.filter(({ cell }) => focus(cell.instance, cell.source.address)) };
}

const keepers = new WeakMap<Target, boolean>();

/** Every instance of the base still has its address, or is in a block that fails. So none has moved into other code. */
export function keepsItsInstances(head: Revision, target: Target, baseline: Baseline): boolean {
  const base = baseline.runFor(target);
  if (!base || keepers.has(target)) return keepers.get(target) ?? true;
  const blocks = blocksOf(outcomeOf(head, target, baseline).run);
  const keeps = base.blocks.every(({ address, instances }) => {
    const block = blocks.get(address);
    const kept = new Set(block?.instances.map((instance) => instance.address));
    return block && (isFailing(block) || instances.every((instance) => kept.has(instance.address)));
  });
  keepers.set(target, keeps);
  return keeps;
}

/** False when an earlier evaluation shows that the target evaluates nothing in these modules. */
export function mayUse(
  { loader }: Revision,
  target: Target,
  directories: readonly string[],
  countsUnseen: boolean,
): boolean {
  const latest = latestFootprints(loader.packages).get(target.key);
  const footprint = footprints.get(target) ?? (latest?.holdsFor(target.deployment, loader) ? latest : undefined);
  return !footprint || directories.some((each) => footprint.hasModule(each, countsUnseen));
}

/** True when an earlier evaluation shows that every edit lies in a loop that is empty for the target. */
export function missesEdits(target: Target, edits: readonly Edit[], modules: readonly Module[]): boolean {
  const footprint = footprints.get(target);
  // A rule can judge code that never runs, and an edit can cure what it finds.
  const judged = outcomes.get(target)?.diagnostics.map(({ at }) => at.path) ?? [];
  return edits.every((edit) => {
    const owners = modules.filter(({ files }) => files.includes(edit.path));
    return owners.length > 0 && !judged.includes(edit.path) && owners.every((each) => footprint?.misses(edit, each));
  });
}
