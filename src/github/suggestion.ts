import { isDeepStrictEqual } from "node:util";
import { fitsInFence } from "../output/markdown/text";
import type { Finding } from "../report/finding";
import { applyEdits, editsByPath, type Edit } from "../report/fix";
import type { Report } from "../report/report";
import { intersection, type Diff, type Span } from "./diff";

/** A whole fix, as lines that replace the span. */
export interface Suggestion {
  readonly span: Span;
  readonly lines: readonly string[];
}

/** A file before and after a fix, with how many lines the two share at each end. The shared ends can overlap. */
interface Rewrite {
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly sharedTop: number;
  readonly sharedBottom: number;
}

export function suggestionFor({ fix, place }: Finding, sources: Report["sources"], diff: Diff): Suggestion | undefined {
  if (!fix || fix.diffOnly || fix.destroys.length > 0) return undefined;
  const suggest = (edits: readonly Edit[]): Suggestion | undefined => suggestionOf(edits, place, sources, diff);
  return suggest(fix.edits) ?? (fix.alternativeEdits && suggest(fix.alternativeEdits));
}

function suggestionOf(
  edits: readonly Edit[],
  place: Span,
  sources: Report["sources"],
  diff: Diff,
): Suggestion | undefined {
  const [path, ...otherPaths] = editsByPath(edits).keys();
  const source = path === undefined ? undefined : sources.get(path);
  if (source === undefined || otherPaths.length > 0) return undefined;

  const rewrite = rewriteOf(linesOf(source), linesOf(applyEdits(source, edits)));
  const suggestions = diff.stretches
    .filter((stretch) => stretch.path === path)
    .flatMap((stretch) => suggestionIn(stretch, rewrite, place) ?? [])
    // Secrets are masked in the sources, and a suggestion that repeated such a line would commit the mask.
    .filter(({ span }) => isDeepStrictEqual(diff.linesAt(span), rewrite.before.slice(span.line - 1, span.endLine)));
  return suggestions.find(({ span }) => intersection(span, place)) ?? suggestions[0];
}

function suggestionIn(stretch: Span, rewrite: Rewrite, fault: Span): Suggestion | undefined {
  const latestStart = rewrite.sharedTop + 1;
  const earliestEnd = rewrite.before.length - rewrite.sharedBottom;
  if (latestStart < stretch.line || earliestEnd > stretch.endLine) return undefined;

  // An insertion changes no line, so it repeats a neighbour.
  const changedEnd = Math.max(earliestEnd, stretch.line);
  const faulty = intersection(fault, stretch);
  const line = Math.min(latestStart, changedEnd, faulty?.line ?? Infinity);
  const lastNeeded = Math.max(changedEnd, faulty?.endLine ?? 0);
  // Blocks that go in after a block end as it does. Without that brace the suggestion would look cut off.
  const closes = lastNeeded < Math.min(rewrite.sharedTop, stretch.endLine) && rewrite.before[lastNeeded] === "}";
  const endLine = closes && changedEnd === lastNeeded ? lastNeeded + 1 : lastNeeded;

  // GitHub does not reliably commit a blank suggestion, so a deletion repeats a neighbour too.
  for (let margin = 0; margin <= stretch.endLine - stretch.line; margin += 1) {
    const span = intersection(stretch, { ...stretch, line: line - margin, endLine: endLine + margin }) ?? stretch;
    const lines = replacement(span, rewrite);
    if (lines.some((text) => text.trim() !== "")) return survivesMarkdown(lines) ? { span, lines } : undefined;
  }
  return undefined;
}

function replacement({ line, endLine }: Span, { before, after }: Rewrite): string[] {
  return after.slice(line - 1, Math.max(0, endLine + after.length - before.length));
}

/** Markdown reads a lone carriage return as a line break. */
function survivesMarkdown(lines: readonly string[]): boolean {
  return fitsInFence(lines) && !lines.some((line) => line.includes("\r"));
}

function rewriteOf(before: readonly string[], after: readonly string[]): Rewrite {
  const sharedTop = sharedLines(before, after);
  return { before, after, sharedTop, sharedBottom: sharedLines(before.toReversed(), after.toReversed()) };
}

function sharedLines(a: readonly string[], b: readonly string[]): number {
  const firstDifference = a.findIndex((line, index) => line !== b[index]);
  return firstDifference === -1 ? a.length : firstDifference;
}

function linesOf(text: string): string[] {
  return text.replace(/^\uFEFF|\r?\n$/g, "").split(/\r?\n/);
}
