import { posix } from "node:path";
import type { Change, FileTree } from "./file-tree";

/** Tells the files that are certainly missing at plan. One that was never in the repository may be generated. */
export type RemovedFiles = (path: string) => boolean;

export const NONE_REMOVED: RemovedFiles = () => false;

export function removedBy(change: Change | undefined, head: FileTree): RemovedFiles {
  return change ? (path) => isListed(change.base, path) === true && isListed(head, path) === false : NONE_REMOVED;
}

/** Undefined below a directory that we cannot see into, such as a submodule. */
function isListed(tree: FileTree, path: string): boolean | undefined {
  const { dir, base } = posix.parse(path);
  const entries = tree.list(dir || ".");
  if (entries) return entries.some(({ name }) => name === base);
  return dir !== "" && isListed(tree, dir) === false ? false : undefined;
}
