import { posix } from "node:path";
import { lazy, memoizedWeakly } from "../base/memoized";
import { listOf, prose, type Prose } from "../base/prose";
import { isEncrypted } from "../files/encrypted";
import {
  assignmentsIn,
  fileSources,
  unseenSource,
  type Deployment,
  type Discovery,
  type ValueSource,
} from "../project/deployment";
import { isExample } from "../project/examples";
import { isRequired, type Module } from "../project/module";
import type { Project } from "../project/project";
import { copiedTo, isTemplate } from "../project/templates";
import { automaticVarFiles, deploymentOf, type Finder, type Search } from "./finder";
import { VarFileIndex } from "./layouts/var-file-index";
import { pairsOf, type Pair } from "./layouts/pairing";
import { stacksOf, type Stack } from "./layouts/stacks";
import type { VarFile } from "./layouts/var-file";

/** A root with each stack of var files that the repository has for it, and on its own values. */
export const varFiles: Finder = {
  find(directory, earlier, search) {
    const { project } = search;
    const root = project.graph.roots.has(directory) ? project.loader.module(directory) : undefined;
    if (!root || earlier.some(({ found }) => found.certainty === "stated")) return earlier;
    if (search.varFiles.length > 0) {
      const reason = prose`Its var files were named.`;
      return [deploymentOf(project.loader, root, { finder: "var-files", reason, certainty: "stated" })];
    }
    const index = indexOf(search);
    if (index.sharesDeclarations(directory)) return earlier;
    return [...earlier, ...new RootValues(root, index, project).deployments()];
  },
};

const indexOf = memoizedWeakly(({ project, repository }: Search) => new VarFileIndex(project.loader, repository()));

const EVIDENCE: Readonly<Record<Pair["evidence"], Prose>> = {
  inside: prose`lies under the root`,
  name: prose`is named after the root`,
  link: prose`lies with declarations that the root links to`,
  keys: prose`sets variables that the root declares`,
  "some-keys": prose`sets some of the root's variables`,
};

/** The var files that one root may take. */
class RootValues {
  private readonly automatic: readonly string[];
  /** The variables that the automatic var files set. */
  private readonly assigned: ReadonlySet<string>;
  /** Those that have neither that nor a default. */
  private readonly required: ReadonlySet<string>;
  private readonly pairs: readonly Pair[];
  private readonly byCallers: readonly ValueSource[];

  constructor(
    private readonly root: Module,
    private readonly index: VarFileIndex,
    project: Project,
  ) {
    this.automatic = automaticVarFiles(project.loader, root.directory);
    this.assigned = new Set(this.automatic.flatMap((path) => [...assignmentsIn(project.loader, path).keys()]));
    this.required = new Set(
      [...root.variables.keys()].filter((name) => isRequired(root, name) && !this.assigned.has(name)),
    );
    this.pairs = pairsOf(root, this.automatic, index);
    const given = project.isRunByTerragrunt(root) ? [...root.variables.keys()] : project.setByCallers(root);
    // A source that could be any folder is no reason to doubt the values that a root has of its own.
    this.byCallers = unseenSource(
      project.isNamedByTerragrunt(root) ? given : given.filter((name) => !this.assigned.has(name)),
      prose`A caller that was not evaluated sets it.`,
    );
  }

  deployments(): Deployment[] {
    const stacks = stacksOf(this.pairs, this.root.directory, this.required).filter((stack) => this.mayExist(stack));
    const sure = stacks.filter(isSure);
    return [...this.onItsOwn(sure), ...stacks.map((stack) => this.withStack(stack))];
  }

  private mayExist(stack: Stack): boolean {
    if (!stack.lacksNamesake) return true;
    const keys = keysOf(stack);
    return [...this.required].every((name) => keys.has(name)) && !this.index.hasFileForEveryRoot(stack.own[0].around);
  }

  private withStack(stack: Stack): Deployment {
    const { id, own, layers, possibleLayers } = stack;
    const [file] = own;
    const pathsOf = (files: readonly Pair[]): string[] => files.map(({ path }) => path);
    const paths = pathsOf([...layers, ...own]);
    const evidence = isSure(stack)
      ? ({ certainty: "inferred", reason: prose`${posix.basename(file.path)} ${EVIDENCE[file.evidence]}.` } as const)
      : ({ certainty: "guess", reason: prose`That the root is deployed with ${listOf(paths)} is a guess.` } as const);
    const deployment = deploymentOf(this.index.loader, this.root, { finder: "var-files", ...evidence }, paths);
    const given = keysOf(stack);
    const sources = [
      ...fileSources(this.automatic),
      ...this.byCallers,
      ...[...possibleLayers, ...this.uncopied().filter(({ isShared }) => isShared)].flatMap((pair) => {
        const names = this.maySet(pair).filter((name) => !given.has(name));
        return names.length > 0 ? unseenSource(names, prose`${copiedTo(pair.path) ?? pair.path} may be used too.`) : [];
      }),
      ...fileSources(paths),
    ];
    return {
      ...deployment,
      id,
      sources,
      holdsState: deployment.holdsState && this.isReal(file.path),
      templates: this.templates(),
    };
  }

  /** The root with its defaults and automatic var files, unless it plainly needs the files of one of `others`. */
  private onItsOwn(others: readonly Stack[]): Deployment[] {
    const { root, automatic, assigned, required, index } = this;
    const given = others.map(keysOf);
    const needsOthers = given.some((keys) => [...required].some((name) => keys.has(name)));
    // Nearly whole values that all the others override would be of no use, unless they are deployed too.
    const isOwnEnvironment =
      required.size < assigned.size && [...assigned].some((name) => given.every((keys) => keys.has(name)));
    if (needsOthers && !isOwnEnvironment) return [];

    // Beside other environments, whole defaults may be one more. Elsewhere a default that a var file sets proves nothing.
    const isOneMore = others.length > 0 && automatic.length === 0 && required.size === 0;
    const real = this.pairs.filter(({ path }) => this.isReal(path));
    const templates = this.templates();
    // A template tells what people set.
    const unpaired = [...templates.filter((path) => this.isReal(path)), ...(others.length > 0 ? [] : this.strays())];
    const hidden = [
      ...(isOneMore ? real.filter(({ isReadable }) => !isReadable) : real),
      ...unpaired.map(index.fileAt),
      ...this.uncopied().filter(({ isShared }) => isShared || others.length === 0),
    ].flatMap((file) =>
      unseenSource(
        this.maySet(file).filter((name) => !assigned.has(name)),
        prose`${copiedTo(file.path) ?? file.path} may set it.`,
      ),
    );
    const plain = deploymentOf(index.loader, root, discoveryOnItsOwn(automatic, isOneMore || needsOthers));
    return [{ ...plain, sources: [...plain.sources, ...this.byCallers, ...hidden], templates }];
  }

  /** The var files in no module that are not paired with the root, though it declares all their keys. */
  private strays(): string[] {
    const { index, root } = this;
    if (root.variables.size === 0) return [];
    const paired = new Set([...this.pairs.map(({ path }) => path), ...this.automatic].map(index.loader.realPath));
    return index
      .loose()
      .filter(({ path, keys }) => keys.every((key) => root.variables.has(key)) && keys.length > 0 && !paired.has(path))
      .map(({ path }) => path);
  }

  private readonly templates = lazy((): string[] =>
    this.index.ownedBy(this.root.directory).filter((path) => isTemplate(this.index.loader, path)),
  );

  private readonly uncopied = lazy(() =>
    this.index.uncopiedFor(this.root.directory).filter(({ path }) => this.isReal(path)),
  );

  /** An encrypted file may set anything. */
  private maySet({ path, keys, isReadable }: VarFile): string[] {
    const { variables } = this.root;
    const isSecret = !isReadable && isEncrypted(this.index.loader.tree.read(path) ?? "");
    return isSecret ? [...variables.keys()] : keys.filter((key) => variables.has(key));
  }

  private isReal(path: string): boolean {
    return !isExample(this.index.loader, posix.dirname(path), this.root.directory);
  }
}

function isSure({ own, lacksNamesake }: Stack): boolean {
  return !lacksNamesake && own.every(({ isCertain }) => isCertain);
}

function keysOf({ own, layers }: Stack): Set<string> {
  return new Set([...layers, ...own].flatMap(({ keys }) => keys));
}

function discoveryOnItsOwn(automatic: readonly string[], isGuess: boolean): Discovery {
  const finder = "root";
  const files = listOf(automatic.map((path) => posix.basename(path)));
  if (isGuess) {
    const values = automatic.length > 0 ? files : prose`its defaults`;
    return { finder, certainty: "guess", reason: prose`That the root is also deployed on ${values} alone is a guess.` };
  }
  return automatic.length > 0
    ? { finder, certainty: "stated", reason: prose`Terraform loads ${files} by itself.` }
    : { finder, certainty: "inferred", reason: prose`No other module calls it.` };
}
