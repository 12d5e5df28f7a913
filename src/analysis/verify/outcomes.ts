import { calledModule } from "../../eval/graph/module-call";
import type { Run } from "../../eval/graph/run";
import type { Module } from "../../project/module";
import type { Baseline } from "../change/baseline";
import type { Revision, Subject } from "../check/revision";
import { sightingsInRuns, type Sighting } from "../check/diagnostics";

/** One subject as one revision has it. */
export interface Outcome {
  readonly run: Run;
  readonly sightings: readonly Sighting[];
}

/** The modules that a run's result rests on. An edit anywhere else leaves it as it is. */
interface Footprint {
  readonly evaluated: ReadonlySet<string>;
  /** Behind a call whose keys we lack, so that they may have instances. */
  readonly unseen: ReadonlySet<string>;
}

// A run is large, so it is kept only while its findings keep it alive anyway.
const outcomes = new WeakMap<Subject, Outcome>();
const footprints = new WeakMap<Subject, Footprint>();

export function noteOutcome(subject: Subject, outcome: Outcome): void {
  if (outcome.sightings.length > 0) outcomes.set(subject, outcome);
  if (subject.environment && !outcome.run.limit) footprints.set(subject, footprintOf(outcome.run));
}

export function outcomeOf(revision: Revision, subject: Subject, baseline: Baseline | undefined): Outcome {
  const known = outcomes.get(subject);
  if (known) return known;
  const runs = revision.runs(subject);
  const { sightings } = sightingsInRuns(runs, subject, () => baseline?.runFor(subject));
  const outcome = { run: runs[0], sightings };
  noteOutcome(subject, outcome);
  return outcome;
}

/** False when an earlier evaluation shows that the subject makes no use of these modules. */
export function mayUse(subject: Subject, directories: readonly string[], countsUnseen: boolean): boolean {
  const footprint = footprints.get(subject);
  if (!footprint) return true;
  return directories.some((each) => footprint.evaluated.has(each) || (countsUnseen && footprint.unseen.has(each)));
}

function footprintOf({ modules, blocks, layout }: Run): Footprint {
  const calls = blocks.filter(
    ({ declaration, expansion }) => declaration.mode === "module" && expansion.outcome !== "expanded",
  );
  const directoriesOf = (each: readonly Module[]): Set<string> => new Set(each.map(({ directory }) => directory));
  return {
    evaluated: directoriesOf(modules.map(({ module }) => module)),
    unseen: directoriesOf(calls.flatMap((call) => calledModule(call) ?? []).flatMap(layout.closure)),
  };
}
