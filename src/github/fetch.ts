import { UsageError } from "../base/usage-error";
import { git, isEnabled } from "../files/git";
import { isShallow } from "./checkout";
import { messageOf } from "./failures";

const FETCH = ["fetch", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc", "--stdin"];

/** A line of `ls-tree` for a symlink, or for a file of a kind that Terraform code is made of or usually reads. */
const LIKELY_READ = /^120000 |\.(?:tf|tofu|tfvars|hcl|json|ya?ml|csv)$/;

/** How git reports that the server refused the token, or hid the repository from it. */
const REFUSED = /could not read Username|Authentication failed|error: 40[134]|repository .*not found/i;

/** Makes the commits readable, and takes none of their history. */
export function fetchCommits(checkout: string, commits: readonly string[]): void {
  try {
    const missing = commits.filter((commit) => !hasCommit(checkout, commit));
    if (missing.length > 0) {
      // A depth would make a full clone shallow, and later steps may need its history.
      const depth = isShallow(checkout) ? ["--depth=1"] : [];
      git(checkout, [...FETCH, ...depth, "origin"], { input: missing.join("\n") });
    }
    if (isEnabled(checkout, "remote.origin.promisor")) fetchBlobs(checkout, commits);
  } catch (error) {
    throw fetchFailure(error);
  }
}

/** `extent` is the option of `git fetch` that says how much more a shallow clone gets. */
export function fetchHistory(checkout: string, commits: readonly string[], extent: string): void {
  git(checkout, [...FETCH, extent, "origin"], { input: commits.join("\n") });
}

/** Undefined once the branch is deleted. */
export function branchTip(checkout: string, branch: string): string | undefined {
  const ref = `refs/heads/${branch}`;
  try {
    const lines = git(checkout, ["ls-remote", "--heads", "origin", ref]).split("\n");
    return lines.map((line) => line.split("\t")).find(([, name]) => name === ref)?.[0];
  } catch (error) {
    // A checkout with all of the history has the branches too, and needs no server.
    const fetched = `refs/remotes/origin/${branch}`;
    if (hasCommit(checkout, fetched)) return git(checkout, ["rev-parse", fetched]);
    throw fetchFailure(error);
  }
}

function fetchFailure(error: unknown): UsageError {
  const advice = REFUSED.test(messageOf(error)) ? " The token needs `contents: read`." : "";
  return new UsageError(`Could not fetch the code to check.${advice} ${messageOf(error)}`);
}

function hasCommit(checkout: string, commit: string): boolean {
  try {
    // A partial clone would answer by fetching the commit with all of its history.
    git(checkout, ["cat-file", "-e", `${commit}^{commit}`], { env: { GIT_NO_LAZY_FETCH: "1" } });
    return true;
  } catch {
    return false;
  }
}

/** A partial clone fetches a file when it is read, with a request for each. This takes most of them in one. */
function fetchBlobs(checkout: string, commits: readonly string[]): void {
  const entries = commits.flatMap((commit) => git(checkout, ["ls-tree", "-r", "-z", commit]).split("\0"));
  const wanted = new Set(entries.filter((entry) => LIKELY_READ.test(entry)).map((entry) => entry.split(/\s/)[2]));
  const missing = git(checkout, ["rev-list", "--objects", "--quiet", "--no-walk", "--missing=print", ...commits])
    .split("\n")
    .map((line) => line.slice("?".length))
    .filter((id) => wanted.has(id));
  if (missing.length === 0) return;
  // Told of the commits that we have, the server would take their files for ours too.
  git(checkout, ["-c", "fetch.negotiationAlgorithm=noop", ...FETCH, "origin"], { input: missing.join("\n") });
}
