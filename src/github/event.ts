/** A commit that is to be merged into a branch. */
export interface Merge {
  readonly head: string;
  readonly baseBranch: string;
  /** The base branch's tip at some earlier time. It is not the merge base. */
  readonly recordedBase: string;
}

export interface PullRequestEvent extends Merge {
  readonly kind: "pull-request";
  readonly number: number;
}

export type Event = PullRequestEvent | (Merge & { readonly kind: "merge-group" }) | { readonly kind: "audit" };

/** The parts of a workflow's event payload that we read. */
export interface Payload {
  readonly pull_request?: {
    readonly number: number;
    readonly head: { readonly sha: string };
    readonly base: { readonly sha: string; readonly ref: string };
  };
  readonly merge_group?: { readonly head_sha: string; readonly base_sha: string; readonly base_ref?: string };
}

export function eventOf({ pull_request: pull, merge_group: group }: Payload): Event {
  if (pull) {
    const { number, head, base } = pull;
    return { kind: "pull-request", number, head: head.sha, baseBranch: base.ref, recordedBase: base.sha };
  }
  if (!group) return { kind: "audit" };
  // `base_sha` is the previous entry of the queue, and a queue may require only its last entry to pass.
  const { head_sha: head, base_sha: recordedBase, base_ref: ref = recordedBase } = group;
  return { kind: "merge-group", head, baseBranch: ref.replace(/^refs\/heads\//, ""), recordedBase };
}
