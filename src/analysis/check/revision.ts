import { lazy, memoized } from "../../base/memoized";
import { environmentsOf } from "../../deployments/var-files";
import { probesAfter, runWithTypes, runWithValues, type Run } from "../../eval";
import { NONE_REMOVED, removedBy, type Change, type RemovedFiles } from "../../files/file-tree";
import { overlayTree } from "../../files/overlay-tree";
import { isWithin } from "../../files/paths";
import type { Environment } from "../../project/environment";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";
import { ModuleGraph } from "../../project/module-graph";
import { Project } from "../../project/project";
import { NO_CONFIG } from "../../settings/config";
import type { Settings } from "./settings";

/** Something to evaluate: a root in one environment, or a module by its types alone. */
export interface Target {
  /** The same in every revision that has it. */
  readonly key: string;
  readonly module: Module;
  readonly environment?: Environment;
}

/** One state of the files, and what there is to check in it. */
export class Revision {
  readonly project: Project;

  constructor(
    readonly loader: Loader,
    readonly settings: Settings,
    readonly graph: ModuleGraph = new ModuleGraph(loader, settings.paths, settings.config?.excludes),
    private readonly isRemoved: RemovedFiles = NONE_REMOVED,
  ) {
    this.project = new Project(loader, graph, settings.surroundings, isRemoved, settings.config?.providerTables);
  }

  /** The head of a change, which knows what files that takes away. */
  static after(change: Change | undefined, loader: Loader, settings: Settings): Revision {
    return new Revision(loader, settings, undefined, removedBy(change, loader.tree));
  }

  /** The same files with nothing left out by paths, exclusions or named var files. Undefined if nothing is. */
  readonly whole = lazy((): Revision | undefined => {
    const { paths, varFiles, config, isRepository = true } = this.settings;
    const hasAllPaths = paths.includes(".") || !isRepository;
    if (hasAllPaths && varFiles.length === 0 && (config ?? NO_CONFIG) === NO_CONFIG) return undefined;
    const settings = {
      paths: hasAllPaths ? paths : ["."],
      varFiles: [],
      config: { ...(config ?? NO_CONFIG), excludes: NO_CONFIG.excludes },
    };
    return new Revision(this.loader, settings, undefined, this.isRemoved);
  });

  before({ base, paths }: Change): Revision {
    return new Revision(this.loader.withTree(base, new Set(paths)), this.settings);
  }

  /** With the new texts of some files, which must call the same modules as before. */
  withEdits(files: ReadonlyMap<string, string>): Revision {
    return new Revision(
      this.loader.withTree(overlayTree(this.loader.tree, files)),
      this.settings,
      this.graph,
      this.isRemoved,
    );
  }

  /** Every target of these modules, the roots first. A module is not parsed until it is asked for here. */
  targetsIn(directories: readonly string[] = this.graph.modules): Target[] {
    const targets = directories.flatMap((directory) => [...this.targetsOf(directory).values()]);
    return [...targets.filter(({ environment }) => environment), ...targets.filter(({ environment }) => !environment)];
  }

  /** This revision's version of another's target. */
  counterpartOf({ key, module }: Target): Target | undefined {
    return this.targetsOf(module.directory).get(key);
  }

  private readonly targetsOf = memoized((directory: string): Map<string, Target> => {
    const module = this.graph.has(directory) ? this.loader.module(directory) : undefined;
    if (!module) return new Map();
    const { paths, varFiles, config = NO_CONFIG } = this.settings;
    const configured = config.roots.filter(({ path }) => this.loader.realPath(path) === directory);
    // The configuration can make a root of a module that another calls.
    const isRoot =
      this.graph.roots.has(directory) || (configured.length > 0 && paths.some((path) => isWithin(path, directory)));
    const environments = isRoot ? environmentsOf(this.project, module, varFiles, configured) : [];
    const targets: Target[] = [
      ...environments.map((environment) => ({ key: `values ${environment.name}`, module, environment })),
      { key: `types ${directory}`, module },
    ];
    return new Map(targets.map((target) => [target.key, target]));
  });

  run({ module, environment }: Target): Run {
    return environment ? runWithValues(this.project, environment) : runWithTypes(this.project, module);
  }

  /** The run, and the probes that follow from it. */
  runs(target: Target): [Run, ...Run[]] {
    const run = this.run(target);
    if (target.environment) return [run];
    const { directory } = target.module;
    const isCalled = !this.graph.roots.has(directory) || this.project.setByCallers(target.module).length > 0;
    return [run, ...probesAfter(run, isCalled)];
  }

  /** The var files that the settings name, which may have any extension. */
  get namedVarFiles(): string[] {
    const { varFiles, config = NO_CONFIG } = this.settings;
    return this.withLinkTargets([...varFiles, ...config.roots.flatMap((root) => root.varFiles)]);
  }

  /** The Terraform and var files that a target is made of. */
  filesOf({ module, environment }: Target): string[] {
    return [...this.codeOf(module.directory), ...this.withLinkTargets(environment?.varFiles ?? [])];
  }

  private withLinkTargets(paths: readonly string[]): string[] {
    return paths.flatMap((path) => [path, this.loader.realPath(path)]);
  }

  private readonly codeOf = memoized((directory: string): string[] =>
    [...this.graph.closure(directory)].flatMap((each) => this.loader.configFiles(each)),
  );
}
