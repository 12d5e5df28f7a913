import type { Fault } from "../../eval/expr/records";
import type { Run } from "../../eval/graph/run";
import { SEVERITY_RANK } from "../../report/finding";
import { memoizedWeakly } from "../../base/memoized";
import { listOf, prose } from "../../base/prose";
import { RULES } from "../../rules";
import type { Draft } from "../../rules/support/rule";
import { groupBy, type Group } from "../../base/collections";
import { Evidence } from "../../eval/result";
import { isDownloaded } from "../../project/downloaded";
import { placeholdersBehind } from "./placeholders";
import type { Subject } from "./revision";

/** A draft, with the rule and the evaluation that gave it. */
export interface Sighting extends Draft {
  readonly rule: string;
  readonly of: Subject;
}

/** A probe supposes inputs that nobody is known to use, so it speaks only through these rules, and only to warn. */
const PROBED_RULES = new Set(["invalid-collection", "missing-key"]);

function sightingsIn(evidence: Evidence, subject: Subject): Sighting[] {
  const { run } = evidence;
  if (run.limit) return [];
  const rules = RULES.filter(({ id }) => run.pass !== "probe" || PROBED_RULES.has(id));
  return rules
    .flatMap((rule) => [...rule.check(evidence)].map((draft): Sighting => ({ ...draft, rule: rule.id, of: subject })))
    .flatMap((sighting) => allowingPlaceholders(sighting, run) ?? [])
    .flatMap((sighting) => atOwnCode(softened(sighting, run)) ?? []);
}

export function sightingsInRuns(
  [run, ...probes]: readonly [Run, ...Run[]],
  subject: Subject,
  base?: () => Run | undefined,
  isDeployed?: boolean,
): { evidence: Evidence; sightings: Sighting[] } {
  const evidence = new Evidence(run, base, isDeployed);
  const sightings = [evidence, ...probes.map((probe) => new Evidence(probe))].flatMap((each) =>
    sightingsIn(each, subject),
  );
  return { evidence, sightings };
}

/** The failures behind a sighting that stop the plan of its run. None if it is asleep, or about code that plans. */
export function failuresOf({ cell, rule, argument }: Sighting): readonly Fault[] {
  if (isAboutUnknowns(rule) || !cell.failed) return [];
  return failuresByArgument(cell.module.run).get(argumentKey(cell, argument)) ?? [];
}

const failuresByArgument = memoizedWeakly(({ log }: Run) =>
  groupBy(
    log.faults.filter(({ wakesWith }) => wakesWith === undefined),
    ({ scope }) => argumentKey(scope.cell, scope.argument),
  ),
);

function argumentKey({ module, source }: Sighting["cell"], argument: string): string {
  return `${module.module.directory} ${source.address} ${argument}`;
}

/** Whether these rules' faults stop a plan depends on the state. */
export function isAboutUnknowns(rule: string): boolean {
  return rule.startsWith("unknown-");
}

function allowingPlaceholders(sighting: Sighting, { environment }: Run): Sighting | undefined {
  const names = environment && sighting.severity === "error" ? placeholdersBehind(failuresOf(sighting)) : [];
  if (names.length === 0) return sighting;
  if (names.every((name) => environment?.setInSomeEnvironment?.has(name))) return undefined;
  const variables = listOf(names.map((name) => `var.${name}`));
  return {
    ...sighting,
    severity: "warning",
    detail: prose`${sighting.detail} That holds only with the empty default of ${variables}, which looks like a placeholder.`,
  };
}

function softened(sighting: Sighting, { pass, environment }: Run): Sighting {
  if (sighting.severity !== "error") return sighting;
  if (pass === "probe") return { ...sighting, severity: "warning" };
  if (!environment?.isGuess) return sighting;
  const file = environment.varFiles.at(-1) ?? "";
  return {
    ...sighting,
    severity: "warning",
    detail: prose`${sighting.detail} That holds if ${file} is used by itself, which is a guess.`,
  };
}

/** Nobody can edit a downloaded module, so an error in one is shown at the call that leads to it. */
function atOwnCode(sighting: Sighting): Sighting | undefined {
  if (!isDownloaded(sighting.at.path)) return sighting;
  const call = sighting.cell.module.callers
    .map(({ block }) => block.declaration)
    .findLast(({ block }) => !isDownloaded(block.range.path));
  if (!call || (sighting.severity !== "error" && !isAboutUnknowns(sighting.rule) && sighting.rule !== "instance-churn"))
    return undefined;
  const { address } = sighting.cell.source;
  return {
    ...sighting,
    at: call.block.header,
    subject: `${address} ${sighting.subject ?? ""}`,
    headline: prose`Inside ${call.address}: ${sighting.headline}`,
    fixes: undefined,
  };
}

/** What identifies a finding across revisions, less the module's directory. It has no line number. */
export function siteOf({ rule, cell, argument, subject }: Sighting): string {
  return JSON.stringify([rule, cell.source.address, argument, subject ?? ""]);
}

export function directoryOf({ cell }: Sighting): string {
  return cell.module.module.directory;
}

/** One cause is one finding, however many instances, callers or passes meet it. The most telling comes first. */
export function byCause(sightings: readonly Sighting[]): Group<Sighting>[] {
  const weight = ({ severity, of }: Sighting): number =>
    SEVERITY_RANK[severity] * 2 + Number(of.environment !== undefined);
  const harm = ({ brief, occurrences = [] }: Sighting): number => (brief ? occurrences.length : 0);
  const ordered = sightings.toSorted((a, b) => weight(b) - weight(a) || harm(b) - harm(a));
  return [...groupBy(ordered, ({ rule, at, subject }) => JSON.stringify([rule, at.path, at.start, subject])).values()];
}
