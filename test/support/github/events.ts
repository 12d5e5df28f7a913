import type { Origin } from "./origin";

export type EventName =
  "pull_request" | "pull_request_target" | "merge_group" | "workflow_dispatch" | "push" | "schedule";

/** An event's payload, and the commit that `actions/checkout` gives by default. Audits run on the head branch. */
export function eventOn(origin: Origin, name: EventName, recordedBase: string) {
  const pull_request = { number: 1, head: { sha: origin.head }, base: { ref: origin.baseBranch, sha: recordedBase } };
  if (name === "pull_request") {
    // With its base branch gone, a pull request is closed, and a run that is repeated has no new test merge.
    return { payload: { pull_request }, sha: origin.has(origin.baseBranch) ? origin.testMerge() : origin.head };
  }
  if (name === "pull_request_target") return { payload: { pull_request }, sha: origin.sha(origin.baseBranch) };
  if (name !== "merge_group") return { payload: {}, sha: origin.head };
  const sha = origin.testMerge();
  // Each commit of the head branch stands for an entry of the queue, and `base_sha` is the entry before the last.
  const merge_group = {
    head_sha: sha,
    base_sha: origin.sha(`${origin.head}~`),
    base_ref: `refs/heads/${origin.baseBranch}`,
  };
  return { payload: { merge_group }, sha };
}
