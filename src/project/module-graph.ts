import { distinctBy, reachable } from "../base/collections";
import { lazy, memoized } from "../base/memoized";
import { FileIndex, sourcesIn } from "./file-index";
import { localDirectory, type Loader } from "./loader";
import { callsIn, sourceOf, type Declaration } from "./module";
import { lockedProviders, providerRequirements, type Requirement } from "./providers";

const LOCAL = /^\./;
/** A directory in a package, which is what follows `//`. */
const IN_PACKAGE = /^(?!\.).*[^:]\/\/([^?]*[^?/])/;

/** How the modules under the searched paths call each other, and the providers that they ask for. No fix changes it. */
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
      this.callsIn(caller, LOCAL).filter((call) => isCalled(caller, call)),
    );
    const remote = [...this.remoteCalls()].flatMap(([subdirectory, calls]) =>
      `/${module}`.endsWith(`/${subdirectory}`) ? calls : [],
    );
    return [...local, ...remote].flatMap(({ block }) => [...block.body.attributes.keys()]);
  }

  readonly callees = memoized((directory: string): string[] => {
    const { loader } = this;
    // A module that only a broken file calls must not pass for a root, so the sources in such files count too.
    const unparsed = loader
      .moduleCalls(directory, LOCAL)
      .failures.flatMap(({ range }) => sourcesIn(loader.tree.read(range.path) ?? ""));
    const directories = [...this.callsIn(directory, LOCAL).map(sourceOf), ...unparsed].flatMap(
      (source) => localDirectory(directory, source) ?? [],
    );
    return [...new Set(directories.map(loader.realPath))].filter((called) => loader.configFiles(called).length > 0);
  });

  /** One provider release serves a whole root, so a module is bound by the constraints of all that run beside it. */
  readonly requirements = memoized((directory: string): readonly Requirement[] => {
    const { roots } = this;
    const above = roots.has(directory) ? [] : [...this.leadingTo([directory])].filter((each) => roots.has(each));
    const all: Requirement[] =
      above.length > 0
        ? above.flatMap((root) => this.requirements(root))
        : [...lockedProviders(this.loader, directory), ...[...this.closure(directory)].flatMap(this.ownRequirements)];
    return distinctBy(all, ({ source, constraint }) => `${source} ${constraint}`);
  });

  private readonly ownRequirements = memoized((directory: string): Requirement[] => {
    const module = this.loader.module(directory);
    return module ? providerRequirements(module) : [];
  });

  /** Those with such a source, and perhaps others. */
  private callsIn(directory: string, sources: RegExp): readonly Declaration[] {
    return callsIn(this.loader.moduleCalls(directory, sources));
  }

  /** By the directory that follows `//` in their source. */
  private readonly remoteCalls = lazy((): Map<string, Declaration[]> => {
    const bySubdirectory = new Map<string, Declaration[]>();
    for (const call of this.modules.flatMap((module) => this.callsIn(module, IN_PACKAGE))) {
      const subdirectory = IN_PACKAGE.exec(sourceOf(call))?.[1];
      if (subdirectory) bySubdirectory.set(subdirectory, [...(bySubdirectory.get(subdirectory) ?? []), call]);
    }
    return bySubdirectory;
  });
}
