import { posix } from "node:path";
import { memoized } from "../base/memoized";
import { NONE_REMOVED, type RemovedFiles } from "../files/file-tree";
import type { OwnTables } from "../providers";
import type { Loader } from "./loader";
import type { Module } from "./module";
import type { ModuleGraph } from "./module-graph";
import { allowsMajor } from "./versions";

/** The modules of one revision, and what each takes from its callers: values, files and provider versions. */
export class Project {
  constructor(
    readonly loader: Loader,
    readonly graph: ModuleGraph,
    /** The whole repository, where it has been searched. What lies outside the checked paths bears on what is inside. */
    private readonly around: ModuleGraph = graph,
    readonly isRemoved: RemovedFiles = NONE_REMOVED,
    readonly providerTables?: OwnTables,
    /** Outside a repository, the top of the tree is that of the disk. */
    readonly isRepository: boolean = true,
  ) {}

  /** The module and every local module that it leads to. */
  readonly closure = memoized(({ directory }: Module): readonly Module[] =>
    [...this.graph.closure(directory)].flatMap((each) => this.loader.module(each) ?? []),
  );

  /** The variables that callers which we do not evaluate give to a module that looks like a root. */
  setByCallers({ directory, variables }: Module): string[] {
    return this.around.files.isRunByTest(directory) ? [...variables.keys()] : this.around.argumentsGivenTo(directory);
  }

  /** False when a lock file or a constraint keeps the module from running with this major version of a provider. */
  allowsProvider({ directory }: Module, source: string, major: number): boolean {
    return this.around
      .requirements(directory)
      .every((required) => required.source !== source || allowsMajor(required.constraint, major));
  }

  /** True when a name that the module lacks may be declared in a file that we do not see with it. */
  readonly isPartial = memoized((module: Module): boolean => this.lacksFiles(module) || this.isRunByTerragrunt(module));

  /** One of its files is unreadable, or generated out of our sight, or is linked into a module that has others. */
  lacksFiles({ directory, failures, files, isPartial }: Module): boolean {
    const isLinkedElsewhere = (path: string): boolean =>
      this.around.files.linkedFiles.has(path) && posix.dirname(path) === directory;
    return isPartial === true || failures.length > 0 || files.some(isLinkedElsewhere);
  }

  get hasTerragrunt(): boolean {
    return this.around.files.hasTerragrunt;
  }

  isRunByTerragrunt({ directory }: Module): boolean {
    return this.around.files.isRunByTerragrunt(directory);
  }

  isNamedByTerragrunt({ directory }: Module): boolean {
    return this.around.files.isNamedByTerragrunt(directory);
  }
}
