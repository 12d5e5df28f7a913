import { posix } from "node:path";
import { distinct, groupBy } from "../../base/collections";
import { lazy, memoized } from "../../base/memoized";
import { ancestorsOf, isWithin } from "../../files/paths";
import { isExample } from "../../project/examples";
import { isAutomatic, type FileIndex } from "../../project/file-index";
import type { Loader } from "../../project/loader";
import { copiedTo } from "../../project/templates";
import { variableNamesIn } from "../../project/variable-names";
import { isLibrary, tellingWordsOf, wordsOf } from "./names";
import { varFileAt, type VarFile } from "./var-file";

/** The var files of a repository, and the modules that their paths and keys point to. Nothing is parsed until it is asked for. */
export class VarFileIndex {
  constructor(
    readonly loader: Loader,
    private readonly files: FileIndex,
  ) {}

  readonly fileAt = memoized((path: string): VarFile => varFileAt(this.loader, path));

  /** The var files that lie in this module, or in none, but for those that Terraform loads by itself. */
  ownedBy(module: string | undefined): readonly string[] {
    return this.byOwner().get(module) ?? [];
  }

  /** The var files that lie in no module and no example. */
  readonly loose = lazy((): readonly VarFile[] =>
    this.ownedBy(undefined)
      .filter((path) => !isExample(this.loader, posix.dirname(path)))
      .map(this.fileAt),
  );

  /** The var files that the roots below a directory may take, and no root outside it. */
  readonly meantFor = memoized((directory: string): readonly string[] =>
    [...this.ownedBy(directory), ...(this.looseByAncestor().get(directory) ?? []).map(({ path }) => path)].filter(
      (path) =>
        !isExample(this.loader, posix.dirname(path), directory) &&
        (this.ownerOf(path) !== undefined || this.reachOf(path) === directory),
    ),
  );

  /**
   * Templates such as `terraform.tfvars.example` whose copies are not committed: those under a root, and those
   * around it for a shared layer, such as `config/common.tfvars.example`.
   */
  uncopiedFor(root: string): readonly VarFile[] {
    return this.uncopied().flatMap(({ file, owner }) => {
      const reach = owner === undefined && file.isShared ? this.reachOf(file.path) : undefined;
      return owner === root || (reach !== undefined && isWithin(reach, root)) ? [file] : [];
    });
  }

  private readonly uncopied = lazy(() =>
    this.files.named(".tfvars").flatMap((path) => {
      const copy = copiedTo(path);
      if (copy === undefined || this.loader.tree.read(copy) !== undefined) return [];
      return { file: this.fileAt(path), owner: this.ownerOf(path) };
    }),
  );

  /** The nearest module around a var file that has any variable to set. An example keeps its files in any case. */
  ownerOf(path: string): string | undefined {
    return ancestorsOf(posix.dirname(path)).find(this.keepsVarFiles);
  }

  /** A folder of `variable` blocks that roots link to. It is not deployed, though var files lie in it. */
  readonly sharesDeclarations = memoized((directory: string): boolean => {
    const isOwnAndLinked = (path: string): boolean =>
      this.files.linkedFiles.has(path) && posix.dirname(path) === directory;
    const module = this.loader.configFiles(directory).some(isOwnAndLinked) && this.loader.module(directory);
    if (!module || module.failures.length > 0) return false;
    return [...module.declarations.values()].every(({ mode }) => mode === "data");
  });

  /**
   * The modules whose paths a var file's path repeats most fully: `vars/prod/db.tfvars` names `stacks/db`, or
   * `live/prod/db` if there is one. A module that declares none of its keys shares the name by chance, and so does
   * `apps/dns` with `dns/config/account.tfvars`, where `dns/` has roots of its own for the file.
   */
  readonly modulesNamedBy = memoized((path: string): ReadonlySet<string> => {
    const candidates = distinct(tellingWordsOf(path).flatMap((word) => this.byWord().get(word) ?? []));
    const home = directoryAround(path, this.likelyFor(path)) ?? ".";
    const scores = candidates
      .filter(({ module }) => isWithin(home, module) || likeness(posix.relative(`/${home}`, `/${path}`), module) > 0)
      .map(({ module }) => ({ module, score: likeness(path, module) }))
      .filter(
        ({ module, score }) => score > 0 && (this.fileAt(path).keys.length === 0 || this.fitsOf(path).has(module)),
      );
    const best = scores.reduce((most, { score }) => Math.max(most, score), 0);
    return new Set(scores.filter(({ score }) => score === best).map(({ module }) => module));
  });

  /** No other root declares as many of the file's keys. */
  fitsBest(path: string, root: string): boolean {
    const fits = this.fitsOf(path);
    const own = fits.get(root) ?? 0;
    return [...fits].every(([module, count]) => module === root || count < own || isExample(this.loader, module));
  }

  /** An empty file that is named after a root is there only because every deployment must have one. */
  readonly hasFileForEveryRoot = memoized((directory: string): boolean =>
    this.meantFor(directory).some((path) => {
      const { keys, isReadable } = this.fileAt(path);
      return isReadable && keys.length === 0 && this.modulesNamedBy(path).size > 0;
    }),
  );

  /**
   * The nearest directory around a var file that holds a root which it may be for. So one account's
   * `config/account.tfvars` goes to no root of another account.
   */
  private readonly reachOf = memoized((path: string): string | undefined => {
    const [named, likely] = [[...this.modulesNamedBy(path)], this.likelyFor(path)];
    return directoryAround(path, named.length > 0 ? named : likely.length > 0 ? likely : this.roots());
  });

  /** The modules that declare at least half as many of a file's keys as any does. */
  private readonly likelyFor = memoized((path: string): readonly string[] => {
    const fits = [...this.fitsOf(path)];
    const best = fits.reduce((most, [, count]) => Math.max(most, count), 0);
    return fits.flatMap(([module, count]) => (count * 2 >= best ? [module] : []));
  });

  /** How many of a file's keys each module declares. */
  private readonly fitsOf = memoized((path: string): ReadonlyMap<string, number> => {
    const counts = new Map<string, number>();
    for (const key of this.fileAt(path).keys)
      for (const { module } of this.byVariable().get(key) ?? []) counts.set(module, (counts.get(module) ?? 0) + 1);
    return counts;
  });

  private readonly keepsVarFiles = memoized((directory: string): boolean => {
    const { loader } = this;
    if (loader.configFiles(directory).length === 0 || this.sharesDeclarations(directory)) return false;
    return variableNamesIn(loader)(directory).size > 0 || isExample(loader, directory);
  });

  private readonly byOwner = lazy(() => {
    const isLoaded = (path: string): boolean =>
      isAutomatic(posix.basename(path)) && this.loader.configFiles(posix.dirname(path)).length > 0;
    const paths = this.files.varFiles().filter((path) => !isLoaded(path));
    return groupBy(paths, (path) => this.ownerOf(path));
  });

  private readonly looseByAncestor = lazy(() =>
    groupBy(
      this.ownedBy(undefined).flatMap((path) => ancestorsOf(posix.dirname(path)).map((around) => ({ path, around }))),
      ({ around }) => around,
    ),
  );

  /** The modules whose paths suggest a root. Calls cannot tell, as they are followed only in the checked paths. */
  private readonly roots = lazy(() =>
    [...this.files.modules].filter((each) => !isLibrary(each) && !this.sharesDeclarations(each)),
  );

  private readonly byWord = lazy(() => this.rootsBy((module) => distinct(tellingWordsOf(module))));
  private readonly byVariable = lazy(() => this.rootsBy((module) => [...variableNamesIn(this.loader)(module)]));

  private rootsBy(namesOf: (module: string) => readonly string[]): ReadonlyMap<string, readonly { module: string }[]> {
    const entries = this.roots().flatMap((module) => namesOf(module).map((name) => ({ name, module })));
    return groupBy(entries, ({ name }) => name);
  }
}

/** The nearest directory around a file that holds one of these modules. */
function directoryAround(path: string, modules: readonly string[]): string | undefined {
  return ancestorsOf(posix.dirname(path)).find((each) => modules.some((module) => isWithin(each, module)));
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
