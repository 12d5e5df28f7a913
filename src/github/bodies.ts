import type { Prose } from "../base/prose";
import { findingBlocks, findingTitle } from "../output/markdown/finding";
import { reportMarkdown, tally } from "../output/markdown/report";
import { blocksWithin, folded, joinBlocks } from "../output/markdown/text";
import { nameText } from "../report/deployment-name";
import type { Finding } from "../report/finding";
import type { FailOn, Report } from "../report/report";
import { intersection, type Span } from "./diff";
import { digestOf, withMarker, withoutMarker } from "./marker";

/** GitHub rejects a body past 65,536 characters. The rest is for the marker, and the note that closes a thread. */
const MAX_BYTES = 60_000;

/** What one run has to say about one commit. */
export interface Review {
  readonly report: Report;
  readonly head: string;
  readonly filesUrl: string;
  readonly failOn: FailOn;
  readonly instance: string;
  readonly scope: readonly string[];
  readonly notes?: readonly Prose[];
}

export function findingBody(review: Review, finding: Finding, span?: Span, suggestion?: readonly string[]): string {
  const onFault = span !== undefined && intersection(span, finding.place) !== undefined;
  const view = { sources: review.report.sources, filesUrl: review.filesUrl, onFault, suggestion };
  const blocks = [`**${findingTitle(finding)}**`, ...findingBlocks(finding, view)];
  const digest = findingDigest(finding, suggestion);
  return withMarker(
    { instance: review.instance, kind: "finding", id: finding.fingerprint, state: "open", digest },
    joinBlocks(blocksWithin(blocks, MAX_BYTES)),
  );
}

/** Leaves out every position, so that a push which only moves lines edits no comment. */
export function findingDigest(finding: Finding, suggestion?: readonly string[]): string {
  const { severity, headline, detail, hint, gates, deployments, related, fix } = finding;
  const chain = related.map(({ message }) => message);
  const repair = fix && { ...fix, edits: fix.edits.map(({ path, text }) => [path, text]), alternativeEdits: undefined };
  return digestOf([severity, headline, detail, hint, gates, deployments.map(nameText), chain, repair, suggestion]);
}

/** Keeps the old text for whoever reads the replies, with nothing left to commit. */
export function closedBody(review: Review, id: string | undefined, state: "fixed" | "replaced", body: string): string {
  const gone = review.report.addedIgnores?.length ? "Fixed or ignored" : "Fixed";
  const news = state === "fixed" ? `**${gone}** as of ${review.head}.` : "**Replaced** by a newer comment.";
  const old = withoutMarker(body).replace(/^(`{3,})suggestion\b/gm, "$1hcl");
  return withMarker(
    { instance: review.instance, kind: "finding", id, state },
    joinBlocks([news, folded("What tfloop reported", [old])]),
  );
}

export function reviewBody({ instance }: Review, findings: readonly Finding[]): string {
  return withMarker({ instance, kind: "review" }, `tfloop found ${tally(findings)} in this change.`);
}

export function summaryBody(review: Review, commented: ReadonlySet<string>): string {
  const { report, filesUrl, failOn, scope, notes, instance } = review;
  const text = reportMarkdown(report, { filesUrl, failOn, scope, notes, commented, maxBytes: MAX_BYTES });
  return withMarker({ instance, kind: "summary" }, text.trimEnd());
}
