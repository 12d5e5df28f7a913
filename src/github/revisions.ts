import type { Octokit } from "@octokit/rest";
import type { Change, FileTree } from "../files/file-tree";
import { changeBetween, git, isEnabled } from "../files/git";
import { gitTree } from "../files/git-tree";
import { withLocalFiles, workTree } from "../files/local-files";
import type { Event } from "./event";
import { fetchCommits } from "./fetch";
import { mergeBaseOf } from "./merge-base";
import type { Repository } from "./pull-request";

export interface Revisions {
  readonly head: string;
  readonly tree: FileTree;
  readonly change?: Change;
}

/** A change is read from git objects: the work tree holds a test merge with other line numbers, or the base branch. */
export async function readRevisions(
  event: Event,
  checkout: string,
  octokit: Octokit,
  repository: Repository,
): Promise<Revisions> {
  if (event.kind === "audit") return checkedOut(checkout);
  const { head } = event;
  const base = await mergeBaseOf(event, checkout, octokit, repository);
  fetchCommits(checkout, [base, head]);
  const change = changeBetween(checkout, base, head);
  return {
    head,
    tree: withLocalFiles(gitTree(checkout, head), checkout),
    change: { ...change, base: withLocalFiles(change.base, checkout) },
  };
}

/** A sparse checkout would hide modules and data files, and the audit would pass without having seen them. */
function checkedOut(checkout: string): Revisions {
  const head = git(checkout, ["rev-parse", "HEAD"]);
  if (!isEnabled(checkout, "core.sparseCheckout")) return { head, tree: workTree(checkout) };
  fetchCommits(checkout, [head]);
  return { head, tree: withLocalFiles(gitTree(checkout, head), checkout) };
}
