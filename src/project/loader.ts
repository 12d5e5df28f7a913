import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { memoized, memoizedWeakly } from "../base/memoized";
import type { FileTree } from "../files/file-tree";
import { childPath, pathWithin } from "../files/paths";
import type { Body, ParseFailure } from "../hcl/ast";
import { undecodableText } from "../hcl/parser/failure";
import { isConfigFile, PARSERS, syntaxNamedBy, type Syntax } from "../hcl/parser/syntax";
import { assembleModule, configFilesAmong, isOverride, type ModuleFile } from "./assemble";
import { isVarFile } from "./file-index";
import { callsIn, sourceOf, type Declaration, type Module } from "./module";
import { isDownloaded, isMounted, packageOf, Packages } from "./packages";

type Parsed = Body | ParseFailure;

/** `module`, where it is no part of a reference or a longer name. */
const MODULE_CALL = /(?<![\w.-])module(?![\w.-])/;

/** `source`, and its value if that is a string with no escape or interpolation. */
const SOURCE = /\bsource\b(?:"?\s*[=:]\s*"([^"\\$%\n]*)")?/g;

/** The parsed files and modules of one tree. Each is read once, and only when asked for. */
export class Loader {
  /** The files, with the run's remote packages among them. */
  readonly tree: FileTree;
  readonly packages: Packages;

  /** `relative` is another revision of the same files. Whatever is the same in both is one object. */
  constructor(
    tree: FileTree,
    private readonly relative?: Loader,
    /** The paths that may differ from `relative`. Without it, the texts are compared. */
    private readonly changed?: ReadonlySet<string>,
  ) {
    this.packages = relative?.packages ?? new Packages();
    this.tree = this.packages.mountedIn(tree);
  }

  withTree(tree: FileTree, changed?: ReadonlySet<string>): Loader {
    return new Loader(tree, this, changed);
  }

  parse(path: string, syntax: Syntax = this.syntaxOf(path)): Parsed | undefined {
    return this.parsedAs(syntax)(path);
  }

  /** A file that was reached through a symlink is read as the link's name says. */
  syntaxOf(path: string): Syntax {
    return this.linkedSyntax.get(path) ?? this.relative?.linkedSyntax.get(path) ?? syntaxNamedBy(path);
  }

  private readonly linkedSyntax = new Map<string, Syntax>();

  private readonly parsedAs = memoized((syntax: Syntax) =>
    memoized((path: string): Parsed | undefined => {
      const text = this.tree.read(path);
      if (text === undefined) return undefined;
      if (this.relative?.tree.read(path) === text) return this.relative.parse(path, syntax);
      const parsed = PARSERS[syntax](path, text);
      const isUndecodable =
        parsed.kind === "body" &&
        syntax === "hcl" &&
        text.includes("\uFFFD") &&
        !isUtf8(this.tree.bytes(path) ?? Buffer.of());
      return (isUndecodable ? undecodableText(parsed, text) : undefined) ?? parsed;
    }),
  );

  /** Undefined when the directory is missing or holds no Terraform. */
  readonly module = memoized((directory: string): Module | undefined => {
    const twin = this.twinFor(directory);
    if (twin) return twin.module(directory);
    const module = this.assembled(directory, this.filesIn(directory));
    return module.files.length > 0 ? module : undefined;
  });

  /** The module with only the files that may call another, or one of some `sources`. The rest is not parsed. */
  moduleCalls(directory: string, sources?: RegExp): Module {
    return this.callsMatching(sources)(directory);
  }

  private readonly callsMatching = memoized((sources: RegExp | undefined) => {
    const mayCall = (file: ModuleFile): boolean => {
      const text = this.tree.read(file.path) ?? "";
      if (!MODULE_CALL.test(text)) return false;
      if (!sources || isOverride(file)) return true;
      return [...text.matchAll(SOURCE)].some(([, source]) => source === undefined || sources.test(source));
    };
    return memoized(
      (directory: string): Module =>
        this.twinFor(directory)?.moduleCalls(directory, sources) ??
        this.assembled(directory, this.filesIn(directory).filter(mayCall)),
    );
  });

  /** The other revision, if it has the same Terraform files in this directory. */
  private twinFor(directory: string): Loader | undefined {
    const { relative, changed } = this;
    const paths = this.configFiles(directory);
    if (relative?.listingOf(directory) !== this.listingOf(directory)) return undefined;
    const suspects = changed ? paths.filter((path) => changed.has(path)) : paths;
    return suspects.every((path) => relative.tree.read(path) === this.tree.read(path)) ? relative : undefined;
  }

  private assembled(directory: string, files: readonly ModuleFile[]): Module {
    return assembleModule(
      directory,
      files.flatMap((file) => {
        const parsed = this.parse(file.path, syntaxNamedBy(file.name));
        return parsed ? [{ ...file, parsed }] : [];
      }),
    );
  }

  /** The path with its symlinks resolved, so that one file or directory has one name. */
  readonly realPath: (path: string) => string = memoized((path: string): string => {
    const { dir, base } = posix.parse(path);
    if (base === "." || base === "" || base === "..") return path;
    const parent = this.realPath(dir || ".");
    return this.linksIn(parent).get(base) ?? posix.join(parent, base);
  });

  /** The module that a call names by a relative path. */
  localModule(caller: Module, call: Declaration): Module | undefined {
    const directory = this.localDirectoryOf(caller, call);
    return directory === undefined ? undefined : this.module(directory);
  }

  localDirectoryOf(caller: Module, call: Declaration): string | undefined {
    const directory = sourceDirectories(caller).get(call);
    return directory === undefined ? undefined : this.realPath(directory);
  }

  private readonly linksIn = memoized((directory: string): Map<string, string> => {
    const links = new Map<string, string>();
    for (const { name, target } of this.tree.list(directory) ?? []) {
      if (target === undefined) continue;
      links.set(name, target);
      if (isConfigFile(name) || isVarFile(name)) this.linkedSyntax.set(target, syntaxNamedBy(name));
    }
    return links;
  });

  /** A finding in a symlinked file belongs where its text is. */
  readonly configFiles = memoized((directory: string): string[] => this.filesIn(directory).map(({ path }) => path));

  private readonly filesIn = memoized((directory: string): ModuleFile[] => {
    const names = (this.tree.list(directory) ?? []).filter(({ kind }) => kind === "file").map(({ name }) => name);
    return configFilesAmong(names).map((name) => ({
      name,
      path: this.linksIn(directory).get(name) ?? childPath(directory, name),
    }));
  });

  /** Equal in two revisions that have the same files under the same names. */
  readonly listingOf = memoized((directory: string): string =>
    this.filesIn(directory)
      .map(({ name, path }) => `${name}\0${path}`)
      .join("\0"),
  );
}

const sourceDirectories = memoizedWeakly(
  (module: Module): Map<Declaration, string | undefined> =>
    new Map(callsIn(module).map((call) => [call, localDirectory(module.directory, sourceOf(call))])),
);

/** Undefined for a path that leaves the caller's package, which Terraform refuses, or that leads into our cache. */
export function localDirectory(callerDirectory: string, source: string): string | undefined {
  const path = source.replaceAll("\\", "/");
  const directory = /^\.\.?(\/|$)/.test(path) ? pathWithin(callerDirectory, path) : undefined;
  if (directory === undefined || !(isDownloaded(callerDirectory) || isMounted(directory))) return directory;
  return packageOf(directory) === packageOf(callerDirectory) ? directory : undefined;
}
