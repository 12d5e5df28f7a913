import { info } from "@actions/core";
import type { Octokit } from "@octokit/rest";
import { UsageError } from "../base/usage-error";
import { git, mergeBase } from "../files/git";
import { visibleLines } from "../output/visible";
import { isShallow } from "./checkout";
import type { Merge } from "./event";
import { branchTip, fetchCommits, fetchHistory } from "./fetch";
import { messageOf } from "./failures";
import type { Repository } from "./pull-request";

/** GitHub is asked first, since git needs history that the usual checkout lacks. */
export async function mergeBaseOf(
  merge: Merge,
  checkout: string,
  octokit: Octokit,
  repository: Repository,
): Promise<string> {
  const { baseBranch, recordedBase, head } = merge;
  const beforeMerging = async (tip: string, find: (base: string) => string | Promise<string>): Promise<string> => {
    const base = await find(tip);
    // Once merged, the head is part of the branch, and would be compared with itself.
    return base === head ? find(recordedBase) : base;
  };

  try {
    return await beforeMerging(baseBranch, (base) => askGitHub(octokit, repository, base, head));
  } catch (error) {
    // GitHub gives up on a large diff, and answers 404 once the base branch is gone.
    info(visibleLines(`GitHub did not give the merge base, so git is asked. ${messageOf(error)}`));
  }
  try {
    const tip = branchTip(checkout, baseBranch) ?? recordedBase;
    return await beforeMerging(tip, (base) => askGit(checkout, base, head));
  } catch (error) {
    throw new UsageError(`Neither GitHub nor git gave the merge base. ${messageOf(error)}`);
  }
}

async function askGitHub(octokit: Octokit, repository: Repository, base: string, head: string): Promise<string> {
  // Only the first page carries the changed files, which are slow to work out.
  const request = { ...repository, basehead: `${base}...${head}`, per_page: 1, page: 2 };
  const { data } = await octokit.repos.compareCommitsWithBasehead(request);
  return data.merge_base_commit.sha;
}

function askGit(checkout: string, base: string, head: string): string {
  fetchCommits(checkout, [base, head]);
  for (const more of ["--deepen=32", "--deepen=1024", "--unshallow"]) {
    if (!isCutShort(checkout, base, head)) break;
    fetchHistory(checkout, [base, head], more);
  }
  const found = mergeBase(checkout, base, head);
  if (found === undefined) throw new UsageError("The branches share no commit.");
  return found;
}

/** Whether a shallow clone ends on a commit that only one side has. Git would then give no merge base, or too old a one. */
function isCutShort(checkout: string, base: string, head: string): boolean {
  return isShallow(checkout) && git(checkout, ["rev-list", "--max-parents=0", `${base}...${head}`]) !== "";
}
