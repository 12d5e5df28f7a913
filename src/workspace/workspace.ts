import { posix } from "node:path";
import type { Body, ParseFailure } from "../hcl/ast";
import { parseJsonConfig, parseJsonVariables } from "../hcl/json";
import { parseConfig } from "../hcl/parse";
import { undecodableText } from "../hcl/undecodable";
import { memoized, memoizedWeakly } from "../model/memoized";
import { assembleModule, configFilesAmong } from "./assemble";
import type { FileTree } from "./file-tree";
import { sourceOf, type Declaration, type Module } from "./module";
import { childPath } from "./stored-tree";

type Parsed = Body | ParseFailure;

/** The word where it is no part of a reference or a longer name. */
const MODULE_CALL = /(?<![\w.-])module(?![\w.-])/;

/** The parsed files and modules of one tree. Each is read once, and only when asked for. */
export class Workspace {
  /** `relative` is another revision of the same files. Whatever is the same in both is one object. */
  constructor(
    readonly tree: FileTree,
    private readonly relative?: Workspace,
    /** The paths that may differ from `relative`. Without it, the texts are compared. */
    private readonly changed?: ReadonlySet<string>,
  ) {}

  withTree(tree: FileTree, changed?: ReadonlySet<string>): Workspace {
    return new Workspace(tree, this, changed);
  }

  readonly parse = memoized((path: string): Parsed | undefined => {
    const text = this.tree.read(path);
    if (text === undefined) return undefined;
    if (this.relative?.tree.read(path) === text) return this.relative.parse(path);
    const parsed = parserFor(path)(path, text);
    const isUndecodable =
      !("kind" in parsed) && !path.endsWith(".json") && text.includes("\uFFFD") && !this.tree.isUtf8(path);
    return (isUndecodable ? undecodableText(parsed, text) : undefined) ?? parsed;
  });

  /** Undefined when the directory is missing or holds no Terraform. */
  readonly module = memoized((directory: string): Module | undefined => {
    const twin = this.twinFor(directory);
    if (twin) return twin.module(directory);
    const module = this.assembled(directory, this.configFiles(directory));
    return module.files.length > 0 ? module : undefined;
  });

  /** The module with only the files that may call another, which spares parsing the rest. */
  readonly moduleCalls: (directory: string) => Module = memoized((directory: string): Module => {
    const mayCall = (path: string): boolean => MODULE_CALL.test(this.tree.read(path) ?? "");
    return (
      this.twinFor(directory)?.moduleCalls(directory) ??
      this.assembled(directory, this.configFiles(directory).filter(mayCall))
    );
  });

  /** The other revision, if it has the same Terraform files in this directory. */
  private twinFor(directory: string): Workspace | undefined {
    const { relative, changed } = this;
    const paths = this.configFiles(directory);
    if (relative?.configFiles(directory).join() !== paths.join()) return undefined;
    const suspects = changed ? paths.filter((path) => changed.has(path)) : paths;
    return suspects.every((path) => relative.tree.read(path) === this.tree.read(path)) ? relative : undefined;
  }

  private assembled(directory: string, paths: readonly string[]): Module {
    const files = new Map<string, Parsed>();
    for (const path of paths) {
      const parsed = this.parse(path);
      if (parsed) files.set(path, parsed);
    }
    return assembleModule(directory, files);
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
    const directory = sourceDirectories(caller).get(call);
    return directory === undefined ? undefined : this.module(this.realPath(directory));
  }

  private readonly linksIn = memoized(
    (directory: string): Map<string, string> =>
      new Map(this.tree.list(directory)?.flatMap(({ name, target }) => (target === undefined ? [] : [[name, target]]))),
  );

  /** A finding in a symlinked file belongs where its text is. */
  readonly configFiles = memoized((directory: string): string[] => {
    const names = (this.tree.list(directory) ?? []).filter(({ kind }) => kind === "file").map(({ name }) => name);
    return configFilesAmong(names).map((name) => this.linksIn(directory).get(name) ?? childPath(directory, name));
  });
}

const sourceDirectories = memoizedWeakly(
  ({ directory, declarations }: Module): Map<Declaration, string | undefined> => {
    const calls = [...declarations.values()].filter(({ mode }) => mode === "module");
    return new Map(calls.map((call) => [call, localDirectory(directory, sourceOf(call))]));
  },
);

function parserFor(path: string): (path: string, text: string) => Parsed {
  if (/\.(tf|tofu)\.json$/.test(path)) return parseJsonConfig;
  return path.endsWith(".json") ? parseJsonVariables : parseConfig;
}

/** Joins a path to a directory. Undefined when it leaves the tree. */
export function pathWithin(directory: string, relative: string): string | undefined {
  if (posix.isAbsolute(relative)) return undefined;
  const path = posix.join(directory, relative).replace(/\/$/, "");
  return path === ".." || path.startsWith("../") ? undefined : path;
}

export function localDirectory(callerDirectory: string, source: string): string | undefined {
  const path = source.replaceAll("\\", "/");
  return /^\.\.?(\/|$)/.test(path) ? pathWithin(callerDirectory, path) : undefined;
}

export function isWithin(directory: string, path: string): boolean {
  return directory === "." || (path.startsWith(directory) && (path[directory.length] ?? "/") === "/");
}
