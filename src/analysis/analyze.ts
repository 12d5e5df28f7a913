import { distinct, groupBy } from "../base/collections";
import { UsageError } from "../base/usage-error";
import type { Change, FileTree } from "../files/file-tree";
import { Loader } from "../project/loader";
import type { Finding } from "../report/finding";
import type { AddedIgnore, Report } from "../report/report";
import { Baseline } from "./change/baseline";
import { isNew, wasHidden } from "./change/newness";
import { allowingStagedApplies } from "./change/staged-apply";
import { allowingUnusedWorkspaces } from "./change/unused-workspaces";
import { checkTargets, type CheckResults } from "./check-targets";
import { byCause } from "./check/diagnostics";
import { withPartsJoined } from "./check/parts";
import { Policy } from "./check/policy";
import { Revision } from "./check/revision";
import type { Settings } from "./check/settings";
import { surroundingsOf } from "./check/surroundings";
import { isCuredBy, withoutDuplicates, type DiagnosticGroup } from "./findings/duplicates";
import { FindingWriter, worstFirst } from "./findings/findings";
import { LegacyModules } from "./findings/legacy-syntax";
import { uncheckedIn } from "./findings/unchecked";
import { readAhead } from "./findings/unreadable";
import { opaqueModules } from "./packages/opaque";
import { PackageResolver } from "./packages/resolve";
import { SearchBudget } from "./verify/budget";
import { remedyFor } from "./verify/verify";

/** Checks the tree. With a change, it checks what that reaches and reports what is new. */
export function analyze(tree: FileTree, settings: Settings, change?: Change): Promise<Report> {
  return analyzeLoaded(new Loader(tree), settings, change);
}

/** The loader keeps the packages that it has been given. */
export async function analyzeLoaded(loader: Loader, settings: Settings, change?: Change): Promise<Report> {
  const { tree } = loader;
  requireInputs(settings, tree, change);
  const { head, baseline, results } = await checkRevision(loader, settings, change);
  const policy = new Policy(head);
  const { changed } = results;

  const groups: DiagnosticGroup[] = [];
  const old: DiagnosticGroup[] = [];
  const budget = new SearchBudget();
  const legacy = new LegacyModules(results.targets, head, baseline);
  const diagnostics = results.diagnostics.filter(({ at }) => !legacy.holds(at));
  const judged = allowingUnusedWorkspaces(allowingStagedApplies(diagnostics, baseline), head, baseline);
  const causes = withPartsJoined(byCause(policy.apply(judged)));
  for (const [done, cause] of causes.entries()) {
    settings.onProgress?.({ stage: "verifying", done, total: causes.length, path: cause[0].at.path });
    const [first, ...others] = cause.filter((diagnostic) => !baseline || isNew(diagnostic, baseline));
    if (!first) {
      if (cause[0].severity !== "notice") old.push({ diagnostics: cause, gates: false, more: [] });
      continue;
    }
    const gates = [first, ...others].some(
      (diagnostic) => diagnostic.severity === first.severity && !(baseline && wasHidden(diagnostic, baseline)),
    );
    const rest = cause.filter((diagnostic) => diagnostic !== first);
    const isCured = groups.some((group) => isCuredBy(group, [first, ...others]));
    const { hint = first.hint, ...remedy } = isCured
      ? {}
      : await remedyFor([first, ...rest], { head, baseline, budget });
    groups.push({
      diagnostics: [{ ...first, hint }, ...others],
      gates,
      ...remedy,
      more: changed?.causes.of(first) ?? [],
    });
  }

  const writer = new FindingWriter(results.secrets, head, baseline);
  const unchecked = await uncheckedIn(results, head, policy, baseline);
  const findings: Finding[] = [
    ...[
      ...unchecked.findings.filter(({ at }) => !legacy.holds(at)),
      ...legacy.findings.filter(({ at }) => policy.reports(at.path)),
      ...(changed?.inputs.unread(policy) ?? []),
    ].map((each) => writer.fromUnchecked(each)),
    ...withoutDuplicates(groups)
      // An ignore comment holds where the finding is shown, as well as where it fails.
      .filter(({ cause, diagnostics: [first] }) => !cause || !policy.ignores.covers({ ...first, at: cause.at }))
      .map((each) => writer.fromGroup(each)),
  ];
  return {
    findings: findings.sort(worstFirst),
    ...(baseline && {
      existing: withoutDuplicates(old).length,
      changes: results.changes,
      inputs: changed?.inputs.read,
      undecided: changed?.loops.reportedBy(policy),
      addedIgnores: addedIgnores(policy, baseline, writer),
    }),
    unchecked: [...unchecked.files, ...opaqueModules(results.targets, head, baseline)],
    modules: new Set(distinct(results.targets.map(({ module }) => module)).flatMap(head.project.closure)).size,
    loops: results.loops.totals,
    sources: writer.sources,
  };
}

/** Checks once more if the findings show that the rest of the repository bears on them. */
async function checkRevision(
  loader: Loader,
  settings: Settings,
  change: Change | undefined,
): Promise<{ head: Revision; baseline?: Baseline; results: CheckResults }> {
  const head = Revision.after(change, loader, settings);
  if (change) readAhead(head, change);
  const baseline = change && new Baseline(head, change);
  await new PackageResolver(head, baseline).resolveReached();
  const results = checkTargets(head, baseline);
  const surroundings = settings.surroundings ? undefined : surroundingsOf(head, results.diagnostics);
  return surroundings ? checkRevision(loader, { ...settings, surroundings }, change) : { head, baseline, results };
}

function addedIgnores({ ignores }: Policy, baseline: Baseline, writer: FindingWriter): AddedIgnore[] {
  return baseline.change.paths
    .filter((path) => /\.(tf|tofu|tfvars)$/.test(path))
    .flatMap((path) => {
      const old = groupBy(baseline.policy.ignores.in(baseline.oldPath(path)), ({ identity }) => identity);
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
