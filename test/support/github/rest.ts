import { REFUSAL, type Answer, type Call } from "./call";
import type { Comment } from "./hosted-pull";
import { diffLines } from "./hunks";

const LONGEST_BODY = 65_536;
const NOT_FOUND = { status: 404, body: { message: "Not Found" } };
const DIFF_TOO_LARGE = {
  status: 422,
  body: { message: "Server Error: Sorry, this diff is taking too long to generate." },
};

interface Diagnostic {
  path: string;
  body: string;
  line: number;
  side: string;
  start_line?: number;
  start_side?: string;
}

const HANDLERS: Record<string, (call: Call) => Answer> = {
  "repos/compare-commits": compare,
  "pulls/get": ({ pull: { state, locked, origin } }) => ({
    status: 200,
    body: { state, locked, head: { sha: origin.head }, base: { ref: origin.baseBranch } },
  }),
  "pulls/list-files": ({ pull, url }) => (pull.tooLargeToDiff ? DIFF_TOO_LARGE : page(url, pull.files())),
  "pulls/list-review-comments": listReviewComments,
  "pulls/create-review": createReview,
  "pulls/update-review-comment": (call) => update(call, call.pull.threads),
  "issues/list-comments": ({ pull, url }) => page(url, pull.comments.map(commentJson)),
  "issues/create-comment": createComment,
  "issues/update-comment": (call) => update(call, call.pull.comments),
};

export function answerRest(operation: string, method: string, call: Call): Answer {
  const granted = operation.startsWith("repos/") ? call.token.contents : call.token.pullRequests;
  if (granted === "none" || (granted === "read" && method !== "GET")) {
    return { status: 403, body: { message: REFUSAL } };
  }
  if (call.pull.locked && method === "POST" && call.token.login.endsWith("[bot]")) {
    return { status: 403, body: { message: "Unable to create comment because issue is locked." } };
  }
  return HANDLERS[operation](call);
}

/** The first page carries the changed files, whatever `per_page` is. */
function compare({ pull, params, url }: Call): Answer {
  if (!pull.origin.has(params.base)) return NOT_FOUND;
  if (pull.tooLargeToDiff && Number(url.searchParams.get("page") ?? 1) === 1) return DIFF_TOO_LARGE;
  const sha = pull.origin.git("merge-base", params.base, params.head).trim();
  return { status: 200, body: { merge_base_commit: { sha } } };
}

function listReviewComments({ pull, url }: Call) {
  const { head } = pull.origin;
  const comments = pull.threads.flatMap((thread) => {
    const lines = pull.linesOf(thread, head);
    const start_line = lines && lines.first < lines.last ? lines.first : null;
    const place = { path: thread.path, line: lines?.last ?? null, start_line, original_line: thread.last };
    return [thread, ...thread.replies].map((comment) => ({ ...commentJson(comment), ...place }));
  });
  return page(url, comments);
}

/** One bad comment rejects the whole review. */
function createReview({ pull, token, body: json }: Call): Answer {
  const { commit_id, event, body, comments } = json as Record<string, string> & { comments: Diagnostic[] };
  if (event !== "COMMENT" || !body || !commit_id) throw new Error("A review needs COMMENT, a body and a commit");
  const files = pull.files(commit_id);
  for (const { path, body, line, side, start_line, start_side } of comments) {
    const patch = files.find(({ filename }) => filename === path)?.patch;
    if (side !== "RIGHT" || (start_line && start_side !== "RIGHT")) return invalid("Side is invalid");
    if (start_line && start_line >= line) return invalid("Start line must precede the end line");
    if (!diffLines(patch, start_line ?? line, line)) return invalid("Line must be part of the diff, in the same hunk");
    if (body.length > LONGEST_BODY) return invalid("Body is too long");
  }
  const review = pull.newComment(token.login, body);
  pull.reviews.push(review);
  for (const { path, body, line, start_line } of comments) {
    pull.startThread(pull.newComment(token.login, body), path, start_line ?? line, line, commit_id);
  }
  return { status: 200, body: commentJson(review) };
}

function createComment({ pull, token, body: json }: Call): Answer {
  const { body } = json as { body: string };
  if (body.length > LONGEST_BODY) return invalid("Body is too long");
  const comment = pull.newComment(token.login, body);
  pull.comments.push(comment);
  return { status: 201, body: commentJson(comment) };
}

function update({ params, body: json }: Call, comments: readonly Comment[]): Answer {
  const { body } = json as { body: string };
  const comment = comments.find(({ id }) => String(id) === params.comment_id);
  if (!comment) return NOT_FOUND;
  if (body.length > LONGEST_BODY) return invalid("Body is too long");
  comment.body = body;
  return { status: 200, body: commentJson(comment) };
}

export function invalid(reason: string): Answer {
  return { status: 422, body: { message: "Unprocessable Entity", errors: [reason] } };
}

function commentJson({ id, author, body }: Comment) {
  return { id, node_id: `comment-${id}`, body, user: author === null ? null : { login: author } };
}

function page(url: URL, items: readonly unknown[]): Answer {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const number = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(number + 1));
  const headers = number * size < items.length ? { link: `<${next}>; rel="next"` } : undefined;
  return { status: 200, body: items.slice((number - 1) * size, number * size), headers };
}
