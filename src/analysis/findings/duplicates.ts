import { groupBy, type Group } from "../../base/collections";
import { prose } from "../../base/prose";
import type { Range } from "../../base/range";
import type { Cause } from "../../repair/proposal";
import { SEVERITY_RANK } from "../../report/finding";
import type { Fix } from "../../report/fix";
import type { Pointer, RuleId } from "../../rules/support/rule";
import { directoryOf, type TargetDiagnostic } from "../check/diagnostics";

/** A finding that is to be reported. */
export interface DiagnosticGroup {
  readonly diagnostics: Group<TargetDiagnostic>;
  readonly gates: boolean;
  readonly fix?: Fix;
  /** Where the fix shows the mistake to be. */
  readonly cause?: Cause;
  readonly cures?: (diagnostic: TargetDiagnostic) => boolean;
  /** The other findings that the fix cures, which this one stands for. */
  readonly cured?: readonly TargetDiagnostic[];
  /** Places to point at, besides those that the rule named. */
  readonly more: readonly Pointer[];
}

/** Folds a finding into another that has the same cause, so that one mistake is one comment. */
export function withoutDuplicates(groups: readonly DiagnosticGroup[]): DiagnosticGroup[] {
  const keyOf = (rule: RuleId, { path, start }: Range): string => `${rule} ${path}:${start}`;
  const reported = new Set(groups.map(({ diagnostics: [{ rule, at }] }) => keyOf(rule.id, at)));
  const distinct = groups
    .filter(({ diagnostics: [{ rule, at }] }) => !rule.yieldsTo || !reported.has(keyOf(rule.yieldsTo, at)))
    .filter((group) => !followsRealFailure(group, groups));

  return [...groupBy(withCuredFolded(distinct), causeOf).values()].map(([first, ...duplicates]) => ({
    ...first,
    more: [
      ...first.more,
      ...duplicates.map(({ diagnostics: [{ at, cell }] }) => ({
        at,
        message: prose`${cell.source.address} fails here for the same reason`,
      })),
    ],
  }));
}

export function isCuredBy({ cures }: DiagnosticGroup, diagnostics: readonly TargetDiagnostic[]): boolean {
  return diagnostics.every((each) => each.severity !== "notice" && !each.rule.reportsDestruction && cures?.(each));
}

/** The failures that one edit cures are one finding. A later fix is searched for only if no earlier one cures its failure. */
function withCuredFolded(groups: readonly DiagnosticGroup[]): DiagnosticGroup[] {
  const folded = new Map<DiagnosticGroup, DiagnosticGroup[]>(groups.map((group) => [group, []]));
  for (const group of groups.filter(({ cures }) => cures).toReversed()) {
    const own = folded.get(group);
    if (!own) continue;
    const rank = SEVERITY_RANK[group.diagnostics[0].severity];
    for (const [other, its] of folded) {
      if (other === group || SEVERITY_RANK[other.diagnostics[0].severity] > rank) continue;
      if (![other, ...its].every(({ diagnostics }) => isCuredBy(group, diagnostics))) continue;
      own.push(other, ...its);
      folded.delete(other);
    }
  }
  return [...folded].map(([group, cured]) => ({
    ...group,
    gates: [group, ...cured].some(
      ({ gates, diagnostics }) => gates && diagnostics[0].severity === group.diagnostics[0].severity,
    ),
    cured: cured.map(({ diagnostics: [first] }) => first),
  }));
}

/** An error that types alone show adds nothing where a deployment's values already fail in the same argument. */
function followsRealFailure({ diagnostics: [typed], fix }: DiagnosticGroup, all: readonly DiagnosticGroup[]): boolean {
  if (fix || typed.severity !== "error" || typed.of.deployment) return false;
  const argumentOf = (each: TargetDiagnostic): string =>
    `${directoryOf(each)} ${each.cell.source.address} ${each.argument}`;
  return all.some(
    ({ diagnostics: [real] }) =>
      real.severity === "error" && real.of.deployment && argumentOf(real) === argumentOf(typed),
  );
}

function causeOf(group: DiagnosticGroup): unknown {
  const { diagnostics, gates, fix } = group;
  const [first] = diagnostics;
  const { rule, severity, sharedCause } = first;
  if (fix || sharedCause === undefined) return group;
  return JSON.stringify([rule.id, severity, gates, directoryOf(first), sharedCause]);
}
