import type { Run } from "../../eval/graph/run";
import { editsByPath, type Edit } from "../../report/fix";
import { isConfigFile } from "../../project/assemble";
import { isDownloaded } from "../../project/downloaded";
import type { Baseline } from "../change/baseline";
import { mayUse, outcomeOf, type Outcome } from "./outcomes";
import type { Revision, Subject } from "../check/revision";
import type { Sighting } from "../check/diagnostics";
import { editsBetween, tidied } from "./format";

/** Some edits, applied in memory, with everything that they reach evaluated again. */
export interface Trial {
  readonly revision: Revision;
  /** The new text of each file that differs from the head. */
  readonly files: ReadonlyMap<string, string>;
  readonly subjects: readonly TriedSubject[];
}

export interface TriedSubject {
  readonly subject: Subject;
  readonly base?: Run;
  readonly unfixed: Outcome;
  readonly fixed: Outcome;
}

export function isEditable(path: string): boolean {
  return !path.endsWith(".json") && !path.startsWith("../") && !isDownloaded(path);
}

/** The files with these edits made. Undefined when one is not ours to edit, or two edits overlap. */
export function editedFiles({ workspace }: Revision, edits: readonly Edit[]): Map<string, string> | undefined {
  const files = new Map<string, string>();
  for (const [path, own] of editsByPath(edits)) {
    const [original, parsed] = [workspace.tree.read(path), workspace.parse(path)];
    if (original === undefined || !parsed || "kind" in parsed || !isEditable(path) || overlap(own)) return undefined;
    files.set(path, tidied(original, own, parsed.blocks));
  }
  return files;
}

function overlap(edits: readonly Edit[]): boolean {
  const ordered = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  return ordered.some(({ start }, position) => start < (ordered[position - 1]?.end ?? 0));
}

/**
 * Evaluates what the files reach, and whatever shares the code that the finding is in: a `moved` block is written for
 * one environment and applies to all. Undefined when the result does not parse, or is past a limit.
 */
export function tryOut(
  head: Revision,
  files: ReadonlyMap<string, string>,
  { cause, rekeys }: { readonly cause: readonly Sighting[]; readonly rekeys: boolean },
  baseline: Baseline | undefined,
): Trial | undefined {
  const revision = files.size > 0 ? head.withEdits(files) : head;
  if ([...files.keys()].some((path) => "kind" in (revision.workspace.parse(path) ?? {}))) return undefined;
  const paths = new Set([...files.keys(), ...cause.map(({ at }) => at.path)]);
  const subjects: TriedSubject[] = [];
  const tryAll = (owns: readonly Subject[], before: Revision, after: Revision, base: Baseline | undefined): boolean =>
    owns.every((own) => {
      const subject = after.counterpartOf(own);
      if (!subject) return false;
      const [unfixed, fixed] = [outcomeOf(before, own, base), outcomeOf(after, subject, base)];
      subjects.push({ subject, base: base?.runFor(own), unfixed, fixed });
      return !unfixed.run.limit && !fixed.run.limit;
    });
  if (!tryAll(subjectsReached(head, paths, cause, rekeys), head, revision, baseline)) return undefined;

  // Roots and environments that this run leaves out deploy the same code.
  const whole = head.whole();
  const others = whole
    ? subjectsReached(whole, paths, [], rekeys).filter((subject) => !head.counterpartOf(subject))
    : [];
  if (whole && others.length > 0 && !tryAll(others, whole, whole.withEdits(files), baseline?.whole())) return undefined;
  return { revision, files, subjects };
}

function subjectsReached(
  head: Revision,
  paths: ReadonlySet<string>,
  cause: readonly Sighting[],
  rekeys: boolean,
): Subject[] {
  const { outline, workspace } = head;
  const keys = new Set(cause.map(({ of }) => of.key));
  const edited = outline.modules.filter((directory) =>
    workspace.configFiles(directory).some((path) => paths.has(path)),
  );
  const above = outline.leadingTo(edited);
  const editsValues = [...paths].some((path) => !isConfigFile(path));
  const candidates = new Set([
    ...(editsValues ? outline.modules : above),
    ...cause.map(({ of }) => of.module.directory),
  ]);
  const readsEditedValues = ({ environment }: Subject): boolean =>
    environment?.varFiles.some((path) => paths.has(path) || paths.has(workspace.realPath(path))) ?? false;
  return head
    .subjectsIn(outline.modules.filter((directory) => candidates.has(directory)))
    .filter(
      (subject) =>
        keys.has(subject.key) ||
        readsEditedValues(subject) ||
        (above.has(subject.module.directory) && mayUse(subject, edited, rekeys)),
    );
}

export function editsOf(files: ReadonlyMap<string, string>, head: Revision): Edit[] {
  return [...files.keys()]
    .sort()
    .flatMap((path) => editsBetween(path, head.workspace.tree.read(path) ?? "", files.get(path) ?? ""));
}
