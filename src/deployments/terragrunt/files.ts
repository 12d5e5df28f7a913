import { posix } from "node:path";
import { distinct } from "../../base/collections";
import { memoizedWeakly } from "../../base/memoized";
import type { FileTree, TreeEntry } from "../../files/file-tree";
import { isWithin, pathWithin } from "../../files/paths";
import type { Body, ParseFailure } from "../../hcl/ast";
import type { Syntax } from "../../hcl/parser/syntax";
import type { Loader } from "../../project/loader";
import { isDownloaded } from "../../project/packages";
import { registryOf } from "../../project/resolver";
import type { RemoteCall } from "../../remote";

/** Stands for the folder that the repository is checked out in, which differs from one machine to the next. */
export const CHECKOUT = "tfloop-checkout";
const TOP = `/${CHECKOUT}`;

export const absolute = (path: string): string => posix.join(TOP, path);

/** The place in the tree of a path that a Terragrunt file gives. Undefined for one that leaves the repository. */
export function locate(directory: string, given: string): string | undefined {
  if (!posix.isAbsolute(given)) return pathWithin(directory, given);
  return isWithin(TOP, given) ? pathWithin(".", `.${given.slice(TOP.length)}`) : undefined;
}

/** A folder that `terragrunt stack generate` makes, and the one that it is a copy of. */
export interface Copy {
  readonly at: string;
  readonly of: string;
}

/** The tree as one unit or stack sees it. It remembers what was asked, which tells what a change reaches. */
export class Files implements FileTree {
  private readonly texts = new Map<string, string | undefined>();
  private readonly listings = new Map<string, string | undefined>();
  private readonly packages = new Map<RemoteCall, string | undefined>();
  private readonly directories = new Map<string, boolean>();

  constructor(
    private readonly loader: Loader,
    /** Innermost first. */
    readonly copies: readonly Copy[] = [],
  ) {}

  /** Where the repository keeps what lies at this path. */
  stored(path: string): string {
    const copy = this.copies.find(({ at }) => isWithin(at, path));
    return copy ? posix.join(copy.of, posix.relative(`/${copy.at}`, `/${path}`)) : path;
  }

  read(path: string): string | undefined {
    const stored = this.stored(path);
    const text = this.loader.tree.read(stored);
    this.texts.set(stored, text);
    return text;
  }

  /** For `file()` and its like. An untracked file is not read: it may hold secrets, and a pipeline has its own. */
  bytes(path: string): Buffer | undefined {
    return this.read(path) === undefined || this.isUntracked(path)
      ? undefined
      : this.loader.tree.bytes(this.stored(path));
  }

  isUntracked(path: string): boolean {
    const stored = this.loader.realPath(this.stored(path));
    return !isDownloaded(stored) && this.loader.tree.isUntracked?.(stored) === true;
  }

  /** A source is never trusted for the package that it lies in, since a pull request can choose it through `values`. */
  callFor(source: string, unit: string): RemoteCall {
    return { source, trusted: false, defaultRegistry: registryOf(this.loader, this.stored(unit)) };
  }

  /** The folder that a call names, once it is downloaded. */
  downloaded(call: RemoteCall): string | undefined {
    const directory = downloadedFor(call, this.loader);
    this.packages.set(call, directory);
    return directory;
  }

  list(directory: string): readonly TreeEntry[] | undefined {
    const stored = this.stored(directory);
    const entries = this.loader.tree.list(stored);
    this.listings.set(stored, entries && namesOf(entries));
    return entries;
  }

  hasDirectory(path: string): boolean {
    const stored = this.stored(path);
    const isThere = this.loader.tree.list(stored) !== undefined;
    this.directories.set(stored, isThere);
    return isThere;
  }

  parse(path: string, syntax?: Syntax): Body | ParseFailure | undefined {
    if (this.read(path) === undefined) return undefined;
    return this.loader.parse(this.loader.realPath(this.stored(path)), syntax);
  }

  /** The file that a text was read from. */
  pathWithText(text: string): string | undefined {
    const path = [...this.texts].find(([, each]) => each === text)?.[0];
    return path === undefined ? undefined : this.loader.realPath(path);
  }

  /** The files that were read, and those in the folders that were listed. */
  get paths(): string[] {
    const read = [...this.texts].flatMap(([path, text]) => (text === undefined ? [] : [path]));
    const listed = [...this.listings.keys()].flatMap((directory) =>
      (this.loader.tree.list(directory) ?? []).flatMap(({ name, kind }) =>
        kind === "file" ? [posix.join(directory, name)] : [],
      ),
    );
    return distinct([...read, ...listed].flatMap((path) => [path, this.loader.realPath(path)]));
  }

  /** True if another revision would have given the same answers. */
  agreesWith(loader: Loader): boolean {
    const { tree } = loader;
    for (const [call, directory] of this.packages) if (downloadedFor(call, loader) !== directory) return false;
    for (const [path, text] of this.texts) if (tree.read(path) !== text) return false;
    for (const [path, isThere] of this.directories) if ((tree.list(path) !== undefined) !== isThere) return false;
    for (const [directory, names] of this.listings) {
      const entries = tree.list(directory);
      if ((entries && namesOf(entries)) !== names) return false;
    }
    return true;
  }
}

export function downloadedFor(call: RemoteCall, { packages }: Loader): string | undefined {
  const result = packages.resultOf(call);
  return typeof result === "string" ? result : undefined;
}

const namesOf = memoizedWeakly((entries: readonly TreeEntry[]) => entries.map(({ name }) => name).join("/"));
