import { distinct } from "../../base/collections";
import type { Focus, Run } from "../../eval";
import { isConfigFile } from "../../hcl/parser/syntax";
import { inputFilesOf } from "../../project/deployment";
import type { Module } from "../../project/module";
import { isDownloaded } from "../../project/packages";
import { editsByPath, type Edit } from "../../report/fix";
import type { Baseline } from "../change/baseline";
import type { TargetDiagnostic } from "../check/diagnostics";
import type { Revision, Target } from "../check/revision";
import type { SearchBudget } from "./budget";
import { focusOn, partsEdited, type Seed } from "./focus";
import { editsBetween, formatted } from "./format";
import { keepsItsInstances, mayUse, missesEdits, outcomeIn, outcomeOf, wasClean, type Outcome } from "./outcomes";
import { giveSameValues } from "./same-values";

/** Some edits, applied in memory, with everything that they reach evaluated again. */
export interface FixTrial {
  readonly revision: Revision;
  /** The new text of each file that differs from the head. */
  readonly files: ReadonlyMap<string, string>;
  readonly targets: readonly TriedTarget[];
  /** The deployments that it has shown to keep all their values, by evaluating a part of them or nothing. */
  readonly unchanged: readonly Target[];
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
  /** Without them, everything is evaluated. */
  readonly edits?: readonly Edit[];
  /** A `moved` block has to suit even the deployments that the edits leave unchanged, so they are evaluated too. */
  readonly mayMove: boolean;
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
  const unchanged: Target[] = [];
  const isOwn = (target: Target): boolean => cause.some(({ of }) => of.key === target.key);
  const tryAll = (owns: readonly Target[], after: Revision, within: VerifyContext): boolean => {
    const reach = reachOf(question, within);
    return owns.every((own) => {
      const maySpare = reach !== undefined && !question.mayMove && !isOwn(own);
      if (maySpare && own.deployment && missesEdits(own, reach.edits, reach.modules)) {
        unchanged.push(own);
        return true;
      }
      const brief = maySpare ? tryPartsAlone(own, after, within, reach) : undefined;
      const tried = brief ?? tryTarget(own, after, within, reach?.focus);
      if (!tried || tried.unfixed.run.limit || tried.fixed.run.limit || isWorse(tried)) return false;
      if (brief && own.deployment) unchanged.push(own);
      targets.push(tried);
      return true;
    });
  };
  // A wrong edit mostly fails where the finding is, so those targets go first.
  const reached = targetsReached(head, paths, cause, rekeys).sort((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
  if (!tryAll(reached, revision, context)) return undefined;

  // Roots and deployments that this run leaves out deploy the same code.
  const whole = head.whole();
  const others = whole ? targetsReached(whole, paths, [], rekeys).filter((target) => !head.counterpartOf(target)) : [];
  const trial = { revision, files, targets, unchanged };
  if (!whole || others.length === 0) return trial;
  const around = { head: whole, baseline: baseline?.whole(), budget };
  return tryAll(others, whole.withEdits(files), around) ? trial : undefined;
}

/** Where some edits lie, and the code that they can change. */
interface Reach {
  readonly edits: readonly Edit[];
  readonly modules: readonly Module[];
  readonly parts: readonly Seed[];
  readonly focus?: Focus;
  /** The edited parts and the failing ones, without what reads them. */
  readonly partsAlone?: Focus;
}

function reachOf({ edits, cause }: Question, { head, baseline }: VerifyContext): Reach | undefined {
  const parts = edits && partsEdited(edits, head);
  if (!parts) return undefined;
  const failing = cause.map(({ cell }) => ({
    directory: cell.instance.module.directory,
    address: cell.source.address,
  }));
  const seeds = [...failing, ...parts];
  // An input or an output has no value until it is read. Against a base, the code of a local counts where a loop reads it.
  const needsReaders = baseline ? /^(var|output|module|local)\./ : /^(var|output|module)\./;
  return {
    edits,
    modules: distinct(parts.flatMap(({ directory }) => head.loader.module(directory) ?? [])),
    parts,
    focus: focusOn(seeds, head),
    partsAlone: parts.some(({ address }) => needsReaders.test(address))
      ? undefined
      : focusOn(seeds, head, { alone: true }),
  };
}

/** Undefined unless the edited parts keep their values, as in most deployments that plan. Then so does what reads them. */
function tryPartsAlone(own: Target, after: Revision, context: VerifyContext, reach: Reach): TriedTarget | undefined {
  const { parts, partsAlone } = reach;
  if (!partsAlone) return undefined;
  if (!own.deployment) {
    // A pass with types gets no value from a module behind a call whose keys it lacks. The call is still checked.
    const directories = parts.map(({ directory }) => directory);
    return mayUse(context.head, own, directories, false) ? undefined : tryTarget(own, after, context, partsAlone);
  }
  const tried = tryTarget(own, after, context, partsAlone);
  return tried && giveSameValues(parts, tried.unfixed.run, tried.fixed.run) ? tried : undefined;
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
  const fixed = outcomeIn(focus, after, target, base, budget);
  // A pass with types has no instances to compare, so one that finds nothing before or after needs no counterpart.
  const staysClean =
    !baseline && !own.deployment && wasClean(own) && fixed.diagnostics.length === 0 && !fixed.run.log.fails;
  return { target, base, unfixed: staysClean ? fixed : outcomeIn(focus, head, own, base, budget), fixed };
}

/** The targets that may read these files, and those of the cause. */
export function targetsReached(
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
    inputFilesOf(deployment).some((path) => paths.has(path) || paths.has(loader.realPath(path)));
  return head
    .targetsIn(head.directories.filter((directory) => candidates.has(directory)))
    .filter(
      (target) =>
        keys.has(target.key) ||
        readsEditedValues(target) ||
        (above.has(target.module.directory) && (!target.deployment || mayUse(head, target, edited, rekeys))),
    );
}

export function editsOf(files: ReadonlyMap<string, string>, head: Revision): Edit[] {
  return [...files.keys()]
    .sort()
    .flatMap((path) => editsBetween(path, head.loader.tree.read(path) ?? "", files.get(path) ?? ""));
}
