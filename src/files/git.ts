import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { diskStore } from "./disk-tree";
import type { Change } from "./file-tree";
import { diffCommits, diffWorkTree } from "./git-diff";
import { git, objectId, outputOf, runGit, searchForTop } from "./git-process";
import { gitTree } from "./git-tree";
import { withLocalFiles, withoutSparseFiles } from "./local-files";

export { git, isEnabled, type GitOptions } from "./git-process";

/** The top of the work tree that holds the directory. Undefined outside one. */
export function repositoryTop(directory: string): string | undefined {
  const nearest = nearestWithGit(directory);
  if (nearest === undefined) return undefined;
  // Starting git takes a tenth of a small check, so the plain case does without.
  const isPlainClone = ["HEAD", "objects", "refs"].every((name) => existsSync(join(nearest, ".git", name)));
  if (isPlainClone && !process.env.GIT_CEILING_DIRECTORIES) return nearest;
  return searchForTop(directory);
}

function nearestWithGit(directory: string): string | undefined {
  if (existsSync(join(directory, ".git"))) return directory;
  return dirname(directory) === directory ? undefined : nearestWithGit(dirname(directory));
}

/** Undefined where the two share no commit that we have, as in a shallow clone. */
export function mergeBase(repository: string, a: string, b: string): string | undefined {
  const result = runGit(repository, [
    "merge-base",
    objectId(repository, a, "commit"),
    objectId(repository, b, "commit"),
  ]);
  return result.status === 1 ? undefined : outputOf(result).toString().trim();
}

/** Before the first commit, what HEAD holds: a tree with no files. Undefined after it. */
export function unbornHead(repository: string): string | undefined {
  if (runGit(repository, ["rev-parse", "--verify", "--quiet", "HEAD"]).status !== 1) return undefined;
  return git(repository, ["hash-object", "-t", "tree", "--stdin"], { input: "" });
}

/** `repository` is the top of the work tree. With no `head`, the change is to the work tree, with its untracked files. */
export function changeBetween(repository: string, base: string, head: string | undefined): Change {
  const baseId = objectId(repository, base, "tree");
  if (head !== undefined) {
    return {
      base: gitTree(repository, baseId),
      ...diffCommits(repository, baseId, objectId(repository, head, "commit")),
    };
  }
  const difference = diffWorkTree(repository, baseId);
  // Git may have converted the line endings of a file that it calls unchanged.
  const tree = gitTree(repository, baseId, { store: diskStore(repository), changed: new Set(difference.paths) });
  return { base: withLocalFiles(withoutSparseFiles(tree, repository), repository), ...difference };
}
