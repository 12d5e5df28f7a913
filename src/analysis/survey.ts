import { LimitExceeded } from "../eval/expr/limits";
import type { LoopChange } from "../report/report";
import { UsageError } from "../base/usage-error";
import type { Module } from "../project/module";
import type { Baseline } from "./change/baseline";
import { hiddenModulesOf } from "./findings/hidden-modules";
import { loopChanges } from "./change/loop-changes";
import { LoopCount } from "./check/loop-count";
import { modulesInReach, reachOf, readsChangedData } from "./change/reach";
import type { Revision, Subject } from "./check/revision";
import { noteOutcome } from "./verify/outcomes";
import { Secrets } from "./secrets";
import { sightingsInRuns, type Sighting } from "./check/diagnostics";
import { internalError, pastLimit, type Unchecked } from "./findings/unchecked";

/** What evaluating a revision's subjects showed. */
export interface Survey {
  readonly subjects: Subject[];
  readonly sightings: Sighting[];
  readonly unchecked: Unchecked[];
  readonly changes: LoopChange[];
  readonly loops: LoopCount;
  readonly secrets: Secrets;
  readonly hidden: Set<Module>;
}

/** Evaluates every subject, or with a baseline those that the change reaches. */
export function survey(head: Revision, baseline?: Baseline): Survey {
  const result: Survey = {
    subjects: [],
    sightings: [],
    unchecked: [],
    changes: [],
    loops: new LoopCount(),
    secrets: new Secrets(head.workspace),
    hidden: new Set(),
  };
  const subjects = head.subjectsIn(baseline && modulesInReach(head, baseline));
  for (const [position, subject] of subjects.entries()) {
    head.settings.onProgress?.({
      stage: "evaluating",
      done: position,
      total: subjects.length,
      path: subject.module.directory,
    });
    try {
      check(subject, head, baseline, result);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      // A rule may ask for a value that the run had no use for, and so meet a limit.
      result.unchecked.push(error instanceof LimitExceeded ? pastLimit(error, subject) : internalError(error, subject));
    }
  }
  return result;
}

function check(subject: Subject, head: Revision, baseline: Baseline | undefined, result: Survey): void {
  const reach = baseline ? reachOf(subject, head, baseline) : "code";
  if (reach === "none") return;
  const runs = head.runs(subject);
  const [run] = runs;
  if (baseline && reach === "data" && !readsChangedData(run, baseline)) return;

  result.subjects.push(subject);
  result.secrets.add(run);
  if (run.limit) result.unchecked.push(pastLimit(run.limit, subject));
  if (subject.environment) result.loops.add(run);
  if (baseline && subject.environment) hiddenModulesOf(run).forEach((module) => result.hidden.add(module));
  const isDeployed = subject.environment !== undefined || result.hidden.has(subject.module);
  const { evidence, sightings } = sightingsInRuns(runs, subject, () => baseline?.runFor(subject), isDeployed);
  noteOutcome(subject, { run, sightings });
  for (const sighting of sightings) result.sightings.push(sighting);
  if (baseline && subject.environment)
    result.changes.push(...loopChanges(evidence, subject.environment.name, result.secrets));
}
