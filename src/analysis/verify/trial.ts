import type { Run } from "../../eval";
import { isConfigFile } from "../../hcl/parser/syntax";
import { varFilesOf } from "../../project/deployment";
import { isDownloaded } from "../../project/packages";
import { editsByPath, type Edit } from "../../report/fix";
import type { Baseline } from "../change/baseline";
import type { TargetDiagnostic } from "../check/diagnostics";
import type { Revision, Target } from "../check/revision";
import { editsBetween, formatted } from "./format";
import { mayUse, outcomeOf, type Outcome } from "./outcomes";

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

/**
 * Evaluates what the files reach, and whatever shares the code that the finding is in: a `moved` block is written for
 * one deployment and applies to all. Undefined when the result does not parse, or is past a limit.
 */
export function tryOut(
  head: Revision,
  files: ReadonlyMap<string, string>,
  { cause, rekeys }: { readonly cause: readonly TargetDiagnostic[]; readonly rekeys: boolean },
  baseline: Baseline | undefined,
): FixTrial | undefined {
  const revision = files.size > 0 ? head.withEdits(files) : head;
  if ([...files.keys()].some((path) => revision.loader.parse(path)?.kind === "failure")) return undefined;
  const paths = new Set([...files.keys(), ...cause.map(({ at }) => at.path)]);
  const targets: TriedTarget[] = [];
  const tryAll = (owns: readonly Target[], before: Revision, after: Revision, base: Baseline | undefined): boolean =>
    owns.every((own) => {
      const target = after.counterpartOf(own);
      if (!target) return false;
      const [unfixed, fixed] = [outcomeOf(before, own, base), outcomeOf(after, target, base)];
      targets.push({ target, base: base?.runFor(own), unfixed, fixed });
      return !unfixed.run.limit && !fixed.run.limit;
    });
  if (!tryAll(targetsReached(head, paths, cause, rekeys), head, revision, baseline)) return undefined;

  // Roots and deployments that this run leaves out deploy the same code.
  const whole = head.whole();
  const others = whole ? targetsReached(whole, paths, [], rekeys).filter((target) => !head.counterpartOf(target)) : [];
  if (whole && others.length > 0 && !tryAll(others, whole, whole.withEdits(files), baseline?.whole())) return undefined;
  return { revision, files, targets };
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
  const readsEditedValues = ({ deployment }: Target): boolean =>
    [...varFilesOf(deployment), ...(deployment?.files ?? [])].some(
      (path) => paths.has(path) || paths.has(loader.realPath(path)),
    );
  return head
    .targetsIn(graph.modules.filter((directory) => candidates.has(directory)))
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
