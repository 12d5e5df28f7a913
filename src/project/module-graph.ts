import { distinct, groupBy, reachable } from "../base/collections";
import { lazy, memoized } from "../base/memoized";
import { FileIndex, sourcesIn } from "./file-index";
import { localDirectory, type Loader } from "./loader";
import { callsIn, sourceOf, type Declaration } from "./module";

/** How the modules under the searched paths call each other. No fix changes it. */
export class ModuleGraph {
  readonly files: FileIndex;
  /** The directories of those found by the search, and of those that they call. */
  readonly modules: readonly string[];
  /** The modules that no other calls. */
  readonly roots: ReadonlySet<string>;

  private readonly callers = new Map<string, string[]>();

  constructor(
    private readonly loader: Loader,
    paths: readonly string[],
    excludes: (path: string) => boolean = () => false,
  ) {
    this.files = new FileIndex(loader, paths, excludes);
    const found = this.files.modules;
    const all = new Set(found);
    const called = new Set<string>();
    for (const module of all) {
      for (const callee of this.callees(module)) {
        all.add(callee);
        const callers = this.callers.get(callee) ?? [];
        callers.push(module);
        this.callers.set(callee, callers);
        // Modules that call each other in a ring have no root but themselves.
        if (!called.has(callee) && !(found.has(callee) && this.closure(callee).has(module))) called.add(callee);
      }
    }
    this.modules = [...all];
    this.roots = new Set([...found].filter((module) => !called.has(module)));
  }

  /** The module and every local module that it leads to. */
  readonly closure = memoized((module: string): ReadonlySet<string> => reachable([module], this.callees));

  has(module: string): boolean {
    return this.files.modules.has(module) || this.callers.has(module);
  }

  /** These modules and every one that leads to them. */
  leadingTo(modules: Iterable<string>): ReadonlySet<string> {
    return reachable(modules, (module) => this.callers.get(module) ?? []);
  }

  /** The arguments that any call gives to a module, whether by a relative path or by this repository's own address. */
  argumentsGivenTo(module: string): string[] {
    const isCalled = (caller: string, call: Declaration): boolean => {
      const directory = localDirectory(caller, sourceOf(call));
      return directory !== undefined && this.loader.realPath(directory) === module;
    };
    const local = (this.callers.get(module) ?? []).flatMap((caller) =>
      this.callsIn(caller).calls.filter((call) => isCalled(caller, call)),
    );
    const remote = [...this.remoteCallers()]
      .filter(([subdirectory]) => `/${module}`.endsWith(`/${subdirectory}`))
      .flatMap(([subdirectory, callers]) =>
        callers.flatMap(({ caller }) =>
          this.callsIn(caller).calls.filter((call) => subdirectoryOf(sourceOf(call)) === subdirectory),
        ),
      );
    return [...local, ...remote].flatMap(({ block }) => [...block.body.attributes.keys()]);
  }

  readonly callees = memoized((directory: string): string[] => {
    const { loader } = this;
    if (!loader.possibleSources(directory).some((source) => source.startsWith("."))) return [];
    const { calls, unparsed } = this.callsIn(directory);
    const directories = [...calls.map(sourceOf), ...unparsed].flatMap(
      (source) => localDirectory(directory, source) ?? [],
    );
    return [...new Set(directories.map(loader.realPath))].filter((called) => loader.configFiles(called).length > 0);
  });

  /** A module that only a broken file calls must not pass for a root, so the sources in such files count too. */
  private readonly callsIn = memoized((directory: string): { calls: readonly Declaration[]; unparsed: string[] } => {
    const module = this.loader.moduleCalls(directory);
    return {
      calls: callsIn(module),
      unparsed: module.failures.flatMap(({ range }) => sourcesIn(this.loader.tree.read(range.path) ?? "")),
    };
  });

  /** The modules that may call a directory of a package, by that directory. */
  private readonly remoteCallers = lazy(() => {
    const calls = this.modules.flatMap((caller) =>
      distinct(this.loader.possibleSources(caller).flatMap((source) => subdirectoryOf(source) ?? [])).map(
        (subdirectory) => ({ caller, subdirectory }),
      ),
    );
    return groupBy(calls, ({ subdirectory }) => subdirectory);
  });
}

/** What follows `//` in a remote source. */
function subdirectoryOf(source: string): string | undefined {
  return /^(?!\.).*[^:]\/\/([^?]*[^?/])/.exec(source)?.[1];
}
