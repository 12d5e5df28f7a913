import { distinct, groupBy, type Group } from "../../base/collections";
import { lazy } from "../../base/memoized";
import { listOf, plainText, prose, type Prose } from "../../base/prose";
import type { Gap } from "../../project/deployment";
import type { UncheckedFile, UncheckedModule } from "../../report/report";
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
): { findings: Unchecked[]; files: (UncheckedFile | UncheckedModule)[]; unparsed: string[] } {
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

  const findings: Unchecked[] = [];
  const files: (UncheckedFile | UncheckedModule)[] = [];
  const worded = gaps.filter(({ cause }) => cause !== "syntax");
  for (const group of groupBy(worded, groupOf).values()) {
    const [{ at, cause, reason, remote }] = group;
    const line = (why: Prose): UncheckedFile => ({
      path: at.path,
      reason: "unit",
      why: prose`${outcomeOf(group)}: ${why}.`,
    });
    if (remote)
      files.push({ path: at.path, reason: "module", ...remote, calls: [], units: unitsOf(group), why: reason });
    else if (cause === "source") files.push(line(reason));
    else if (group.some(isNew)) findings.push(...findingOf(group, policy));
    else files.push(line(prose`${at.path} does not evaluate, as at the base`));
  }
  return { findings, files, unparsed: gaps.flatMap(({ cause, at }) => (cause === "syntax" ? [at.path] : [])) };
}

/** Units that lack their source for one reason take one line, wherever each names it. */
function groupOf({ cause, at, reason, remote }: Gap): string {
  return JSON.stringify([cause === "source" ? remote?.source : at, plainText(reason)]);
}

const unitsOf = (group: Group<Gap>): string[] => distinct(group.map(({ directory }) => directory));

const identityOf = ({ directory, at, reason }: Gap): string => JSON.stringify([directory, at.path, plainText(reason)]);

function outcomeOf(group: Group<Gap>): Prose {
  const units = unitsOf(group);
  const extent = group.every(({ isPartial }) => isPartial) ? "checked only in part" : "not checked";
  return prose`${listOf(units, MAX_UNITS_NAMED)} ${[units.length === 1 ? "was" : "were"]} ${[extent]}`;
}

function findingOf(group: Group<Gap>, policy: Policy): Unchecked[] {
  const [{ at, cause, reason }] = group;
  const place = { at, hidesFile: !group.every(({ isPartial }) => isPartial) };
  if (cause !== "failure") {
    const headline = prose`tfloop cannot evaluate this: ${reason}`;
    const detail = prose`Terragrunt may fail here too. ${outcomeOf(group)}.`;
    return [{ rule: "syntax", severity: "warning", ...place, headline, detail }];
  }
  const severity = policy.levelOf("duplicate-key") ?? "error";
  const headline = prose`Terragrunt fails here: ${reason}`;
  const detail = prose`It stops before Terraform runs in ${listOf(unitsOf(group), MAX_UNITS_NAMED)}. Give each element a key of its own, or group the values with ${"..."}.`;
  return severity === "off" ? [] : [{ rule: "duplicate-key", severity, ...place, headline, detail }];
}
