import { syntaxError, type SyntaxProblem } from "../hcl/authority";
import type { LimitExceeded } from "../eval/limits";
import type { Severity } from "../model/finding";
import { prose, type Prose } from "../model/prose";
import type { Range } from "../model/range";
import type { UncheckedFile } from "../model/report";
import { groupBy } from "../rules/support/collections";
import { isDownloaded } from "../workspace/downloaded";
import type { Workspace } from "../workspace/workspace";
import type { Baseline } from "./baseline";
import type { Policy } from "./policy";
import type { Revision, Subject } from "./revision";
import type { Survey } from "./survey";

/** Code that we could not check, reported so that it does not pass for checked. */
export interface Unchecked {
  readonly rule: "syntax" | "limit" | "internal-error";
  readonly severity: Severity;
  readonly at: Range;
  readonly headline: Prose;
  readonly detail: Prose;
}

/** What could not be checked. It is a finding if that is the change's doing, and otherwise a line in the summary. */
export async function uncheckedIn(
  { subjects, unchecked }: Survey,
  head: Revision,
  policy: Policy,
  baseline: Baseline | undefined,
): Promise<{ findings: Unchecked[]; files: UncheckedFile[] }> {
  const paths = new Set<string>();
  for (const subject of subjects) for (const path of head.filesOf(subject)) paths.add(head.workspace.realPath(path));
  const changed = new Set(baseline?.change.paths);
  const unreadable = (await unreadableFiles(head.workspace, paths, changed)).filter(({ at }) => policy.reports(at));
  const isOld = ({ at }: Unchecked): boolean => baseline !== undefined && !changed.has(at.path);
  const all = [...unreadable.filter((each) => !isOld(each)), ...unchecked.filter(({ at }) => policy.reports(at))];
  return {
    findings: [...groupBy(all, ({ rule, at }) => `${rule} ${at.path}`).values()].map(([first]) => first),
    files: unreadable
      .filter(isOld)
      .map(({ rule, at }) => ({ path: at.path, reason: rule === "limit" ? "file-limit" : "syntax" })),
  };
}

/** HashiCorp's parser has the last word on the files that ours rejects, and on those in `changed`. */
export async function unreadableFiles(
  workspace: Workspace,
  paths: Iterable<string>,
  changed: ReadonlySet<string>,
): Promise<Unchecked[]> {
  const found: Unchecked[] = [];
  for (const path of paths) {
    const parsed = workspace.parse(path);
    const failure = parsed && "kind" in parsed ? parsed : undefined;
    if (failure?.cause === "limit") {
      found.push({
        rule: "limit",
        severity: "error",
        at: failure.range,
        headline: prose`This file is past a limit, and was not checked`,
        detail: prose`${failure.message}`,
      });
      continue;
    }
    if (!failure && !changed.has(path)) continue;
    const error: SyntaxProblem | undefined =
      failure?.cause === "encoding" ? failure : await syntaxError(path, workspace.tree.read(path) ?? "");
    if (error) {
      const detail = prose`${[error.isQuoted ? "Terraform reports:" : "The cause:"]} ${error.message} Nothing in this file was checked.`;
      found.push({
        rule: "syntax",
        severity: "error",
        at: error.range,
        headline: prose`Terraform cannot read this file`,
        detail,
      });
    } else if (failure) {
      const detail = prose`Terraform accepts it, so the gap is in tfloop: ${failure.message} Nothing in this file was checked.`;
      found.push({
        rule: "syntax",
        severity: "warning",
        at: failure.range,
        headline: prose`tfloop cannot read this file`,
        detail,
      });
    }
  }
  return found;
}

export function pastLimit({ range, reason }: LimitExceeded, subject: Subject): Unchecked {
  const at = range.path === "" || isDownloaded(range.path) ? startOf(subject) : range;
  return {
    rule: "limit",
    severity: "error",
    at,
    headline: prose`Evaluation stops here, past a limit`,
    detail: prose`${subject.module.directory} was not checked: ${reason}.`,
  };
}

export function internalError(error: unknown, subject: Subject): Unchecked {
  const detail = prose`This is a bug in tfloop, and the module was not checked: ${String(error)}`;
  return {
    rule: "internal-error",
    severity: "error",
    at: startOf(subject),
    headline: prose`tfloop failed on ${subject.module.directory}`,
    detail,
  };
}

function startOf({ module }: Subject): Range {
  return { path: module.files[0] ?? module.directory, start: 0, end: 0 };
}
