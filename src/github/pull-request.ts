import type { Octokit } from "@octokit/rest";
import type { Conversation, Thread } from "./conversation";
import type { ChangedFile } from "./diff";
import type { NewReview, SummaryEdit, ThreadEdit } from "./plan";
import { readThreadStates, resolveThread } from "./threads";

/** Larger pages of comments time out. */
const COMMENTS_A_PAGE = 50;

export interface Repository {
  readonly owner: string;
  readonly repo: string;
}

/** The pull request as it is now, which may not be as the event saw it. */
export interface PullRequestState {
  readonly open: boolean;
  readonly locked: boolean;
  readonly head: string;
  readonly baseBranch: string;
}

/** The requests that read and write one pull request. It decides nothing. */
export class PullRequest {
  private readonly pull: Repository & { pull_number: number };
  private readonly issue: Repository & { issue_number: number };

  constructor(
    private readonly octokit: Octokit,
    private readonly repository: Repository,
    number: number,
  ) {
    this.pull = { ...repository, pull_number: number };
    this.issue = { ...repository, issue_number: number };
  }

  async state(): Promise<PullRequestState> {
    const { data } = await this.octokit.pulls.get({ ...this.pull });
    return { open: data.state === "open", locked: data.locked, head: data.head.sha, baseBranch: data.base.ref };
  }

  /** GitHub lists at most 3,000, as they are now. */
  files(): Promise<ChangedFile[]> {
    return this.octokit.paginate(this.octokit.pulls.listFiles, { ...this.pull, per_page: 100 });
  }

  async conversation(): Promise<Conversation> {
    const { octokit, pull, issue } = this;
    const [{ viewer, states }, inline, general] = await Promise.all([
      readThreadStates(octokit, pull),
      octokit.paginate(octokit.pulls.listReviewComments, { ...pull, per_page: COMMENTS_A_PAGE }),
      octokit.paginate(octokit.issues.listComments, { ...issue, per_page: COMMENTS_A_PAGE }),
    ]);

    const threads = inline.flatMap(({ node_id, id, user, body, path, line, start_line }): Thread[] => {
      const state = states.get(node_id);
      const span = line ? { path, line: start_line ?? line, endLine: line } : undefined;
      return state ? [{ ...state, id, author: loginOf(user), body, span }] : [];
    });
    const comments = general.map(({ id, user, body }) => ({ id, author: loginOf(user), body: body ?? "" }));
    return { viewer, threads, comments };
  }

  async createReview(head: string, { body, comments }: NewReview): Promise<void> {
    const anchored = comments.map(({ span: { path, line, endLine }, body }) => ({
      path,
      body,
      line: endLine,
      side: "RIGHT",
      ...(line < endLine && { start_line: line, start_side: "RIGHT" }),
    }));
    const review = { commit_id: head, event: "COMMENT" as const, body, comments: anchored };
    await this.octokit.pulls.createReview({ ...this.pull, ...review });
  }

  async editThread({ thread, body, resolve }: ThreadEdit): Promise<void> {
    await this.octokit.pulls.updateReviewComment({ ...this.repository, comment_id: thread.id, body });
    if (resolve) await resolveThread(this.octokit, thread.threadId);
  }

  async writeSummary({ id, body }: SummaryEdit): Promise<void> {
    if (id === undefined) await this.octokit.issues.createComment({ ...this.issue, body });
    else await this.octokit.issues.updateComment({ ...this.repository, comment_id: id, body });
  }
}

/** The comments of a deleted account have no user. */
function loginOf(user: { readonly login: string } | null): string | undefined {
  return user?.login;
}
