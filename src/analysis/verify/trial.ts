import type { Focus, Run } from "../../eval";
import { isConfigFile } from "../../hcl/parser/syntax";
import { varFilesOf } from "../../project/deployment";
import { isDownloaded } from "../../project/packages";
import { editsByPath, type Edit } from "../../report/fix";
import type { Baseline } from "../change/baseline";
import type { TargetDiagnostic } from "../check/diagnostics";
import type { Revision, Target } from "../check/revision";
import type { SearchBudget } from "./budget";
import { editsBetween, formatted } from "./format";
import { keepsItsInstances, mayUse, outcomeIn, outcomeOf, type Outcome } from "./outcomes";

/** Some edits, applied in memory, with everything that they reach evaluated again. */
export interface FixTrial {
  readonly revision: Revision;
  /** The new text of each file that differs from the head. */
  readonly files: ReadonlyMap<string, string>;
  readonly targets: readonly TriedTarget[];
}

export interface TriedTarget {
  readonly target: Target;
  readonly base?: Run;
  readonly unfixed: Outcome;
  readonly fixed: Outcome;
}

export function isEditable(path: string): boolean {
  return !path.endsWith(".json") && !path.startsWith("../") && !isDownloaded(path);
}

/** The files with these edits made. Undefined when one is not ours to edit, or two edits overlap. */
export function editedFiles({ loader }: Revision, edits: readonly Edit[]): Map<string, string> | undefined {
  const files = new Map<string, string>();
  for (const [path, own] of editsByPath(edits)) {
    const [original, parsed] = [loader.tree.read(path), loader.parse(path)];
    if (original === undefined || parsed?.kind !== "body" || !isEditable(path) || overlap(own)) return undefined;
    files.set(path, formatted(original, own, parsed.blocks));
  }
  return files;
}

function overlap(edits: readonly Edit[]): boolean {
  const ordered = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  return ordered.some(({ start }, position) => start < (ordered[position - 1]?.end ?? 0));
}

/** What the trials of one proposal have in common. */
export interface Question {
  readonly cause: readonly TargetDiagnostic[];
  readonly rekeys: boolean;
  /** The code that the proposal can change. Without it, everything is evaluated. */
  readonly focus?: (head: Revision) => Focus | undefined;
  /** Ends a trial at the first target that it makes worse. */
  readonly isWorse: (tried: TriedTarget) => boolean;
}

export interface VerifyContext {
  readonly head: Revision;
  readonly baseline?: Baseline;
  readonly budget: SearchBudget;
}

/**
 * Evaluates what the files reach, and whatever shares the code that the finding is in: a `moved` block is written for
 * one deployment and applies to all. Undefined when the result does not parse, is past a limit, or is worse.
 */
export function tryOut(
  files: ReadonlyMap<string, string>,
  question: Question,
  context: VerifyContext,
): FixTrial | undefined {
  const { head, baseline, budget } = context;
  const { cause, rekeys, isWorse } = question;
  const revision = files.size > 0 ? head.withEdits(files) : head;
  for (const text of files.values()) budget.spendOnText(text);
  if ([...files.keys()].some((path) => revision.loader.parse(path)?.kind === "failure")) return undefined;
  const paths = new Set([...files.keys(), ...cause.map(({ at }) => at.path)]);
  const targets: TriedTarget[] = [];
  const tryAll = (owns: readonly Target[], after: Revision, within: VerifyContext, focus?: Focus): boolean =>
    owns.every((own) => {
      const tried = tryTarget(own, after, within, focus);
      if (!tried || tried.unfixed.run.limit || tried.fixed.run.limit || isWorse(tried)) return false;
      targets.push(tried);
      return true;
    });
  // A wrong edit mostly fails where the finding is, so those targets go first.
  const isOwn = (target: Target): number => Number(cause.some(({ of }) => of.key === target.key));
  const reached = targetsReached(head, paths, cause, rekeys).sort((a, b) => isOwn(b) - isOwn(a));
  if (!tryAll(reached, revision, context, question.focus?.(head))) return undefined;

  // Roots and deployments that this run leaves out deploy the same code.
  const whole = head.whole();
  const others = whole ? targetsReached(whole, paths, [], rekeys).filter((target) => !head.counterpartOf(target)) : [];
  if (!whole || others.length === 0) return { revision, files, targets };
  const around = { head: whole, baseline: baseline?.whole(), budget };
  return tryAll(others, whole.withEdits(files), around, question.focus?.(whole))
    ? { revision, files, targets }
    : undefined;
}

function tryTarget(
  own: Target,
  after: Revision,
  { head, baseline, budget }: VerifyContext,
  focus?: Focus,
): TriedTarget | undefined {
  const target = after.counterpartOf(own);
  if (!target) return undefined;
  // Instances are matched across a whole deployment, so all of it counts once one has lost its address.
  if (!focus || (baseline && (baseline.change.renames.size > 0 || !keepsItsInstances(head, own, baseline)))) {
    const [unfixed, fixed] = [outcomeOf(head, own, baseline, budget), outcomeOf(after, target, baseline, budget)];
    return { target, base: baseline?.runFor(own), unfixed, fixed };
  }
  const old = baseline?.runFor(own) && baseline.oldTarget(own);
  const base = old && baseline?.revision.run(old, focus);
  return {
    target,
    base,
    unfixed: outcomeIn(focus, head, own, base, budget),
    fixed: outcomeIn(focus, after, target, base, budget),
  };
}

function targetsReached(
  head: Revision,
  paths: ReadonlySet<string>,
  cause: readonly TargetDiagnostic[],
  rekeys: boolean,
): Target[] {
  const { graph, loader } = head;
  const keys = new Set(cause.map(({ of }) => of.key));
  const edited = graph.modules.filter((directory) => loader.configFiles(directory).some((path) => paths.has(path)));
  const above = graph.leadingTo(edited);
  const editsValues = [...paths].some((path) => !isConfigFile(path));
  const candidates = new Set([...(editsValues ? graph.modules : above), ...cause.map(({ of }) => of.module.directory)]);
  // A Terragrunt unit lies apart from the module that it runs.
  for (const directory of head.otherDirectories()) candidates.add(directory);
  const readsEditedValues = ({ deployment }: Target): boolean =>
    [...varFilesOf(deployment), ...(deployment?.files ?? [])].some(
      (path) => paths.has(path) || paths.has(loader.realPath(path)),
    );
  return head
    .targetsIn(head.directories.filter((directory) => candidates.has(directory)))
    .filter(
      (target) =>
        keys.has(target.key) ||
        readsEditedValues(target) ||
        (above.has(target.module.directory) && mayUse(target, edited, rekeys)),
    );
}

export function editsOf(files: ReadonlyMap<string, string>, head: Revision): Edit[] {
  return [...files.keys()]
    .sort()
    .flatMap((path) => editsBetween(path, head.loader.tree.read(path) ?? "", files.get(path) ?? ""));
}
