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

  const apply = (findings: readonly Finding[], edits: readonly Edit[]): void => {
    for (const [path, own] of editsByPath(edits)) files.set(path, applyEdits(head.loader.tree.read(path) ?? "", own));
    head = new Revision(head.loader.withTree(overlayTree(tree, new Map(files))), settings, head.graph);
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
    // Against a base, instances are matched across a whole deployment, so no two fixes are known to be independent.
    const together = independentAmong(baseline ? fixes.slice(0, 1) : fixes, head);
    const isIndependent = ({ fix }: Finding): boolean => fix !== undefined && together.has(fix);
    apply(
      fixable.filter(isIndependent),
      [...together].flatMap(({ edits }) => edits),
    );
    for (const finding of fixable.filter((each) => !isIndependent(each))) {
      // One fix can make the next wrong without touching its text, so it is made and verified again in its turn.
      const fix = await currentFix(finding, head, baseline);
      if (isWanted(fix) && !writesUnscreenedText(fix, finding, report)) apply([finding], fix.edits);
    }
  }
}

/** Undefined when the finding is gone, or can no longer be told from another. The next round sees to that. */
async function currentFix(finding: Finding, head: Revision, baseline: Baseline | undefined): Promise<Fix | undefined> {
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
  const [cause, lookalike] = byCause(diagnostics).filter((group) =>
    group.some((each) => couldBeMaskedAs(each.headline, headline)),
  );
  return cause && !lookalike ? (await remedyFor(cause, { head, baseline, budget })).fix : undefined;
}
