import type { Finding } from "../report/finding";
import type { Report } from "../report/report";
import { intersection, type Diff, type Span } from "./diff";
import { suggestionFor } from "./suggestion";

export interface Placement {
  readonly span: Span;
  /** The lines that replace the span, if they are the whole fix. */
  readonly suggestion?: readonly string[];
}

/** Where each finding's comment belongs. A finding with no place in the diff has no entry. */
export function placeFindings(
  findings: readonly Finding[],
  sources: Report["sources"],
  diff: Diff,
): Map<Finding, Placement> {
  const placements = new Map<Finding, Placement>();
  const suggested: Span[] = [];
  for (const finding of findings) {
    const suggestion = suggestionFor(finding, sources, diff);
    if (suggestion && !suggested.some((span) => intersection(span, suggestion.span))) {
      suggested.push(suggestion.span);
      placements.set(finding, { span: suggestion.span, suggestion: suggestion.lines });
    } else {
      const span = anchorFor(finding, diff) ?? suggestion?.span;
      if (span) placements.set(finding, { span });
    }
  }
  return placements;
}

/** Data that the change wrote and that brings the fault, or else the faulty lines, or else a place that leads to them. */
function anchorFor({ place, related }: Finding, { hunks, added }: Diff): Span | undefined {
  const causes = related.map((step) => step.place);
  const data = related.filter(({ isCause }) => isCause).map((step) => step.place);
  return (
    firstWithin(data.toReversed(), added) ??
    firstWithin([place], hunks) ??
    firstWithin(causes, added) ??
    firstWithin(causes, hunks)
  );
}

function firstWithin(places: readonly Span[], spans: readonly Span[]): Span | undefined {
  return places.flatMap((place) => spans.flatMap((span) => intersection(place, span) ?? []))[0];
}
