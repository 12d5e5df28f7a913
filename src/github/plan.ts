import { UNCHECKED_RULES, type Finding } from "../report/finding";
import type { Report } from "../report/report";
import { closedBody, findingBody, findingDigest, reviewBody, summaryBody, type Review } from "./bodies";
import { standingThreads, summaryComment, type Conversation, type Marked, type Thread } from "./conversation";
import { sameSpan, type Diff, type Span } from "./diff";
import { placeFindings, type Placement } from "./placement";

/** Larger reviews time out at GitHub, and nobody reads them. */
const MAX_COMMENTS = 25;

export interface NewReview {
  readonly body: string;
  readonly comments: readonly { readonly span: Span; readonly body: string }[];
}

export interface ThreadEdit {
  readonly thread: Thread;
  readonly body: string;
  readonly resolve: boolean;
}

export interface SummaryEdit {
  /** Absent when the comment has yet to be created. */
  readonly id?: number;
  readonly body: string;
}

export function commentable({ findings }: Report): Finding[] {
  return findings.filter(({ severity }) => severity !== "notice");
}

/** The comments that the pull request lacks, if any. */
export function planReview(review: Review, diff: Diff, conversation: Conversation): NewReview | undefined {
  const states = statesOf(review, diff, conversation);
  const room = Math.max(0, MAX_COMMENTS - states.filter(({ thread }) => thread).length);
  // A comment cannot be moved, so only a new one can offer a suggestion on lines that have changed.
  const renewed = states.filter(({ thread, placement }) => thread && !thread.span && placement?.suggestion);
  const fresh = states.filter(({ thread, placement }) => !thread && placement).slice(0, room);
  const wanted = [...fresh, ...renewed].flatMap(({ finding, placement }) =>
    placement ? { finding, ...placement } : [],
  );
  if (wanted.length === 0) return undefined;

  const comments = wanted
    .map(({ finding, span, suggestion }) => ({ span, body: findingBody(review, finding, span, suggestion) }))
    // Bottom-up, so that committing a batch of suggestions shifts none that is still to come.
    .sort((a, b) => a.span.path.localeCompare(b.span.path) || b.span.line - a.span.line);
  const findings = wanted.map(({ finding }) => finding);
  return { body: reviewBody(review, findings), comments };
}

/** Brings the unresolved threads up to date. The conversation already holds this run's review, if that was posted. */
export function planThreadEdits(review: Review, diff: Diff, conversation: Conversation): ThreadEdit[] {
  const states = statesOf(review, diff, conversation);
  const blind = review.report.findings.some(({ rule }) => UNCHECKED_RULES.some((id) => id === rule));
  const reported = new Set(commentable(review.report).flatMap(idsOf));
  const unresolved = standingThreads(conversation, review.instance).filter(({ resolved }) => !resolved);

  return unresolved.flatMap((thread) => {
    const state = states.find((candidate) => candidate.thread?.id === thread.id);
    if (state) return refresh(review, thread, state);
    const outcome = reported.has(thread.marker.id ?? "") ? "replaced" : "fixed";
    if (outcome === "fixed" && blind) return [];
    return { thread, body: closedBody(review, thread.marker.id, outcome, thread.body), resolve: thread.canResolve };
  });
}

/** The summary shows in full whatever has no open thread, so nothing is lost when a review cannot be posted. */
export function planSummary(review: Review, conversation: Conversation): SummaryEdit | undefined {
  const existing = summaryComment(conversation, review.instance);
  const hasNews = commentable(review.report).length > 0 || (review.report.addedIgnores ?? []).length > 0;
  if (!existing && !hasNews) return undefined;
  const unresolved = standingThreads(conversation, review.instance).filter(({ resolved }) => !resolved);
  const open = new Set(unresolved.map(({ marker }) => marker.id));
  const commented = review.report.findings.filter((finding) => idsOf(finding).some((id) => open.has(id)));
  const body = summaryBody(review, new Set(commented.map(({ fingerprint }) => fingerprint)));
  return body === existing?.body ? undefined : { id: existing?.id, body };
}

/** An earlier run may have commented on any of the failures that are now one finding. */
const idsOf = ({ fingerprint, aliases = [] }: Finding): string[] => [fingerprint, ...aliases];

interface FindingState {
  readonly finding: Finding;
  readonly thread?: Thread;
  readonly placement?: Placement;
}

/** Each finding with its latest thread and its place, less those whose thread a person resolved. */
function statesOf({ report, instance }: Review, diff: Diff, conversation: Conversation): FindingState[] {
  const latest = new Map(standingThreads(conversation, instance).map((thread) => [thread.marker.id, thread]));
  const threadOf = (finding: Finding): Thread | undefined => {
    const threads = idsOf(finding).flatMap((id) => latest.get(id) ?? []);
    return threads.find(({ resolved }) => !resolved) ?? threads[0];
  };
  const findings = commentable(report).filter((finding) => !threadOf(finding)?.resolved);
  const placements = placeFindings(findings, report.sources, diff);
  return findings.map((finding) => ({
    finding,
    thread: threadOf(finding),
    placement: placements.get(finding),
  }));
}

function refresh(review: Review, thread: Marked<Thread>, { finding, placement }: FindingState): ThreadEdit[] {
  // A suggestion replaces the lines under its comment, so it is right only on the span that it was made for.
  const inPlace = thread.span && placement && sameSpan(thread.span, placement.span);
  const suggestion = inPlace ? placement.suggestion : undefined;
  if (thread.marker.digest === findingDigest(finding, suggestion)) return [];
  return [{ thread, body: findingBody(review, finding, thread.span, suggestion), resolve: false }];
}
