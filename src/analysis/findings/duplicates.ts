import type { Fix } from "../../report/fix";
import { prose } from "../../base/prose";
import type { Pointer } from "../../rules/support/rule";
import { groupBy, type Group } from "../../base/collections";
import { directoryOf, type Sighting } from "../check/diagnostics";

/** A finding that is to be reported. */
export interface Verdict {
  readonly sightings: Group<Sighting>;
  readonly gates: boolean;
  readonly fix?: Fix;
  /** Places to point at, besides those that the rule named. */
  readonly more: readonly Pointer[];
}

/** Folds a finding into another that has the same cause, so that one mistake is one comment. */
export function withoutEchoes(verdicts: readonly Verdict[]): Verdict[] {
  const placeOf = ({ sightings: [{ at }] }: Verdict): string => `${at.path}:${at.start}`;
  const churning = new Set(verdicts.filter(({ sightings: [{ rule }] }) => rule === "instance-churn").map(placeOf));
  const distinct = verdicts
    .filter((verdict) => verdict.sightings[0].rule !== "unstable-keys" || !churning.has(placeOf(verdict)))
    .filter((verdict) => !followsRealFailure(verdict, verdicts));

  return [...groupBy(distinct, causeOf).values()].map(([first, ...echoes]) => ({
    ...first,
    more: [
      ...first.more,
      ...echoes.map(({ sightings: [{ at, cell }] }) => ({
        at,
        message: prose`${cell.source.address} fails here for the same reason`,
      })),
    ],
  }));
}

/** By its types an argument may fail in further ways, where the real values show that Terraform fails before it gets that far. */
function followsRealFailure({ sightings: [supposed], fix }: Verdict, all: readonly Verdict[]): boolean {
  if (fix || supposed.severity !== "error" || supposed.of.environment) return false;
  const argumentOf = (each: Sighting): string => `${directoryOf(each)} ${each.cell.source.address} ${each.argument}`;
  return all.some(
    ({ sightings: [real] }) =>
      real.severity === "error" && real.of.environment && argumentOf(real) === argumentOf(supposed),
  );
}

function causeOf(verdict: Verdict): unknown {
  const { sightings, gates, fix } = verdict;
  const [first] = sightings;
  const { rule, severity, sharedCause, subject, cell } = first;
  const cause = sharedCause ?? (rule === "missing-key" ? `${cell.source.address} ${subject ?? ""}` : undefined);
  return fix || cause === undefined ? verdict : JSON.stringify([rule, severity, gates, directoryOf(first), cause]);
}
