import { groupBy } from "../../base/collections";
import { memoized } from "../../base/memoized";
import { prose, type Prose } from "../../base/prose";
import { directoryOf, failuresOf, siteOf, type TargetDiagnostic } from "../check/diagnostics";
import type { Revision, Target } from "../check/revision";
import type { Baseline } from "./baseline";

/** More failures than this, in one workspace alone, are no slips in a deployed one. */
const MAX_SLIPS = 3;

/**
 * A workspace that only the code names may be a blank to fill in, as in `test = { example = "x" }` beside a full `dev`.
 * It is in doubt if it fails where another workspace of its root plans: at all in the base, or else in many places.
 */
export function allowingUnusedWorkspaces(
  diagnostics: readonly TargetDiagnostic[],
  head: Revision,
  baseline: Baseline | undefined,
): TargetDiagnostic[] {
  const byTarget = groupBy(diagnostics, ({ of }) => of.key);
  const failuresIn = memoized((target: Target): ReadonlySet<string> => {
    const all = baseline ? baseline.diagnosticsFor(target) : (byTarget.get(target.key) ?? []);
    const failing = all.filter((each) => each.severity === "error" && failuresOf(each).length > 0);
    return new Set(failing.map((each) => `${directoryOf(each)} ${siteOf(each)}`));
  });

  const doubtAbout = memoized((target: Target): Prose | undefined => {
    const { deployment } = target;
    if (deployment?.found.finder !== "workspaces") return undefined;
    const own = failuresIn(target);
    const least = baseline ? 1 : MAX_SLIPS + 1;
    const faresBetter = (other: Target): boolean =>
      other.deployment?.found.finder === "workspaces" &&
      other.deployment.found.certainty !== "guess" &&
      (!baseline || baseline.oldTarget(other) !== undefined) &&
      own.size - failuresIn(other).size >= least &&
      [...failuresIn(other)].every((site) => own.has(site));
    const other = own.size >= least ? head.targetsIn([deployment.directory]).find(faresBetter) : undefined;
    if (!other) return undefined;
    const fails = baseline ? prose`it already fails before this change` : prose`it fails in ${own.size} places`;
    return prose`That holds if the workspace ${deployment.workspace ?? ""} is deployed: ${fails}, unlike ${other.deployment?.workspace ?? ""}.`;
  });

  return diagnostics.map((diagnostic) => {
    const doubt = diagnostic.severity === "error" ? doubtAbout(diagnostic.of) : undefined;
    return doubt ? { ...diagnostic, severity: "warning", detail: prose`${diagnostic.detail} ${doubt}` } : diagnostic;
  });
}
