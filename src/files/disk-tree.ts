import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync, type Dirent } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { UsageError } from "../base/usage-error";
import type { FileTree } from "./file-tree";
import { storedTree, type Store, type StoredKind } from "./stored-tree";

/** The files under `top`, each as it was when first read. */
export function diskTree(top: string): FileTree {
  return storedTree(diskStore(top));
}

export function diskStore(top: string): Store {
  return {
    entries(directory) {
      const listed = entriesAt(join(top, directory));
      const hasGitFile = listed?.some((entry) => entry.name === ".git" && entry.isFile());
      const isSubmodule = hasGitFile && directory !== "." && existsSync(join(top, ".gitmodules"));
      if (!listed || isSubmodule) return undefined;
      const entries = new Map<string, StoredKind>();
      for (const entry of listed) {
        const kind = kindOf(entry);
        if (kind) entries.set(entry.name, kind);
      }
      return entries;
    },
    bytes: (file) => unlessMissing(() => readFileSync(join(top, file))),
    linkTarget(link) {
      const target = unlessMissing(() => readlinkSync(join(top, link)));
      if (target === undefined) return undefined;
      const fromLink = isAbsolute(target) ? relative(dirname(join(realpathSync(top), link)), target) : target;
      return fromLink.replaceAll(sep, "/");
    },
  };
}

/** Pipes and devices are left out, since reading one may never end. */
function kindOf(entry: Dirent): StoredKind | undefined {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "directory";
  return entry.isSymbolicLink() ? "link" : undefined;
}

/** A folder that is closed to us, such as a container's volume, is passed over, as git does. */
function entriesAt(directory: string): Dirent[] | undefined {
  return unlessMissing(() => readdirSync(directory, { withFileTypes: true }), ["ENOENT", "EACCES", "EPERM"]);
}

function unlessMissing<T>(read: () => T, missing: readonly string[] = ["ENOENT"]): T | undefined {
  try {
    return read();
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    if (missing.includes(code)) return undefined;
    throw new UsageError(`Cannot read a file: ${message}`, { cause: error });
  }
}
