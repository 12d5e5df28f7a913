import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { diskStore } from "./disk-tree";
import type { Change } from "./file-tree";
import { diffCommits, diffWorkTree } from "./git-diff";
import { objectId, outputOf, runGit } from "./git-process";
import { gitTree } from "./git-tree";
import { withLocalFiles } from "./local-files";

export { git, type GitOptions } from "./git-process";

/** The top of the work tree that holds the directory. Asking git would take a tenth of a small check. */
export function repositoryTop(directory: string): string | undefined {
  const marker = join(directory, ".git");
  // In a linked work tree or a submodule it is a file.
  if (existsSync(join(marker, "HEAD")) || (existsSync(marker) && statSync(marker).isFile())) return directory;
  return dirname(directory) === directory ? undefined : repositoryTop(dirname(directory));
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

/** `repository` is the top of the work tree. With no `head`, the change is to the work tree, with its untracked files. */
export function changeBetween(repository: string, base: string, head: string | undefined): Change {
  const baseId = objectId(repository, base, "commit");
  if (head !== undefined) {
    return {
      base: gitTree(repository, baseId),
      ...diffCommits(repository, baseId, objectId(repository, head, "commit")),
    };
  }
  const difference = diffWorkTree(repository, baseId);
  const workTree = diskStore(repository);
  const changed = new Set(difference.paths);
  // Git may have converted the line endings of a file that it calls unchanged.
  const tree = gitTree(repository, baseId, (path) => (changed.has(path) ? undefined : workTree.bytes(path)));
  return { base: withLocalFiles(tree, repository), ...difference };
}
