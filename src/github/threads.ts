import type { Octokit } from "@octokit/rest";
import type { Thread } from "./conversation";
import { isRefusal } from "./failures";

// REST has neither a thread's state nor, for an app's token, who we are.
const THREADS = `
  query ($owner: String!, $repo: String!, $pull_number: Int!, $cursor: String) {
    viewer { login }
    repository(owner: $owner, name: $repo) {
      pullRequest(number: $pull_number) {
        reviewThreads(first: 50, after: $cursor) {
          pageInfo { hasNextPage endCursor }
          nodes { id isResolved viewerCanResolve comments(first: 1) { nodes { id } } }
        }
      }
    }
  }`;

const RESOLVE = `mutation ($threadId: ID!) { resolveReviewThread(input: { threadId: $threadId }) { clientMutationId } }`;

interface ThreadsPage {
  viewer: { login: string };
  repository: {
    pullRequest: {
      reviewThreads: {
        pageInfo: { hasNextPage: boolean; endCursor: string | null };
        nodes: { id: string; isResolved: boolean; viewerCanResolve: boolean; comments: { nodes: { id: string }[] } }[];
      };
    };
  };
}

type ThreadState = Pick<Thread, "threadId" | "resolved" | "canResolve">;

/** The states are keyed by the node id of each thread's first comment. */
export async function readThreadStates(
  octokit: Octokit,
  pull: { readonly owner: string; readonly repo: string; readonly pull_number: number },
): Promise<{ viewer: string; states: Map<string, ThreadState> }> {
  const states = new Map<string, ThreadState>();
  let cursor: string | null = null;
  for (;;) {
    const page: ThreadsPage = await octokit.graphql(THREADS, { ...pull, cursor });
    const { nodes, pageInfo } = page.repository.pullRequest.reviewThreads;
    for (const { id, isResolved, viewerCanResolve, comments } of nodes) {
      const [first] = comments.nodes;
      if (first) states.set(first.id, { threadId: id, resolved: isResolved, canResolve: viewerCanResolve });
    }
    if (!pageInfo.hasNextPage) return { viewer: page.viewer.login, states };
    cursor = pageInfo.endCursor;
  }
}

/** Resolving takes `contents: write`, which is optional: the thread's comment already says that it is closed. */
export async function resolveThread(octokit: Octokit, threadId: string): Promise<void> {
  try {
    await octokit.graphql(RESOLVE, { threadId });
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
}
