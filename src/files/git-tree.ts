import { posix } from "node:path";
import { UsageError } from "../base/usage-error";
import type { FileTree } from "./file-tree";
import { gitFields, objectId, outputOf, runGit } from "./git-process";
import { storedTree, type Store, type StoredKind } from "./stored-tree";

const TERRAFORM_FILE = /\.(?:tf|tofu|tfvars)(?:\.json)?$|\.hcl$/;

const TREE_MODE = "040000";
const SUBMODULE_MODE = "160000";
const LINK_MODE = "120000";

interface Blob {
  readonly id: string;
  /** Starting git costs far more than one more file does, so files that are likely to be wanted together are read so. */
  readonly batch: Set<string>;
}

/** A work tree, and the paths at which it differs from a revision. */
export interface CheckedOut {
  readonly store: Store;
  readonly changed: ReadonlySet<string>;
}

/** The files of a revision, from git's objects. Those that are `checkedOut` unchanged are read from there. */
export function gitTree(repository: string, revision: string, checkedOut?: CheckedOut): FileTree {
  const isOnDisk = (path: string): boolean => checkedOut?.changed.has(path) === false;
  const directories = new Map([[".", new Map<string, StoredKind>()]]);
  const blobs = new Map<string, Blob>();
  const batches = new Map<string, Set<string>>();

  const tree = objectId(repository, revision, "tree");
  for (const line of gitFields(repository, ["ls-tree", "-r", "-t", "-z", "--full-tree", tree])) {
    const tab = line.indexOf("\t");
    const [mode, , id = ""] = line.slice(0, tab).split(" ");
    const path = line.slice(tab + 1);
    const { dir, base, ext } = posix.parse(path);
    // Git can store these names, though it never checks them out.
    if (base === "." || base === "..") continue;
    const kind = mode === TREE_MODE || mode === SUBMODULE_MODE ? "directory" : mode === LINK_MODE ? "link" : "file";
    directories.get(dir || ".")?.set(base, kind);
    if (mode === TREE_MODE) directories.set(path, new Map());
    if (kind === "directory") continue;
    const isLikely = kind === "link" || (!isOnDisk(path) && TERRAFORM_FILE.test(base));
    const group = isLikely ? "terraform" : `${dir}/*${ext}`;
    const batch = batches.get(group) ?? new Set();
    batches.set(group, batch.add(id));
    blobs.set(path, { id, batch });
  }

  const contents = new Map<string, Buffer>();
  function bytesOf(path: string): Buffer | undefined {
    const blob = blobs.get(path);
    if (!blob) return undefined;
    if (!contents.has(blob.id)) for (const [id, bytes] of readBlobs(repository, blob.batch)) contents.set(id, bytes);
    const bytes = contents.get(blob.id);
    if (!bytes)
      throw new UsageError(`git lacks the content of ${path} at ${revision}. The clone is partial or damaged.`);
    return bytes;
  }

  return storedTree({
    entries: (directory) => directories.get(directory),
    bytes: (path) => (isOnDisk(path) ? checkedOut?.store.bytes(path) : undefined) ?? bytesOf(path),
    linkTarget: (path) => bytesOf(path)?.toString(),
  });
}

/** Leaves out the blobs that are missing. */
function* readBlobs(repository: string, ids: ReadonlySet<string>): Iterable<[string, Buffer]> {
  const output = outputOf(
    runGit(repository, ["cat-file", "--batch", "--buffer"], { input: `${[...ids].join("\n")}\n` }),
  );
  for (let at = 0; at < output.length;) {
    const start = output.indexOf("\n", at) + 1;
    const [id = "", , size] = output.toString("latin1", at, start - 1).split(" ");
    if (size !== undefined) yield [id, output.subarray(start, start + Number(size))];
    at = size === undefined ? start : start + Number(size) + 1;
  }
}
