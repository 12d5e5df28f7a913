import { posix } from "node:path";
import { memoized } from "../base/memoized";
import type { FileTree, TreeEntry } from "./file-tree";
import { childPath } from "./paths";

export type StoredKind = "file" | "directory" | "link";

/** Files as a disk or git keeps them. It is only asked about what it listed, by paths with no link in them. */
export interface Store {
  /** Undefined for a submodule. */
  entries(directory: string): ReadonlyMap<string, StoredKind> | undefined;
  bytes(file: string): Buffer | undefined;
  /** As written, except that an absolute target inside the tree is made relative. */
  linkTarget(link: string): string | undefined;
}

interface Found {
  readonly path: string;
  readonly kind: "file" | "directory";
}

const TOP: Found = { path: ".", kind: "directory" };

// The limits that Linux sets on resolving a path.
const MAX_LINKS = 40;
const MAX_TARGET_LENGTH = 4096;

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n/;

/** Follows links itself, one name at a time, so that no path leaves the store and every store treats them alike. */
export function storedTree(store: Store): FileTree {
  const entriesOf = memoized((directory: string) => store.entries(directory));
  const targetOf = memoized((link: string) => store.linkTarget(link));
  const textOf = memoized((file: string) => {
    const text = store.bytes(file)?.toString();
    return text === undefined || LFS_POINTER.test(text) ? undefined : text;
  });

  function find(path: string): Found | undefined {
    if (posix.isAbsolute(path)) return undefined;
    const pending = path.split("/").reverse();
    let found = TOP;
    let links = 0;
    for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
      if (found.kind === "file" || isGitFolder(name)) return undefined;
      if (name === "" || name === ".") continue;
      if (name === "..") {
        if (found.path === ".") return undefined;
        found = { path: posix.dirname(found.path), kind: "directory" };
        continue;
      }
      const kind = entriesOf(found.path)?.get(name);
      if (kind === undefined) return undefined;
      const child = childPath(found.path, name);
      if (kind !== "link") {
        found = { path: child, kind };
        continue;
      }
      const target = targetOf(child);
      if (!target || posix.isAbsolute(target) || target.length > MAX_TARGET_LENGTH || ++links > MAX_LINKS)
        return undefined;
      pending.push(...target.split("/").reverse());
    }
    return found;
  }

  const listOf = memoized((directory: string) => {
    const entries = entriesOf(directory);
    if (!entries) return undefined;
    const visible = [...entries].flatMap(([name, kind]): TreeEntry[] => {
      if (kind !== "link") return isGitFolder(name) ? [] : [{ name, kind }];
      const target = find(childPath(directory, name));
      return target ? [{ name, kind: target.kind, target: target.path }] : [];
    });
    return sortedByName(visible);
  });

  return {
    read: memoized((path: string) => {
      const found = find(path);
      return found?.kind === "file" ? textOf(found.path) : undefined;
    }),
    bytes: memoized((path: string) => {
      const found = find(path);
      const bytes = found?.kind === "file" ? store.bytes(found.path) : undefined;
      return bytes && !LFS_POINTER.test(bytes.toString("latin1", 0, 64)) ? bytes : undefined;
    }),
    list: memoized((directory: string) => {
      const found = find(directory);
      return found?.kind === "directory" ? listOf(found.path) : undefined;
    }),
    brokenLinks(directory) {
      const found = find(directory);
      const entries = found?.kind === "directory" ? entriesOf(found.path) : undefined;
      return [...(entries ?? [])].flatMap(([name, kind]) =>
        kind === "link" && !find(childPath(directory, name)) ? [name] : [],
      );
    },
  };
}

export function sortedByName(entries: readonly TreeEntry[]): TreeEntry[] {
  return entries.toSorted((a, b) => (a.name < b.name ? -1 : 1));
}

/** A checkout keeps its token there. */
function isGitFolder(name: string): boolean {
  return name === ".git";
}
