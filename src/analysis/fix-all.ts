import { only } from "../base/collections";
import { lineBreaksIn, placeOf } from "../base/range";
import type { Change, FileTree } from "../files/file-tree";
import { overlayTree } from "../files/overlay-tree";
import { Loader } from "../project/loader";
import type { Finding } from "../report/finding";
import { applyEdits, editsByPath, type Edit, type Fix } from "../report/fix";
import type { Report } from "../report/report";
import { analyzeLoaded } from "./analyze";
import { Baseline } from "./change/baseline";
import { byCause } from "./check/diagnostics";
import { Revision } from "./check/revision";
import type { Settings } from "./check/settings";
import { couldBeMaskedAs, writesUnscreenedText } from "./secrets/remade-fixes";
import { SearchBudget } from "./verify/budget";
import { focusOn } from "./verify/focus";
import { independentAmong } from "./verify/independence";
import { outcomeIn, outcomeOf } from "./verify/outcomes";
import { targetsReached } from "./verify/trial";
import { remedyFor } from "./verify/verify";

export interface FixOptions {
  readonly unsafe: boolean;
  readonly change?: Change;
}

export interface Fixed {
  /** The new text of each file that changed. */
  readonly files: ReadonlyMap<string, string>;
  readonly applied: readonly Finding[];
  /** What is left. */
  readonly report: Report;
}

/** A round takes every fix that is in sight, so only fixes that undo each other need more. */
const MAX_ROUNDS = 20;

/** Applies fixes in memory until none is left, so that a second run changes nothing. */
export async function fixAll(tree: FileTree, settings: Settings, { unsafe, change }: FixOptions): Promise<Fixed> {
  const isWanted = (fix: Fix | undefined): fix is Fix =>
    fix?.destroys.length === 0 && (unsafe || fix.safety === "safe");
  const files = new Map<string, string>();
  const applied: Finding[] = [];
  let head = new Revision(new Loader(tree), settings);
  const baseline = change && new Baseline(head, change);

  /** Where each finding that waits for its turn now fails. */
  const lines = new Map<Finding, number>();

  const apply = (findings: readonly Finding[], edits: readonly Edit[]): void => {
    const { loader, graph } = head;
    const byPath = editsByPath(edits);
    for (const [path, own] of byPath) {
      const text = loader.tree.read(path) ?? "";
      files.set(path, applyEdits(text, own));
      for (const [finding, line] of lines)
        if ((finding.failure ?? finding).place.path === path) lines.set(finding, lineAfter(own, line, text));
    }
    const edited = new Set([...byPath.keys()].map(loader.realPath));
    head = new Revision(loader.withTree(overlayTree(tree, new Map(files)), edited), settings, graph);
    applied.push(...findings);
  };

  for (let round = 0; ; round++) {
    const report = await analyzeLoaded(
      head.loader,
      settings,
      change && { ...change, paths: [...change.paths, ...files.keys()] },
    );
    const fixable = report.findings.filter(({ fix }) => isWanted(fix));
    if (fixable.length === 0 || round === MAX_ROUNDS) return { files, applied, report };
    const fixes = fixable.flatMap(({ fix }) => fix ?? []);
    // Against a base, instances are matched across a whole deployment, so a fix that may change them goes by itself.
    const candidates = baseline ? fixes.filter(({ safety }) => safety === "safe") : fixes;
    const together = independentAmong(candidates.length > 0 ? candidates : fixes.slice(0, 1), head);
    const isIndependent = ({ fix }: Finding): boolean => fix !== undefined && together.has(fix);
    for (const finding of fixable)
      if (!isIndependent(finding)) lines.set(finding, (finding.failure ?? finding).place.line);
    apply(
      fixable.filter(isIndependent),
      [...together].flatMap(({ edits }) => edits),
    );
    for (const [finding, line] of lines) {
      lines.delete(finding);
      // One fix can make the next wrong without touching its text, so it is made and verified again in its turn.
      const fix = await currentFix(finding, line, head, baseline);
      if (isWanted(fix) && !writesUnscreenedText(fix, finding, report)) apply([finding], fix.edits);
    }
  }
}

/** The number that a line of the text has once the edits are made. */
function lineAfter(edits: readonly Edit[], line: number, text: string): number {
  const lineStart = text.split("\n", line - 1).reduce((offset, { length }) => offset + length + 1, 0);
  return edits
    .filter(({ end }) => end <= lineStart)
    .reduce((moved, edit) => moved + lineBreaksIn(edit.text) - lineBreaksIn(text.slice(edit.start, edit.end)), line);
}

/** Undefined when the finding is gone, or can no longer be told from another. The next round sees to that. */
async function currentFix(
  finding: Finding,
  line: number,
  head: Revision,
  baseline: Baseline | undefined,
): Promise<Fix | undefined> {
  const { rule, address } = finding;
  const { place, headline } = finding.failure ?? finding;
  const budget = new SearchBudget();
  const failing = head.graph.modules
    .filter((directory) => head.loader.configFiles(directory).includes(place.path))
    .map((directory) => ({ directory, address }));
  // A comparison with the base takes in the whole deployment.
  const focus = baseline || failing.length === 0 ? undefined : focusOn(failing, head);
  const diagnostics = targetsReached(head, new Set([place.path]), [], false)
    // A pass with types reports only on its own module.
    .filter(({ deployment, module }) => deployment ?? module.files.includes(place.path))
    .flatMap(
      (target) =>
        (focus ? outcomeIn(focus, head, target, undefined, budget) : outcomeOf(head, target, baseline)).diagnostics,
    )
    .filter((each) => each.rule.id === rule && each.at.path === place.path && each.cell.source.address === address);
  const alike = byCause(diagnostics).filter((group) => group.some((each) => couldBeMaskedAs(each.headline, headline)));
  const text = head.loader.tree.read(place.path) ?? "";
  const cause = only(alike) ?? only(alike.filter(([{ at }]) => placeOf(at, text).line === line));
  return cause && (await remedyFor(cause, { head, baseline, budget })).fix;
}
