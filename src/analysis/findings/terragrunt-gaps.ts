import { distinct, groupBy, type Group } from "../../base/collections";
import { lazy } from "../../base/memoized";
import { listOf, plainText, prose, type Prose } from "../../base/prose";
import type { Gap } from "../../project/deployment";
import type { UncheckedFile } from "../../report/report";
import type { Baseline } from "../change/baseline";
import type { Policy } from "../check/policy";
import type { Revision } from "../check/revision";
import type { Unchecked } from "./unchecked";

const MAX_UNITS_NAMED = 3;

/** What keeps the Terragrunt units that a change reaches from being checked. The files that do not parse are only named. */
export function terragruntGaps(
  head: Revision,
  policy: Policy,
  baseline: Baseline | undefined,
): { findings: Unchecked[]; files: UncheckedFile[]; unparsed: string[] } {
  const changed = new Set(baseline?.change.paths);
  const before = lazy(() => new Set(baseline?.revision.terragrunt.gaps().map(identityOf)));
  const isNew = (gap: Gap): boolean =>
    !baseline ||
    !before().has(
      identityOf({
        ...gap,
        directory: baseline.oldDirectory(gap.directory),
        at: { ...gap.at, path: baseline.oldPath(gap.at.path) },
      }),
    );
  // A unit that has lost a file no longer reads it, so a new gap is the change's doing too.
  const gaps = head.terragrunt
    .gaps()
    .filter((gap) => policy.reports(gap.at.path) && (isNew(gap) || gap.files.some((path) => changed.has(path))));

  const result = { findings: [] as Unchecked[], files: [] as UncheckedFile[] };
  const worded = gaps.filter(({ cause }) => cause !== "syntax");
  for (const group of groupBy(worded, ({ at, reason }) => `${at.path} ${at.start} ${plainText(reason)}`).values()) {
    const [{ at, cause, reason }] = group;
    if (cause === "source")
      result.files.push({ path: at.path, reason: "unit", why: prose`${outcomeOf(group)}: ${reason}.` });
    else if (group.some(isNew)) result.findings.push(findingOf(group));
    else
      result.files.push({
        path: at.path,
        reason: "unit",
        why: prose`${outcomeOf(group)}: ${at.path} does not evaluate, as at the base.`,
      });
  }
  return { ...result, unparsed: gaps.flatMap(({ cause, at }) => (cause === "syntax" ? [at.path] : [])) };
}

const identityOf = ({ directory, at, reason }: Gap): string => JSON.stringify([directory, at.path, plainText(reason)]);

function outcomeOf(group: Group<Gap>): Prose {
  const units = distinct(group.map(({ directory }) => directory));
  const extent = group.every(({ isPartial }) => isPartial) ? "checked only in part" : "not checked";
  return prose`${listOf(units, MAX_UNITS_NAMED)} ${[units.length === 1 ? "was" : "were"]} ${[extent]}`;
}

function findingOf(group: Group<Gap>): Unchecked {
  const [{ at, cause, reason }] = group;
  const units = listOf(distinct(group.map(({ directory }) => directory)), MAX_UNITS_NAMED);
  return cause === "failure"
    ? {
        rule: "duplicate-key",
        severity: "error",
        at,
        headline: prose`Terragrunt fails here: ${reason}`,
        detail: prose`It stops before Terraform runs in ${units}. Give each element a key of its own, or group the values with ${"..."}.`,
      }
    : {
        rule: "syntax",
        severity: "warning",
        at,
        headline: prose`tfloop cannot evaluate this: ${reason}`,
        detail: prose`Terragrunt may fail here too. ${outcomeOf(group)}.`,
      };
}
