import { lazy } from "../base/memoized";
import { diskTree } from "./disk-tree";
import { isListed, type FileTree } from "./file-tree";
import { gitFields, isEnabled } from "./git-process";
import { overlayTree } from "./overlay-tree";
import { ancestorsOf, childPath } from "./paths";
import { sortedByName } from "./stored-tree";

const DOWNLOADED = /(?:^|\/)\.terraform\/modules(?:\/|$)/;

/** The files on disk under the top of a repository. Git is started only if something asks what it tracks. */
export function workTree(repository: string): FileTree {
  const disk = diskTree(repository);
  const tracked = lazy(() => new Set(gitFields(repository, ["ls-files", "-z"])));
  return { ...disk, isUntracked: (path) => disk.read(path) !== undefined && !tracked().has(path) };
}

/** A revision together with what git does not hold, but Terraform reads: ignored var files and downloaded modules. */
export function withLocalFiles(revision: FileTree, repository: string): FileTree {
  const disk = diskTree(repository);
  const ignored = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", "*.tfvars", "*.tfvars.json"];
  const varFiles = new Map<string, string>();
  for (const path of gitFields(repository, ignored)) {
    const text = DOWNLOADED.test(path) || revision.read(path) !== undefined ? undefined : disk.read(path);
    if (text !== undefined) varFiles.set(path, text);
  }
  const tree = overlayTree(revision, varFiles);

  return {
    read: (path) => tree.read(path) ?? (DOWNLOADED.test(path) ? disk.read(path) : undefined),
    bytes: (path) => tree.bytes(path) ?? (DOWNLOADED.test(path) ? disk.bytes(path) : undefined),
    isUntracked: (path) => varFiles.has(path),
    list(directory) {
      const entries = tree.list(directory);
      if (DOWNLOADED.test(directory)) return entries ?? disk.list(directory);
      const inDataFolder = /(?:^|\/)\.terraform$/.test(directory);
      const name = inDataFolder ? "modules" : ".terraform";
      if ((!entries && !inDataFolder) || entries?.some((entry) => entry.name === name)) return entries;
      const downloaded = disk.list(childPath(directory, inDataFolder ? "modules" : ".terraform/modules"));
      return downloaded ? sortedByName([...(entries ?? []), { name, kind: "directory" }]) : entries;
    },
  };
}

/** A revision less what a sparse checkout leaves off the disk, so that those files do not look removed. */
export function withoutSparseFiles(revision: FileTree, repository: string): FileTree {
  if (!isEnabled(repository, "core.sparseCheckout")) return revision;
  const entries = gitFields(repository, ["ls-files", "-z", "-t"]);
  const skipped = new Set(entries.flatMap((entry) => (entry.startsWith("S ") ? ancestorsOf(entry.slice(2)) : [])));
  const disk = diskTree(repository);
  const isHidden = (path: string): boolean => skipped.has(path) && isListed(disk, path) === false;
  return {
    read: (path) => (isHidden(path) ? undefined : revision.read(path)),
    bytes: (path) => (isHidden(path) ? undefined : revision.bytes(path)),
    list: (directory) =>
      directory !== "." && isHidden(directory)
        ? undefined
        : revision.list(directory)?.filter(({ name }) => !isHidden(childPath(directory, name))),
  };
}
