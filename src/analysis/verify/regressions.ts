import type { Address } from "../../addresses/address";
import { groupBy, reachable, type Group } from "../../base/collections";
import { placeOf } from "../../base/range";
import type { Cell, ExpandedBlock, Fault, Run } from "../../eval";
import { holdsState } from "../../plan/change";
import { importsOf } from "../../plan/moves";
import type { Proposal } from "../../repair/proposal";
import { SEVERITY_RANK } from "../../report/finding";
import { isWhollyKnown, membersOf } from "../../values/value";
import { byCause, directoryOf, siteOf, type TargetDiagnostic } from "../check/diagnostics";
import type { Revision } from "../check/revision";
import type { FixTrial, TriedTarget } from "./trial";

const identityOf = (diagnostic: TargetDiagnostic): string => `${directoryOf(diagnostic)} ${siteOf(diagnostic)}`;

/** Another fault in the same argument may share the finding's identity, so there must be one fewer. */
export function removesFinding({ targets }: FixTrial, cause: Group<TargetDiagnostic>): boolean {
  const identities = new Set(cause.map(identityOf));
  const countIn = (side: "unfixed" | "fixed"): number =>
    byCause(targets.flatMap((each) => each[side].diagnostics).filter((each) => identities.has(identityOf(each))))
      .length;
  return countIn("fixed") < countIn("unfixed");
}

/** The diagnostics that a trial's targets had, and no longer have. */
export function curedBy({ targets }: FixTrial): TargetDiagnostic[] {
  return targets.flatMap(({ unfixed, fixed }) => {
    const left = new Set(fixed.diagnostics.map(identityOf));
    return unfixed.diagnostics.filter((each) => each.severity !== "notice" && !left.has(identityOf(each)));
  });
}

export const identityInTarget = (diagnostic: TargetDiagnostic): string =>
  `${diagnostic.of.key} ${identityOf(diagnostic)}`;

/** The errors and warnings that the fault was hiding. Undefined when the fix itself causes an error. */
export function uncoveredBy(trial: FixTrial, head: Revision): TargetDiagnostic[] | undefined {
  const placed = (diagnostic: TargetDiagnostic): string =>
    `${diagnostic.severity} ${diagnostic.cell.instance.address.withoutKeys.prefix} ${identityOf(diagnostic)}`;
  const appeared: TargetDiagnostic[] = [];
  for (const { unfixed, fixed } of trial.targets) {
    const known = new Set(unfixed.diagnostics.map(placed));
    const fresh = fixed.diagnostics.filter((each) => each.severity !== "notice" && !known.has(placed(each)));
    const isCaused = (each: TargetDiagnostic): boolean =>
      (each.severity === "error" || each.rule.vetoesFixes === true) &&
      (liesInNewText(each, trial, head) || !wasBehindFailure(each.cell, unfixed.run));
    if (fresh.some(isCaused)) return undefined;
    appeared.push(...fresh);
  }
  const reported = trial.targets.flatMap(({ unfixed }) => unfixed.diagnostics);
  const wasReported = (each: TargetDiagnostic): boolean =>
    reported.some(
      (old) => identityOf(old) === identityOf(each) && SEVERITY_RANK[old.severity] >= SEVERITY_RANK[each.severity],
    );
  return byCause(appeared.filter((each) => !wasReported(each))).map(([first]) => first);
}

/** Regressions that no rule reports: code outside any loop that now fails, and a fault that is only out of our sight. */
export function hasRegressions(
  { unfixed: { run: before }, fixed: { run: after } }: TriedTarget,
  { effect }: Proposal,
): boolean {
  const isNew = ({ scope: { cell }, latent }: Fault): boolean =>
    !latent && after.covers(cell.instance, cell.source.address) && !wasBehindFailure(cell, before);
  if (after.log.faults.some(isNew)) return true;
  if (after.pass !== "values") return false;
  return (
    (before.log.fails && hidesKeys(before, after)) ||
    (!effect && dropsInstances(before, after)) ||
    strandsImport(before, after)
  );
}

function liesInNewText({ at }: TargetDiagnostic, { files }: FixTrial, head: Revision): boolean {
  const text = files.get(at.path);
  if (text === undefined) return false;
  const squeezed = (line: string): string => line.replace(/\s+/g, "");
  const oldLines = new Set((head.loader.tree.read(at.path) ?? "").split("\n").map(squeezed));
  const { line, endLine } = placeOf(at, text);
  return text
    .split("\n")
    .slice(line - 1, endLine)
    .some((each) => !oldLines.has(squeezed(each)));
}

/** True when, before the fix, this code failed, read something that did, or was not reached. */
function wasBehindFailure({ instance: module, source }: Cell, run: Run): boolean {
  const exact = run.modules.filter(({ address }) => address === module.address);
  // The fix may have given a module call other keys.
  const modules =
    exact.length > 0 ? exact : run.modules.filter(({ address }) => address.withoutKeys === module.address.withoutKeys);
  if (modules.length === 0) return true;
  const reached = reachable(
    modules.flatMap(({ cells }) => [...cells.values()]).filter((cell) => cell.source.address === source.address),
    ({ reads }) => reads,
  );
  return [...reached].some(({ failed }) => failed) || run.log.faults.some(({ scope }) => reached.has(scope.cell));
}

function blockPairs(before: Run, after: Run): [Group<ExpandedBlock>, readonly ExpandedBlock[]][] {
  const byAddress = ({ blocks }: Run): Map<Address, Group<ExpandedBlock>> =>
    groupBy(blocks.filter(holdsState), (block) => block.address.withoutKeys);
  const now = byAddress(after);
  return [...byAddress(before)].map(([address, blocks]) => [blocks, now.get(address) ?? []]);
}

function hidesKeys(before: Run, after: Run): boolean {
  const isInSight = ({ expansion, collection }: ExpandedBlock): boolean =>
    expansion.outcome === "expanded" || (collection !== undefined && isWhollyKnown(collection));
  return blockPairs(before, after).some(
    ([olds, news]) => olds.every(isInSight) && news.some(({ expansion }) => expansion.outcome === "undecided"),
  );
}

function dropsInstances(before: Run, after: Run): boolean {
  // A collection that Terraform refuses still shows that there were meant to be some.
  const meant = ({ instances, collection, expansion }: ExpandedBlock): number =>
    expansion.outcome === "fails" && collection ? Math.min(1, membersOf(collection).length) : instances.length;
  const total = (blocks: readonly ExpandedBlock[]): number => blocks.reduce((sum, block) => sum + meant(block), 0);
  return blockPairs(before, after).some(
    ([olds, news]) => news.every(({ expansion }) => expansion.outcome === "expanded") && total(news) < total(olds),
  );
}

/** Terraform rejects an `import` block whose target is not declared. */
function strandsImport(before: Run, after: Run): boolean {
  const declares = ({ blocks }: Run, target: Address): boolean =>
    blocks.some(({ instances }) => instances.some(({ address }) => address === target));
  return importsOf(after).some((target) => declares(before, target) && !declares(after, target));
}
