import { posix } from "node:path";
import { ancestorsOf, isWithin } from "../../files/paths";
import { isBackendConfig } from "../../project/backend-config";
import { isExample } from "../../project/examples";
import { isRequired, type Module } from "../../project/module";
import { isTemplate } from "../../project/templates";
import type { VarFileIndex } from "./var-file-index";
import { isLibrary, liesAmongEnvironments, namesOtherEnvironment } from "./names";
import { declaredKeys, isOfEnvironment, type VarFile } from "./var-file";

/** A var file that may hold a root's values, and the strongest evidence that it does. */
export interface Pair extends VarFile {
  /**
   * It lies `inside` the root, has the root's `name` in its path, lies with files that the root has a `link` to, or sets
   * the root's `keys`. With `some-keys` it sets only a few, and may as well be meant for other roots.
   */
  readonly evidence: "inside" | "name" | "link" | "keys" | "some-keys";
  /** Both its place and its keys bear the pair out. */
  readonly isCertain: boolean;
  /** The directory, around both, in which it was found. */
  readonly around: string;
  /** Files nearer to the root say what its environments are, so this one can only add to them. */
  readonly isOuter: boolean;
}

type Match = Pick<Pair, "evidence" | "isCertain">;

/** The var files under a root and in the directories around it, nearest first. `loaded` are its automatic ones. */
export function pairsOf(root: Module, loaded: readonly string[], index: VarFileIndex): Pair[] {
  const { loader } = index;
  const pairs: Pair[] = [];
  const seen = new Set(loaded.map(loader.realPath));
  for (const around of ancestorsOf(root.directory)) {
    const isInside = around === root.directory;
    const nearer = pairs.filter(
      (pair) => !pair.isShared && isJudged(pair) && !isExample(loader, pair.directory, root.directory),
    );
    const hasEnvironments = nearer.some(isOfEnvironment) || nearer.length > 1;
    for (const path of isInside ? index.ownedBy(around) : index.meantFor(around)) {
      if (seen.has(loader.realPath(path))) continue;
      const file = index.fileAt(path);
      const match = isInside ? inside(file, root, index) : outside(file, root, around, index);
      if (!match || isBackendConfig(file.keys, (key) => root.variables.has(key)) || isTemplate(loader, path)) continue;
      const isOuter = match.evidence !== "name" && (hasEnvironments || (nearer.length > 0 && !isOfEnvironment(file)));
      pairs.push({ ...file, ...match, around, isOuter });
    }
    // Two names for one file in one directory are two environments, as with `qa.tfvars -> dev.tfvars`.
    for (const { path } of pairs) seen.add(loader.realPath(path));
  }
  // A file with no keys to judge by, as when it is empty or broken, goes with its neighbours.
  const neighbourhood = ({ directory, stem }: Pair): string[] => [directory, `${posix.dirname(directory)}/*/${stem}`];
  const judged = new Set(pairs.filter(isJudged).flatMap(neighbourhood));
  return pairs.filter(
    (pair) => pair.keys.length > 0 || pair.evidence !== "keys" || neighbourhood(pair).some((each) => judged.has(each)),
  );
}

function isJudged({ keys, evidence }: Pair): boolean {
  return evidence !== "some-keys" && (keys.length > 0 || evidence !== "keys");
}

function inside(file: VarFile, root: Module, index: VarFileIndex): Match | undefined {
  const declared = declaredKeys(file, root).length;
  const fits = declared === file.keys.length;
  // A root at the top of a repository has the var files of all the others under it.
  const isAnothers = (): boolean => [...index.modulesNamedBy(file.path)].some((each) => isWithin(root.directory, each));
  // A file of the root that does not parse may declare anything.
  if (!fits && root.failures.length === 0 && (declared === 0 || isAnothers())) return undefined;
  // A test's values may be meant to fail.
  const isReal = !isExample(index.loader, file.directory, root.directory);
  return { evidence: "inside", isCertain: isReal && (fits || declared * 2 > file.keys.length) };
}

function outside(file: VarFile, root: Module, around: string, index: VarFileIndex): Match | undefined {
  const { loader } = index;
  const [declared, all] = [declaredKeys(file, root).length, file.keys.length];
  if (declared === 0 && all > 0) return undefined;
  const named = index.modulesNamedBy(file.path);
  if (named.has(root.directory)) return { evidence: "name", isCertain: declared * 2 >= all };
  if (named.size > 0) return undefined;

  // The module that it lies in has the first claim.
  const owner = index.ownerOf(file.path);
  const enclosing = owner === undefined ? undefined : loader.module(owner);
  if (enclosing && declaredKeys(file, enclosing).length >= declared) return undefined;

  const below = (path: string): string => posix.relative(`/${around}`, `/${path}`);
  // An example has values of its own, and a library takes its callers'.
  const isForRoot =
    !isExample(loader, root.directory, around) &&
    ![root.directory, file.path].map(below).some(isLibrary) &&
    !namesOtherEnvironment(below(root.directory), below(file.path));
  const linksToIt = root.files.some((path) => {
    const home = posix.dirname(path);
    return !isWithin(home, root.directory) && isWithin(home, file.path);
  });
  if (isForRoot && linksToIt) return { evidence: "link", isCertain: true };
  if (!isForRoot) return { evidence: "some-keys", isCertain: false };
  if (declared * 2 < all && !index.fitsBest(file.path, root.directory)) {
    // Any root may need a `region`. A list or map that it needs is seldom in an environment's file by chance.
    const suppliesRoot =
      (isOfEnvironment(file) || liesAmongEnvironments(file.path)) &&
      file.collections.some((key) => isRequired(root, key));
    return { evidence: suppliesRoot ? "keys" : "some-keys", isCertain: false };
  }
  // A key or two fit a distant root by chance.
  const isTelling = ancestorsOf(root.directory).indexOf(around) <= 2 || file.isShared || all > 2;
  const isCertain =
    (declared === all && isTelling) || (declared * 2 > all && index.fitsBest(file.path, root.directory));
  return { evidence: "keys", isCertain };
}
