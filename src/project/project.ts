import { posix } from "node:path";
import { memoized } from "../base/memoized";
import type { Module } from "./module";
import type { Outline } from "./module-graph";
import { lockedProviders, providerRequirements, type Requirement } from "./providers";
import { NONE_REMOVED, type RemovedFiles } from "../files/removed-files";
import { allowsMajor } from "./versions";
import type { Workspace } from "./loader";

/** What a module's place among the others means for it. */
export class Layout {
  constructor(
    readonly workspace: Workspace,
    readonly outline: Outline,
    /** The whole repository, where it has been searched. What lies outside the checked paths bears on what is inside. */
    private readonly around: Outline = outline,
    readonly isRemoved: RemovedFiles = NONE_REMOVED,
  ) {}

  /** The module and every local module that it leads to. */
  readonly closure = memoized(({ directory }: Module): readonly Module[] =>
    [...this.outline.closure(directory)].flatMap((each) => this.workspace.module(each) ?? []),
  );

  /** The var files whose nearest module is this one, or that lie in none. */
  varFilesUnder(module: Module | undefined): readonly string[] {
    return module
      ? this.outline.inventory.varFilesUnder(module.directory)
      : this.around.inventory.varFilesUnder(undefined);
  }

  /** The variables that callers which we do not evaluate give to a module that looks like a root. */
  setByCallers({ directory, variables }: Module): string[] {
    return this.around.inventory.isRunByTest(directory)
      ? [...variables.keys()]
      : this.around.argumentsGivenTo(directory);
  }

  /** False when a lock file or a constraint keeps the module from running with this major version of a provider. */
  allowsProvider({ directory }: Module, source: string, major: number): boolean {
    return this.requirements(directory).every(
      (required) => required.source !== source || allowsMajor(required.constraint, major),
    );
  }

  /** True when a name that the module lacks may be declared in a file that we do not see with it. */
  readonly isPartial = memoized(({ directory, failures, files }: Module): boolean => {
    const isLinkedElsewhere = (path: string): boolean =>
      this.around.inventory.linkedFiles.has(path) && posix.dirname(path) === directory;
    return failures.length > 0 || files.some(isLinkedElsewhere) || this.around.inventory.isRunByTerragrunt(directory);
  });

  isRunByTerragrunt({ directory }: Module): boolean {
    return this.around.inventory.isRunByTerragrunt(directory);
  }

  /** One provider release serves a whole root, so a module is bound by the constraints of all that run beside it. */
  private readonly requirements = memoized((directory: string): readonly Requirement[] => {
    const { roots } = this.around;
    const above = roots.has(directory) ? [] : [...this.around.leadingTo([directory])].filter((each) => roots.has(each));
    const all: Requirement[] =
      above.length > 0
        ? above.flatMap((root) => this.requirements(root))
        : [
            ...lockedProviders(this.workspace, directory),
            ...[...this.around.closure(directory)].flatMap(this.ownRequirements),
          ];
    return [...new Map(all.map((each) => [`${each.source} ${each.constraint}`, each])).values()];
  });

  private readonly ownRequirements = memoized((directory: string): Requirement[] => {
    const module = this.workspace.module(directory);
    return module ? providerRequirements(module) : [];
  });
}
