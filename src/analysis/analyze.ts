import type { Finding } from "../report/finding";
import type { AddedIgnore, Report } from "../report/report";
import { UsageError } from "../base/usage-error";
import { distinct, groupBy } from "../base/collections";
import type { Change, FileTree } from "../files/file-tree";
import { Workspace } from "../project/loader";
import { Baseline } from "./change/baseline";
import { ChangedCauses } from "./change/changed-causes";
import { withoutEchoes, type Verdict } from "./findings/duplicates";
import { FindingWriter, worstFirst } from "./findings/findings";
import { Policy } from "./findings/policy";
import { Revision } from "./check/revision";
import type { Settings } from "./check/settings";
import { byCause } from "./check/diagnostics";
import { allowingStagedApplies } from "./change/staged-apply";
import { surroundingsOf } from "./check/surroundings";
import { survey, type Survey } from "./survey";
import { uncheckedIn } from "./findings/unchecked";
import { remedyFor } from "./verify/verify";

/** Checks the tree. With a change, it checks what that reaches and reports what is new. */
export async function analyze(tree: FileTree, settings: Settings, change?: Change): Promise<Report> {
  requireInputs(settings, tree, change);
  const { head, baseline, seen } = surveyed(new Workspace(tree), settings, change);
  const policy = new Policy(head);
  const changedCauses = change && new ChangedCauses(tree, change);

  const verdicts: Verdict[] = [];
  const old: Verdict[] = [];
  const causes = byCause(policy.apply(allowingStagedApplies(seen.sightings, baseline)));
  for (const [done, cause] of causes.entries()) {
    settings.onProgress?.({ stage: "verifying", done, total: causes.length, path: cause[0].at.path });
    const [first, ...others] = cause.filter((sighting) => baseline?.isNew(sighting) ?? true);
    if (!first) {
      if (cause[0].severity !== "notice") old.push({ sightings: cause, gates: false, more: [] });
      continue;
    }
    const gates = [first, ...others].some(
      (sighting) => sighting.severity === first.severity && !baseline?.wasHidden(sighting),
    );
    const rest = cause.filter((sighting) => sighting !== first);
    const { fix, hint = first.hint } = await remedyFor([first, ...rest], { head, baseline });
    verdicts.push({ sightings: [{ ...first, hint }, ...others], gates, fix, more: changedCauses?.of(first) ?? [] });
  }

  const writer = new FindingWriter(seen.secrets, head, baseline);
  const unchecked = await uncheckedIn(seen, head, policy, baseline);
  const findings: Finding[] = [
    ...unchecked.findings.map((each) => writer.fromUnchecked(each)),
    ...withoutEchoes(verdicts).map((each) => writer.fromVerdict(each)),
  ];
  return {
    findings: findings.sort(worstFirst),
    ...(baseline && {
      existing: withoutEchoes(old).length,
      changes: seen.changes,
      addedIgnores: addedIgnores(policy, baseline, writer),
    }),
    unchecked: unchecked.files,
    modules: new Set(distinct(seen.subjects.map(({ module }) => module)).flatMap(head.layout.closure)).size,
    loops: seen.loops.totals,
    sources: writer.sources,
  };
}

function surveyed(
  workspace: Workspace,
  settings: Settings,
  change: Change | undefined,
): { head: Revision; baseline?: Baseline; seen: Survey } {
  const head = Revision.after(change, workspace, settings);
  const baseline = change && new Baseline(head, change);
  const seen = survey(head, baseline);
  const surroundings = settings.surroundings ? undefined : surroundingsOf(head, seen.sightings);
  return surroundings ? surveyed(workspace, { ...settings, surroundings }, change) : { head, baseline, seen };
}

function addedIgnores({ ignores }: Policy, { change, policy }: Baseline, writer: FindingWriter): AddedIgnore[] {
  return change.paths
    .filter((path) => /\.(tf|tofu|tfvars)$/.test(path))
    .flatMap((path) => {
      const old = groupBy(policy.ignores.in(change.renames.get(path) ?? path), ({ identity }) => identity);
      return [...groupBy(ignores.in(path), ({ identity }) => identity)]
        .flatMap(([identity, same]) => same.slice(old.get(identity)?.length ?? 0))
        .map(({ range, rules, reason }) => ({ place: writer.place(range), rules, reason }));
    });
}

export function requireInputs({ paths, varFiles }: Settings, tree: FileTree, change?: Change): void {
  // A change may remove the directory that a workflow names.
  const directory = paths.find((path) => !tree.list(path) && !change?.base.list(path));
  if (directory !== undefined) throw new UsageError(`There is no directory ${directory}.`);
  const file = varFiles.find((path) => tree.read(path) === undefined);
  if (file !== undefined) throw new UsageError(`There is no var file ${file}.`);
}
