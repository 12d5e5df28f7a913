import { groupBy } from "../../base/collections";
import { memoized } from "../../base/memoized";
import { prose, type Prose } from "../../base/prose";
import { passedVarFiles } from "../../deployments/finder";
import { primitiveText } from "../../values/convert";
import { failuresOf, type TargetDiagnostic } from "../check/diagnostics";
import type { Revision, Target } from "../check/revision";
import type { Baseline } from "./baseline";

/** More missing names than this, in one workspace alone, are no slips in a deployed one. */
const MAX_SLIPS = 3;

/**
 * A workspace that only the code names may be a blank to fill in, as in `test = { example = "x" }` beside a full `dev`.
 * It is in doubt if it lacks values that another workspace of its root has: any since the base, or in an audit many.
 */
export function allowingUnusedWorkspaces(
  diagnostics: readonly TargetDiagnostic[],
  head: Revision,
  baseline: Baseline | undefined,
): TargetDiagnostic[] {
  const byTarget = groupBy(diagnostics, ({ of }) => of.key);
  const lackedBy = memoized((target: Target): readonly string[] => {
    const now = namesLackedIn(byTarget.get(target.key) ?? []);
    const before = baseline && now.size > 0 ? namesLackedIn(baseline.diagnosticsFor(target)) : now;
    return [...now].filter((name) => before.has(name));
  });
  const isInferred = ({ deployment }: Target): boolean =>
    deployment?.found.finder === "workspaces" && deployment.found.certainty === "inferred";

  const doubtAbout = memoized((target: Target): Prose | undefined => {
    const { deployment } = target;
    if (!deployment || !isInferred(target) || passedVarFiles(deployment, head.loader).length > 0) return undefined;
    const own = lackedBy(target);
    const least = baseline ? 1 : MAX_SLIPS + 1;
    const hasMore = (other: Target): boolean =>
      isInferred(other) &&
      own.length - lackedBy(other).length >= least &&
      lackedBy(other).every((name) => own.includes(name));
    const other = own.length >= least ? head.targetsIn([deployment.directory]).find(hasMore) : undefined;
    if (!other) return undefined;
    const lacks = baseline
      ? prose`it already lacked values`
      : prose`it lacks ${own.length - lackedBy(other).length} values`;
    return prose`That holds if the workspace ${deployment.workspace ?? ""} is deployed: ${lacks} that ${other.deployment?.workspace ?? ""} has.`;
  });

  return diagnostics.map((diagnostic) => {
    const doubt = diagnostic.severity === "error" ? doubtAbout(diagnostic.of) : undefined;
    return doubt ? { ...diagnostic, severity: "warning", detail: prose`${diagnostic.detail} ${doubt}` } : diagnostic;
  });
}

/** The attributes and keys for want of which a plan fails. Each counts once, however often it is read. */
function namesLackedIn(diagnostics: readonly TargetDiagnostic[]): Set<string> {
  const faults = diagnostics.filter(({ severity }) => severity === "error").flatMap(failuresOf);
  return new Set(
    faults.flatMap((fault) => {
      if (fault.kind === "no-attribute") return fault.name;
      return (fault.kind === "no-element" ? primitiveText(fault.key) : undefined) ?? [];
    }),
  );
}
