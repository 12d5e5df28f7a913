import { posix } from "node:path";
import { memoized } from "../base/memoized";
import type { FileTree, TreeEntry } from "./file-tree";
import { sortedByName } from "./stored-tree";

const EMPTY: FileTree = {
  read: () => undefined,
  bytes: () => undefined,
  list: (directory) => (directory === "." ? [] : undefined),
};

export function memoryTree(files: Readonly<Record<string, string>>): FileTree {
  return overlayTree(EMPTY, new Map(Object.entries(files)));
}

/** The base with these files replaced or added. As on disk, a file that is changed is changed through every link. */
export function overlayTree(base: FileTree, files: ReadonlyMap<string, string>): FileTree {
  const linksIn = memoized((directory: string) => base.list(directory)?.filter(({ target }) => target) ?? []);
  const realPaths = new Map([[".", "."]]);
  const realPath = (path: string): string => {
    let real = realPaths.get(path);
    if (real === undefined) {
      const { dir, base: name } = posix.parse(path);
      if (dir === path) return path;
      const parent = realPath(dir || ".");
      real = linksIn(parent).find((entry) => entry.name === name)?.target ?? posix.join(parent, name);
      realPaths.set(path, real);
    }
    return real;
  };
  const texts = new Map([...files].map(([path, text]) => [realPath(path), text]));
  const added = entriesLeadingTo(texts.keys());

  return {
    read: (path) => texts.get(realPath(path)) ?? base.read(path),
    bytes(path) {
      const text = texts.get(realPath(path));
      return text === undefined ? base.bytes(path) : Buffer.from(text);
    },
    brokenLinks: (directory) => base.brokenLinks?.(directory) ?? [],
    isUntracked: (path) => base.isUntracked?.(path) ?? false,
    list(directory) {
      const entries = base.list(directory);
      const more = added.get(realPath(directory));
      if (!more) return entries;
      const names = new Set(entries?.map(({ name }) => name));
      return sortedByName([...(entries ?? []), ...[...more.values()].filter(({ name }) => !names.has(name))]);
    },
  };
}

/** By directory, then by name. */
function entriesLeadingTo(files: Iterable<string>): Map<string, Map<string, TreeEntry>> {
  const directories = new Map<string, Map<string, TreeEntry>>();
  for (const file of files) {
    for (let path = file; path !== posix.dirname(path); path = posix.dirname(path)) {
      const name = posix.basename(path);
      const entries = directories.get(posix.dirname(path)) ?? new Map<string, TreeEntry>();
      directories.set(posix.dirname(path), entries.set(name, { name, kind: path === file ? "file" : "directory" }));
    }
  }
  return directories;
}
