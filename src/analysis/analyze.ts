import { distinct, groupBy } from "../base/collections";
import { UsageError } from "../base/usage-error";
import type { Change, FileTree } from "../files/file-tree";
import { Loader } from "../project/loader";
import type { Finding } from "../report/finding";
import type { AddedIgnore, Report } from "../report/report";
import { Baseline } from "./change/baseline";
import { ChangedCauses } from "./change/changed-causes";
import { allowingStagedApplies } from "./change/staged-apply";
import { survey, type CheckResults } from "./check-targets";
import { byCause } from "./check/diagnostics";
import { Revision } from "./check/revision";
import type { Settings } from "./check/settings";
import { surroundingsOf } from "./check/surroundings";
import { withoutDuplicates, type DiagnosticGroup } from "./findings/duplicates";
import { FindingWriter, worstFirst } from "./findings/findings";
import { Policy } from "./check/policy";
import { uncheckedIn } from "./findings/unchecked";
import { remedyFor } from "./verify/verify";

/** Checks the tree. With a change, it checks what that reaches and reports what is new. */
export async function analyze(tree: FileTree, settings: Settings, change?: Change): Promise<Report> {
  requireInputs(settings, tree, change);
  const { head, baseline, seen } = results(new Loader(tree), settings, change);
  const policy = new Policy(head);
  const changedCauses = change && new ChangedCauses(tree, change);

  const groups: DiagnosticGroup[] = [];
  const old: DiagnosticGroup[] = [];
  const causes = byCause(policy.apply(allowingStagedApplies(seen.diagnostics, baseline)));
  for (const [done, cause] of causes.entries()) {
    settings.onProgress?.({ stage: "verifying", done, total: causes.length, path: cause[0].at.path });
    const [first, ...others] = cause.filter((diagnostic) => baseline?.isNew(diagnostic) ?? true);
    if (!first) {
      if (cause[0].severity !== "notice") old.push({ diagnostics: cause, gates: false, more: [] });
      continue;
    }
    const gates = [first, ...others].some(
      (diagnostic) => diagnostic.severity === first.severity && !baseline?.wasHidden(diagnostic),
    );
    const rest = cause.filter((diagnostic) => diagnostic !== first);
    const { fix, hint = first.hint } = await remedyFor([first, ...rest], { head, baseline });
    groups.push({ diagnostics: [{ ...first, hint }, ...others], gates, fix, more: changedCauses?.of(first) ?? [] });
  }

  const writer = new FindingWriter(seen.secrets, head, baseline);
  const unchecked = await uncheckedIn(seen, head, policy, baseline);
  const findings: Finding[] = [
    ...unchecked.findings.map((each) => writer.fromUnchecked(each)),
    ...withoutDuplicates(groups).map((each) => writer.fromVerdict(each)),
  ];
  return {
    findings: findings.sort(worstFirst),
    ...(baseline && {
      existing: withoutDuplicates(old).length,
      changes: seen.changes,
      addedIgnores: addedIgnores(policy, baseline, writer),
    }),
    unchecked: unchecked.files,
    modules: new Set(distinct(seen.targets.map(({ module }) => module)).flatMap(head.project.closure)).size,
    loops: seen.loops.totals,
    sources: writer.sources,
  };
}

function results(
  loader: Loader,
  settings: Settings,
  change: Change | undefined,
): { head: Revision; baseline?: Baseline; seen: CheckResults } {
  const head = Revision.after(change, loader, settings);
  const baseline = change && new Baseline(head, change);
  const seen = survey(head, baseline);
  const surroundings = settings.surroundings ? undefined : surroundingsOf(head, seen.diagnostics);
  return surroundings ? results(loader, { ...settings, surroundings }, change) : { head, baseline, seen };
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
