import { groupBy, reachable, type Group } from "../../base/collections";
import { compareStrings } from "../../values/order";
import { mostTellingFirst, type TargetDiagnostic } from "./diagnostics";

type Cause = Group<TargetDiagnostic>;

/**
 * Makes one cause of those that are parts of one thing. It comes after ignore comments, so that a comment on one part
 * leaves the others reported.
 */
export function withPartsJoined(causes: readonly Cause[]): Cause[] {
  const linksOf = (cause: Cause): string[] =>
    cause.every(({ part }) => part) ? cause.flatMap(({ part }) => part?.links ?? []) : [];
  const unvisited = groupBy(
    causes.flatMap((cause) => linksOf(cause).map((link) => ({ link, cause }))),
    ({ link }) => link,
  );
  const neighboursOf = (cause: Cause): Cause[] =>
    linksOf(cause).flatMap((link) => {
      const linked = unvisited.get(link) ?? [];
      unvisited.delete(link);
      return linked.map((each) => each.cause);
    });
  const taken = new Set<Cause>();
  return causes.flatMap((cause): Cause[] => {
    if (taken.has(cause)) return [];
    const whole = [...reachable([cause], neighboursOf)];
    whole.forEach((each) => taken.add(each));
    return [whole.length > 1 ? joined(whole.flat()) : cause].filter((each) => each !== undefined);
  });
}

/** One diagnostic for each target, at its first part. */
function joined(diagnostics: readonly TargetDiagnostic[]): Cause | undefined {
  const ordered = diagnostics.toSorted((a, b) => compareStrings(a.at.path, b.at.path) || a.at.start - b.at.start);
  const wholes = [...groupBy(ordered, ({ of }) => of.key).values()].map(([first, ...others]): TargetDiagnostic => {
    const wording = others.length > 0 && first.part?.together(others.flatMap(({ part }) => part ?? []));
    // The configuration may have set the severities.
    const [worst = first] = mostTellingFirst([first, ...others]);
    return { ...first, ...wording, severity: worst.severity, parts: ordered };
  });
  const [first, ...others] = mostTellingFirst(wholes);
  return first && [first, ...others];
}
