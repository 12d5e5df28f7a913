import { setTimeout as sleep } from "node:timers/promises";
import { prose, type Prose } from "../base/prose";
import type { Review } from "./bodies";
import type { Conversation } from "./conversation";
import { diffOf, type Diff } from "./diff";
import { isRefusal, isServerError, messageOf } from "./failures";
import { commentable, planReview, planSummary, planThreadEdits, type NewReview } from "./plan";
import type { PullRequest } from "./pull-request";

/** A review that timed out can still be appearing. */
const SETTLING_MS = 10_000;

/** Brings the pull request's comments up to date. It never throws: it returns what went wrong, if anything did. */
export async function publish(pull: PullRequest, review: Review, baseBranch: string): Promise<Prose | undefined> {
  let locked = false;
  try {
    const [{ diff, trouble }, conversation] = await Promise.all([readDiff(pull, review), pull.conversation()]);
    if (isUpToDate(review, diff, conversation)) return trouble;
    // Checked last, since the list of files describes whatever the head and the base are now.
    const state = await pull.state();
    if (!state.open || state.head !== review.head || state.baseBranch !== baseBranch) {
      return prose`tfloop did not comment, because the pull request was closed, or has a newer commit or another base.`;
    }
    // Some tokens may write in a locked conversation, so it is tried all the same.
    locked = state.locked;
    return (await converse(pull, review, diff, conversation)) ?? trouble;
  } catch (error) {
    return whyNotPosted(error, locked);
  }
}

function isUpToDate(review: Review, diff: Diff, conversation: Conversation): boolean {
  return (
    !planReview(review, diff, conversation) &&
    !planSummary(review, conversation) &&
    planThreadEdits(review, diff, conversation).length === 0
  );
}

function whyNotPosted(error: unknown, locked: boolean): Prose {
  if (!isRefusal(error)) {
    return prose`tfloop could not finish commenting, and will try again on the next run: ${messageOf(error)}`;
  }
  const cause =
    locked || /\blocked\b/.test(messageOf(error))
      ? prose`the conversation is locked.`
      : prose`its token lacks ${"pull-requests: write"}. Tokens are read-only for forks, and for Dependabot unless the workflow sets ${"permissions"}.`;
  return prose`tfloop could not comment, because ${cause} The findings are in the annotations and the job summary.`;
}

/** GitHub gives up on a very large diff. No line can then take a comment, but the summary can still be posted. */
async function readDiff(pull: PullRequest, { report }: Review): Promise<{ diff: Diff; trouble?: Prose }> {
  try {
    return { diff: diffOf(commentable(report).length > 0 ? await pull.files() : []) };
  } catch (error) {
    const trouble = prose`GitHub answered the request for the changed files with ${messageOf(error)}. Any finding that got no comment is in the summary comment.`;
    return { diff: diffOf([]), trouble };
  }
}

async function converse(
  pull: PullRequest,
  review: Review,
  diff: Diff,
  before: Conversation,
): Promise<Prose | undefined> {
  const newReview = planReview(review, diff, before);
  const trouble = newReview && (await tryReview(pull, review.head, newReview));
  const conversation = newReview ? await pull.conversation() : before;
  const summary = planSummary(review, conversation);
  if (summary) await pull.writeSummary(summary);
  for (const edit of planThreadEdits(review, diff, conversation)) await pull.editThread(edit);
  return trouble;
}

async function tryReview(pull: PullRequest, head: string, review: NewReview): Promise<Prose | undefined> {
  try {
    await pull.createReview(head, review);
    return undefined;
  } catch (error) {
    if (isRefusal(error)) throw error;
    if (isServerError(error)) await sleep(SETTLING_MS);
    return prose`GitHub answered the review with ${messageOf(error)}. Any finding that got no comment is in the summary comment.`;
  }
}
