import { posix } from "node:path";

/**
 * The files of one revision. Paths are normalised, relative to the tree's top (which is `.`) and use `/`.
 * Symlinks that stay inside the tree are followed. Whatever lies outside it does not exist.
 */
export interface FileTree {
  /** The text with its byte-order mark and line endings as stored. Undefined for a missing file or an LFS pointer. */
  read(path: string): string | undefined;
  /** What `read` decodes. Bytes that are not UTF-8 are U+FFFD there. */
  bytes(path: string): Buffer | undefined;
  /** Sorted by name. Undefined for a missing directory or a submodule. */
  list(directory: string): readonly TreeEntry[] | undefined;
  /** The links in a directory that lead to nothing in the tree, which `list` leaves out. */
  brokenLinks?(directory: string): readonly string[];
  /** True for a file that lies in a git repository and is not tracked. The path has no link in it. */
  isUntracked?(path: string): boolean;
}

export interface TreeEntry {
  readonly name: string;
  readonly kind: "file" | "directory";
  /** Where a symlink finally leads, as a path in the tree. */
  readonly target?: string;
}

/** What a pull request, or `--base`, is compared with. */
export interface Change {
  readonly base: FileTree;
  /** Every path that was added, edited or removed, with both names of a renamed file. */
  readonly paths: readonly string[];
  /** From the new path to the old. */
  readonly renames: ReadonlyMap<string, string>;
}

/** Tells the files that are certainly missing at plan. One that was never in the repository may be generated. */
export type RemovedFiles = (path: string) => boolean;

export const NONE_REMOVED: RemovedFiles = () => false;

export function removedBy(change: Change | undefined, head: FileTree): RemovedFiles {
  return change ? (path) => isListed(change.base, path) === true && isListed(head, path) === false : NONE_REMOVED;
}

/** Undefined below a directory that we cannot see into, such as a submodule. */
export function isListed(tree: FileTree, path: string): boolean | undefined {
  const { dir, base } = posix.parse(path);
  const entries = tree.list(dir || ".");
  if (entries) return entries.some(({ name }) => name === base);
  return dir !== "" && isListed(tree, dir) === false ? false : undefined;
}
