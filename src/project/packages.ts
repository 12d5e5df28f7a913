import { basename, posix } from "node:path";
import { diskTree } from "../files/disk-tree";
import type { FileTree } from "../files/file-tree";
import { packagePart, type RemoteCall, type RemoteFailure, type RemoteResult } from "../remote";

/** The `source` and `version` of a call. */
export type ModuleRequest = Pick<RemoteCall, "source" | "version">;

/** Why a call stays opaque although we have its package: the other revision lacks it, or it meets a limit. */
type Withholding = "one-sided" | "limit";

interface Mount {
  readonly tree: FileTree;
  readonly trustsCalls: boolean;
  /** The first source that led to it, without credentials. */
  readonly name: string;
}

/** Where packages from the cache appear in every tree. No search enters it, and no directory lists it. */
const MOUNTS = ".terraform/packages/";

/** True in a remote module, whether `terraform init` or we downloaded it. */
export function isDownloaded(path: string): boolean {
  return /(^|\/)\.terraform\//.test(path);
}

/** The top of the package that holds the path. */
export function packageOf(path: string): string | undefined {
  return /^(?:.*?\/)??\.terraform\/(?:modules|packages)\/[^/]+/.exec(path)?.[0];
}

export function isMounted(path: string): boolean {
  return path.startsWith(MOUNTS);
}

/** What the remote calls of one run resolved to. Every revision shares it, and it is filled before evaluation. */
export class Packages {
  private readonly results = new Map<string, string | RemoteFailure>();
  private readonly mounts = new Map<string, Mount>();
  private readonly stale = new Set<string>();
  private readonly withheld = new Map<string, Withholding>();

  add(call: RemoteCall, result: RemoteResult): void {
    if (result.kind === "failure") {
      this.results.set(keyOf(call), result);
      return;
    }
    const { directory, subdirectory, trustsCalls, name, isStale } = result;
    const top = `${MOUNTS}${basename(directory)}${trustsCalls ? "" : "-public"}`;
    if (!this.mounts.has(top)) this.mounts.set(top, { tree: diskTree(directory), trustsCalls, name });
    if (isStale) this.stale.add(top);
    this.results.set(keyOf(call), posix.join(top, subdirectory));
  }

  /** The module's directory, or why there is none. Undefined for a call that nobody has resolved. */
  resultOf(call: RemoteCall): string | RemoteFailure | undefined {
    return this.results.get(keyOf(call));
  }

  /** Whether the calls at this path are trusted for the sake of the package that holds it. */
  trustsCallsIn(path: string): boolean {
    return this.mounts.get(packageOf(path) ?? "")?.trustsCalls ?? false;
  }

  get hasStale(): boolean {
    return this.stale.size > 0;
  }

  /** Whether the path is in a package that came from the cache, for a source that may since have moved. */
  isStale(path: string): boolean {
    return this.stale.has(packageOf(path) ?? "");
  }

  /** A mount is not on disk, so people are shown `SOURCE//PATH`. Any other path stays as it is. */
  shown(path: string): string {
    const top = packageOf(path) ?? "";
    const mount = this.mounts.get(top);
    return mount ? `${packagePart(mount.name)}//${path.slice(top.length + 1) || "."}` : path;
  }

  /** Makes a call opaque although we have its package. */
  withhold(directory: string, name: string, why: Withholding): void {
    this.withheld.set(`${directory}\0${name}`, why);
  }

  whyWithheld(directory: string, name: string): Withholding | undefined {
    return this.withheld.get(`${directory}\0${name}`);
  }

  /** The tree with the packages in it, those that are added later too. */
  mountedIn(tree: FileTree): FileTree {
    const inside = <Result>(
      path: string,
      ask: (tree: FileTree, path: string, top: string) => Result,
    ): Result | undefined => {
      const top = packageOf(path) ?? "";
      const mount = this.mounts.get(top);
      return mount && ask(mount.tree, path.slice(top.length + 1) || ".", top);
    };
    return {
      ...tree,
      read: (path) => (isMounted(path) ? inside(path, (own, within) => own.read(within)) : tree.read(path)),
      bytes: (path) => (isMounted(path) ? inside(path, (own, within) => own.bytes(within)) : tree.bytes(path)),
      list: (path) => (isMounted(path) ? inside(path, listUnder) : tree.list(path)),
    };
  }
}

function listUnder(tree: FileTree, directory: string, top: string): ReturnType<FileTree["list"]> {
  return tree
    .list(directory)
    ?.map((entry) => (entry.target === undefined ? entry : { ...entry, target: posix.join(top, entry.target) }));
}

function keyOf({ source, version, trusted = false, defaultRegistry }: RemoteCall): string {
  return JSON.stringify([source, version, trusted, defaultRegistry]);
}
