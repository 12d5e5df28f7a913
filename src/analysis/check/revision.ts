import { distinct } from "../../base/collections";
import { lazy, memoized } from "../../base/memoized";
import { deploymentsIn, mayBearOn, otherDirectories } from "../../deployments";
import { configuredVarFiles } from "../../deployments/configured";
import type { Search } from "../../deployments/finder";
import type { Terragrunt } from "../../deployments/terragrunt";
import { surveyAgain, terragruntIn } from "../../deployments/terragrunt-units";
import { probesAfter, runWithTypes, runWithValues, type Focus, type Run } from "../../eval";
import { NONE_REMOVED, removedBy, type Change, type RemovedFiles } from "../../files/file-tree";
import { overlayTree } from "../../files/overlay-tree";
import { inputFilesOf, type Deployment } from "../../project/deployment";
import { FileIndex } from "../../project/file-index";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";
import { ModuleGraph } from "../../project/module-graph";
import { Project } from "../../project/project";
import { NO_CONFIG } from "../../settings/config";
import type { Settings } from "./settings";

/** Something to evaluate: a deployment, or a module by its types alone. */
export interface Target {
  /** The same in every revision that has it. */
  readonly key: string;
  readonly module: Module;
  readonly deployment?: Deployment;
}

/** One state of the files, and what there is to check in it. */
export class Revision {
  readonly project: Project;
  private readonly search: Search;

  constructor(
    readonly loader: Loader,
    readonly settings: Settings,
    readonly graph: ModuleGraph = new ModuleGraph(loader, settings.paths, settings.config?.excludes),
    private readonly isRemoved: RemovedFiles = NONE_REMOVED,
  ) {
    this.project = new Project(
      loader,
      graph,
      settings.surroundings,
      isRemoved,
      settings.config?.providerTables,
      settings.isRepository,
    );
    const { paths, varFiles, workspace, isRepository = true, config = NO_CONFIG } = settings;
    const repository = (): FileIndex => repositoryOf(graph, loader, settings);
    this.search = {
      project: this.project,
      repository,
      paths,
      isRepository,
      varFiles,
      workspace,
      configured: config.roots,
    };
  }

  /** The directories that may have deployments, besides those of modules. */
  readonly otherDirectories = lazy((): readonly string[] => otherDirectories(this.search));

  /** The files of the whole repository, also where only a part of it is checked. */
  get repository(): FileIndex {
    return this.search.repository();
  }

  get terragrunt(): Terragrunt {
    return terragruntIn(this.search);
  }

  surveyStacksAgain(): void {
    surveyAgain(this.search);
  }

  /** Every directory that may have a target. */
  get directories(): string[] {
    return distinct([...this.graph.modules, ...this.otherDirectories()]);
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
      this.loader.withTree(overlayTree(this.loader.tree, files), new Set([...files.keys()].map(this.loader.realPath))),
      this.settings,
      this.graph,
      this.isRemoved,
    );
  }

  /** Every target of these modules, the roots first. A module is not parsed until it is asked for here. */
  targetsIn(directories: readonly string[] = this.directories): Target[] {
    const targets = directories.flatMap((directory) => [...this.targetsOf(directory).values()]);
    return [...targets.filter(({ deployment }) => deployment), ...targets.filter(({ deployment }) => !deployment)];
  }

  /** This revision's version of another's target. */
  counterpartOf({ key, module, deployment }: Target): Target | undefined {
    return deployment ? this.targetsOf(deployment.directory).get(key) : this.typesTargetOf(module.directory);
  }

  private readonly targetsOf = memoized((directory: string): Map<string, Target> => {
    const byTypes = this.typesTargetOf(directory);
    const targets: Target[] = [
      ...deploymentsIn(directory, this.search).map((deployment) => ({
        key: `values ${directory} ${deployment.id}`,
        module: deployment.root,
        deployment,
      })),
      ...(byTypes ? [byTypes] : []),
    ];
    return new Map(targets.map((target) => [target.key, target]));
  });

  private readonly typesTargetOf = memoized((directory: string): Target | undefined => {
    const module = this.graph.has(directory) ? this.loader.module(directory) : undefined;
    return module && { key: `types ${directory}`, module };
  });

  run({ module, deployment }: Target, focus?: Focus): Run {
    return deployment ? runWithValues(this.project, deployment, focus) : runWithTypes(this.project, module, focus);
  }

  /** The run, and the probes that follow from it. */
  runs(target: Target, focus?: Focus): [Run, ...Run[]] {
    const run = this.run(target, focus);
    if (target.deployment) return [run];
    const { directory } = target.module;
    const isCalled = !this.graph.roots.has(directory) || this.project.setByCallers(target.module).length > 0;
    return [run, ...probesAfter(run, isCalled)];
  }

  /** Whether the settings or a pipeline name one of these files for a root. Such a var file may have any extension. */
  namesAnyOf(paths: readonly string[], directory: string): boolean {
    const named = this.withLinkTargets([...this.settings.varFiles, ...configuredVarFiles(directory, this.search)]);
    return named.some((path) => paths.includes(path)) || mayBearOn(directory, paths, this.search);
  }

  /** The files that a target is made of. */
  filesOf({ module, deployment }: Target): string[] {
    return [...this.codeOf(module.directory), ...this.valueFilesOf(deployment)];
  }

  valueFilesOf(deployment: Deployment | undefined): string[] {
    return this.withLinkTargets(inputFilesOf(deployment));
  }

  private withLinkTargets(paths: readonly string[]): string[] {
    return paths.flatMap((path) => [path, this.loader.realPath(path)]);
  }

  /** The files of a module and of all that it calls. */
  readonly codeOf = memoized((directory: string): string[] =>
    [...this.graph.closure(directory)].flatMap((each) => this.loader.configFiles(each)),
  );
}

const repositories = new WeakMap<ModuleGraph, FileIndex>();

/** It is kept with the graph, since no fix adds a file that finders look for. */
function repositoryOf(graph: ModuleGraph, loader: Loader, { paths, config, isRepository = true }: Settings): FileIndex {
  if (paths.includes(".") || !isRepository) return graph.files;
  return memoized(() => new FileIndex(loader, ["."], (config ?? NO_CONFIG).excludes), repositories)(graph);
}
