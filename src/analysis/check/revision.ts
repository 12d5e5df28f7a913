import { probesAfter } from "../../eval/probes";
import { runWithTypes, runWithValues, type Run } from "../../eval/graph/run";
import { environmentsOf, type Environment } from "../../deployments/var-files";
import type { Change } from "../../files/file-tree";
import { Layout } from "../../project/project";
import type { Module } from "../../project/module";
import { Outline } from "../../project/module-graph";
import { overlayTree } from "../../files/overlay-tree";
import { NONE_REMOVED, removedBy, type RemovedFiles } from "../../files/removed-files";
import { isWithin, type Workspace } from "../../project/loader";
import { NO_CONFIG } from "../../settings/config";
import { lazy, memoized } from "../../base/memoized";
import type { Settings } from "./settings";

/** Something to evaluate: a root in one environment, or a module by its types alone. */
export interface Subject {
  /** The same in every revision that has it. */
  readonly key: string;
  readonly module: Module;
  readonly environment?: Environment;
}

/** One state of the files, and what there is to check in it. */
export class Revision {
  readonly layout: Layout;

  constructor(
    readonly workspace: Workspace,
    readonly settings: Settings,
    readonly outline: Outline = new Outline(workspace, settings.paths, settings.config?.excludes),
    private readonly isRemoved: RemovedFiles = NONE_REMOVED,
  ) {
    this.layout = new Layout(workspace, outline, settings.surroundings, isRemoved);
  }

  /** The head of a change, which knows what files that takes away. */
  static after(change: Change | undefined, workspace: Workspace, settings: Settings): Revision {
    return new Revision(workspace, settings, undefined, removedBy(change, workspace.tree));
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
    return new Revision(this.workspace, settings, undefined, this.isRemoved);
  });

  before({ base, paths }: Change): Revision {
    return new Revision(this.workspace.withTree(base, new Set(paths)), this.settings);
  }

  /** With the new texts of some files, which must call the same modules as before. */
  withEdits(files: ReadonlyMap<string, string>): Revision {
    return new Revision(
      this.workspace.withTree(overlayTree(this.workspace.tree, files)),
      this.settings,
      this.outline,
      this.isRemoved,
    );
  }

  /** Every subject of these modules, the roots first. A module is not parsed until it is asked for here. */
  subjectsIn(directories: readonly string[] = this.outline.modules): Subject[] {
    const subjects = directories.flatMap((directory) => [...this.subjectsOf(directory).values()]);
    return [
      ...subjects.filter(({ environment }) => environment),
      ...subjects.filter(({ environment }) => !environment),
    ];
  }

  /** This revision's version of another's subject. */
  counterpartOf({ key, module }: Subject): Subject | undefined {
    return this.subjectsOf(module.directory).get(key);
  }

  private readonly subjectsOf = memoized((directory: string): Map<string, Subject> => {
    const module = this.outline.has(directory) ? this.workspace.module(directory) : undefined;
    if (!module) return new Map();
    const { paths, varFiles, config = NO_CONFIG } = this.settings;
    const configured = config.roots.filter(({ path }) => this.workspace.realPath(path) === directory);
    // The configuration can make a root of a module that another calls.
    const isRoot =
      this.outline.roots.has(directory) || (configured.length > 0 && paths.some((path) => isWithin(path, directory)));
    const environments = isRoot ? environmentsOf(this.layout, module, varFiles, configured) : [];
    const subjects: Subject[] = [
      ...environments.map((environment) => ({ key: `values ${environment.name}`, module, environment })),
      { key: `types ${directory}`, module },
    ];
    return new Map(subjects.map((subject) => [subject.key, subject]));
  });

  run({ module, environment }: Subject): Run {
    return environment ? runWithValues(this.layout, environment) : runWithTypes(this.layout, module);
  }

  /** The run, and the probes that follow from it. */
  runs(subject: Subject): [Run, ...Run[]] {
    const run = this.run(subject);
    if (subject.environment) return [run];
    const { directory } = subject.module;
    const isCalled = !this.outline.roots.has(directory) || this.layout.setByCallers(subject.module).length > 0;
    return [run, ...probesAfter(run, isCalled)];
  }

  /** The var files that the settings name, which may have any extension. */
  get namedVarFiles(): string[] {
    const { varFiles, config = NO_CONFIG } = this.settings;
    return this.withLinkTargets([...varFiles, ...config.roots.flatMap((root) => root.varFiles)]);
  }

  /** The Terraform and var files that a subject is made of. */
  filesOf({ module, environment }: Subject): string[] {
    return [...this.codeOf(module.directory), ...this.withLinkTargets(environment?.varFiles ?? [])];
  }

  private withLinkTargets(paths: readonly string[]): string[] {
    return paths.flatMap((path) => [path, this.workspace.realPath(path)]);
  }

  private readonly codeOf = memoized((directory: string): string[] =>
    [...this.outline.closure(directory)].flatMap((each) => this.workspace.configFiles(each)),
  );
}
