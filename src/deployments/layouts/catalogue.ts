import { posix } from "node:path";
import { distinct, groupBy } from "../../base/collections";
import { lazy, memoized } from "../../base/memoized";
import { ancestorsOf, isWithin } from "../../files/paths";
import { isVarFile, type FileIndex } from "../../project/file-index";
import type { Loader } from "../../project/loader";
import { tellingWordsOf, varFileAt, wordsOf, type VarFile } from "./var-file";

/** The var files of a repository, and the modules that their paths point to. Nothing is parsed until it is asked for. */
export class Catalogue {
  constructor(
    private readonly loader: Loader,
    private readonly index: FileIndex,
  ) {}

  readonly fileAt = memoized((path: string): VarFile => varFileAt(this.loader, path));

  /** The var files whose nearest module is this one, or that lie in none. */
  ownedBy(module: string | undefined): readonly string[] {
    return this.byOwner().get(module) ?? [];
  }

  /** The var files below a directory that lie in no module, or in one that holds the whole directory. */
  readonly looseBelow = memoized((directory: string): readonly string[] =>
    [undefined, ...ancestorsOf(directory)]
      .flatMap((owner) => this.ownedBy(owner))
      .filter((path) => isWithin(directory, path)),
  );

  /** The module that a var file lies in. */
  ownerOf(path: string): string | undefined {
    return ancestorsOf(posix.dirname(path)).find((each) => this.isModule(each));
  }

  /** A folder of `variable` blocks that roots link to. It is not deployed, though var files lie in it. */
  readonly sharesDeclarations = memoized((directory: string): boolean => {
    if (!this.loader.configFiles(directory).some((path) => this.index.linkedFiles.has(path))) return false;
    const module = this.loader.module(directory);
    return module !== undefined && module.declarations.size + module.outputs.size + module.failures.length === 0;
  });

  /**
   * The modules whose paths a var file's path repeats most fully: `vars/prod/db.tfvars` names `stacks/db`, or
   * `live/prod/db` if there is one. The directories that both lie in say nothing.
   */
  readonly modulesNamedBy = memoized((path: string): ReadonlySet<string> => {
    const candidates = distinct(tellingWordsOf(path).flatMap((word) => this.byWord().get(word) ?? []));
    const scores = candidates.map(({ module }) => ({ module, score: likeness(path, module) }));
    const best = scores.reduce((most, { score }) => Math.max(most, score), 1);
    return new Set(scores.filter(({ score }) => score === best).map(({ module }) => module));
  });

  private isModule(directory: string): boolean {
    return this.loader.configFiles(directory).length > 0 && !this.sharesDeclarations(directory);
  }

  private readonly byOwner = lazy(() => groupBy(this.index.paths.filter(isVarFile), (path) => this.ownerOf(path)));

  private readonly byWord = lazy(() => {
    // A library module is not what a var file is named after.
    const modules = [...this.index.modules].filter((each) => this.isModule(each) && !/(^|\/)_?modules\//.test(each));
    const entries = modules.flatMap((module) => distinct(tellingWordsOf(module)).map((word) => ({ word, module })));
    return groupBy(entries, ({ word }) => word);
  });
}

/** The words in those of the module's directory names that the file's path repeats, below where the two part. */
function likeness(path: string, module: string): number {
  const fork = ancestorsOf(module).find((each) => isWithin(each, path)) ?? ".";
  const below = (each: string): string => (fork === "." ? each : each.slice(fork.length + 1));
  const text = ` ${wordsOf(below(path)).join(" ")} `;
  return below(module)
    .split("/")
    .filter((name) => text.includes(` ${wordsOf(name).join(" ")} `))
    .flatMap(tellingWordsOf).length;
}
