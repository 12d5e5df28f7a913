import { posix } from "node:path";
import { distinct, distinctBy } from "../../base/collections";
import { prose, type Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import type { LimitExceeded } from "../../eval";
import { areEncrypted, isEncrypted } from "../../files/encrypted";
import type { Deployment } from "../../project/deployment";
import type { Module } from "../../project/module";
import { isDownloaded } from "../../project/packages";
import type { Severity, UNCHECKED_RULES } from "../../report/finding";
import type { UncheckedFile, UncheckedModule } from "../../report/report";
import type { Baseline } from "../change/baseline";
import type { Policy } from "../check/policy";
import type { Revision, Target } from "../check/revision";
import { terragruntGaps } from "./terragrunt-gaps";
import { faultyProjects, unreadableFiles } from "./unreadable";

/** Code that we could not check, reported so that it does not pass for checked. */
export interface Unchecked {
  readonly rule: (typeof UNCHECKED_RULES)[number] | "unchecked" | "duplicate-key";
  readonly severity: Severity;
  readonly at: Range;
  readonly headline: Prose;
  readonly detail: Prose;
  /** No run has told which values of the file are secret, so none of it is shown. */
  readonly hidesFile?: boolean;
}

/** An evaluation that did not finish. */
export interface Stopped extends Unchecked {
  readonly of?: Target;
}

/** What the evaluations of a revision reached, and where they stopped. */
export interface Coverage {
  readonly targets: Target[];
  readonly unchecked: Stopped[];
  /** What functions such as `file()` asked for. */
  readonly dataPaths: Set<string>;
}

/** What could not be checked. It is a finding if that is the change's doing, and otherwise a line in the summary. */
export async function uncheckedIn(
  { targets, unchecked, dataPaths }: Coverage,
  head: Revision,
  policy: Policy,
  baseline: Baseline | undefined,
): Promise<{ findings: Unchecked[]; files: (UncheckedFile | UncheckedModule)[] }> {
  const gaps = terragruntGaps(head, policy, baseline);
  const paths = new Set(gaps.unparsed);
  const inHcl = new Set(gaps.unparsed);
  const modules = new Set<Module>();
  for (const { module, deployment } of targets) {
    const code = modules.has(module) ? [] : head.codeOf(module.directory);
    modules.add(module);
    for (const path of [...code, ...head.valueFilesOf(deployment)]) paths.add(head.loader.realPath(path));
    for (const path of [...module.files, ...code, ...hclFilesOf(deployment, head)])
      inHcl.add(head.loader.realPath(path));
  }
  const reported = [...paths].filter((path) => policy.reports(path) && !isDownloaded(path));
  const encrypted = new Set(reported.filter((path) => isEncrypted(head.loader.tree.read(path) ?? "")));
  for (const path of dataPaths) {
    const bytes = head.loader.tree.bytes(path);
    if (bytes && areEncrypted(bytes) && policy.reports(path)) encrypted.add(head.loader.realPath(path));
  }
  const unreadable = await unreadableFiles(
    head.loader,
    reported.filter((path) => !encrypted.has(path) && inHcl.has(path)),
    new Set(baseline?.change.paths),
  );

  const files: UncheckedFile[] = [
    ...[...encrypted].map((path) => ({ path, reason: "encrypted" as const })),
    ...distinct(targets.flatMap(({ deployment }) => deployment?.templates ?? [])).map((path) => ({
      path,
      reason: "template" as const,
    })),
  ];
  const findings: Unchecked[] = [];
  for (const each of [...unreadable, ...faultyProjects(head.loader).filter(({ at }) => policy.reports(at.path))]) {
    const { path } = each.at;
    if (baseline && isLeftAlone(path, head, baseline) && !isFirstCalled(posix.dirname(path), head, baseline))
      files.push({ path, reason: each.rule === "limit" ? "file-limit" : "syntax" });
    else findings.push(each);
  }
  for (const { of, ...each } of unchecked.filter(({ at }) => policy.reports(at.path))) {
    const { path } = each.at;
    if (of && baseline?.runFor(of)?.limit && isLeftAlone(path, head, baseline))
      files.push({ path, reason: "evaluation-limit" });
    else findings.push(each);
  }
  return {
    findings: [...distinctBy(findings, ({ rule, at }) => `${rule} ${at.path}`), ...gaps.findings],
    files: [...distinctBy(files, ({ reason, path }) => `${reason} ${path}`), ...gaps.files],
  };
}

/** Terragrunt's functions read files of any kind, even templates that are named `.tf`. */
function hclFilesOf(deployment: Deployment | undefined, head: Revision): string[] {
  const files = deployment?.files.filter((path) => /(^|\/)terragrunt(\.\w+)?\.hcl$|test\.hcl$/.test(path)) ?? [];
  return head.valueFilesOf(deployment && { ...deployment, files });
}

/** The change does not edit the file, though it may move it with its directory. */
function isLeftAlone(path: string, { loader }: Revision, { change }: Baseline): boolean {
  const old = change.renames.get(path);
  if (old === undefined) return !change.paths.includes(path);
  return posix.basename(old) === posix.basename(path) && change.base.read(old) === loader.tree.read(path);
}

/** That the base is deployed says nothing about a module that it never called. */
function isFirstCalled(directory: string, head: Revision, baseline: Baseline): boolean {
  const isCalled = ({ graph }: Revision, at: string): boolean => [...graph.leadingTo([at])].some((by) => by !== at);
  return isCalled(head, directory) && !isCalled(baseline.revision, baseline.oldDirectory(directory));
}

export function pastLimit({ range, reason }: LimitExceeded, target: Target): Stopped {
  const at = range.path === "" || isDownloaded(range.path) ? startOf(target) : range;
  return {
    rule: "limit",
    severity: "error",
    at,
    of: target,
    headline: prose`Evaluation stops here, past a limit`,
    detail: prose`${target.module.directory} was not checked: ${reason}.`,
  };
}

export function internalError(error: unknown, target: Target): Unchecked {
  const detail = prose`This is a bug in tfloop, and the module was not checked: ${String(error)}`;
  return {
    rule: "internal-error",
    severity: "error",
    at: startOf(target),
    headline: prose`tfloop failed on ${target.module.directory}`,
    detail,
  };
}

function startOf({ module, deployment }: Target): Range {
  if (deployment?.rootNamedAt && isDownloaded(module.directory)) return deployment.rootNamedAt;
  return { path: module.files[0] ?? module.directory, start: 0, end: 0 };
}
