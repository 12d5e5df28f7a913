import { posix } from "node:path";
import { ancestorsOf, isWithin } from "../../files/paths";
import { isExample } from "../../project/examples";
import type { Module } from "../../project/module";
import type { Project } from "../../project/project";
import { isTemplate } from "../../project/templates";
import type { Catalogue } from "./catalogue";
import { declaredKeys, isAutomatic, isBackendConfig, namesLayer, type VarFile } from "./var-file";

/** A var file that may hold a root's values, and the strongest evidence that it does. */
export interface Pair extends VarFile {
  /** With `some-keys` it sets a few of the root's variables, and may as well be meant for other roots. */
  readonly evidence: "inside" | "name" | "link" | "keys" | "some-keys";
  /** Both its place and its keys bear the pair out. */
  readonly isCertain: boolean;
  /** It is meant for several environments. */
  readonly isLayer: boolean;
}

/** The var files under a root, or else in the nearest directory around it that has any for it, and the layers above. */
export function pairsOf(root: Module, catalogue: Catalogue, project: Project): Pair[] {
  const pairs = new Map<string, Pair>();
  const seen = new Set<string>();
  const { loader } = project;
  for (const directory of ancestorsOf(root.directory)) {
    const isInside = directory === root.directory;
    const hasEnvironment = [...pairs.values()].some(
      ({ path, isLayer, evidence }) => !isLayer && evidence !== "some-keys" && !isExample(loader, posix.dirname(path)),
    );
    for (const path of isInside ? catalogue.ownedBy(directory) : catalogue.looseBelow(directory)) {
      if (seen.has(path)) continue;
      seen.add(path);
      const [named, owner] = [catalogue.modulesNamedBy(path), catalogue.ownerOf(path)];
      if (owner === posix.dirname(path) && isAutomatic(posix.basename(path))) continue;
      const isNamed = named.has(root.directory);
      if (!isInside && !isNamed && (named.size > 0 || (hasEnvironment && !isLayer(path)))) continue;
      if (!isInside && isExample(loader, posix.dirname(path), directory)) continue;
      const file = catalogue.fileAt(path);
      if (isBackendConfig(file, root) || isTemplate(loader, path)) continue;
      const pair = isInside ? inside(file, root, named) : outside(file, root, isNamed, directory, owner, project);
      if (pair) pairs.set(path, { ...file, ...pair, isLayer: isLayer(path) });
    }
  }
  // A file with no keys to judge by, as when it is empty or broken, goes with those beside it.
  const directories = new Set([...pairs.values()].flatMap((pair) => (isJudged(pair) ? [pair.directory] : [])));
  return [...pairs.values()].filter(
    (pair) => pair.keys.length > 0 || pair.evidence !== "keys" || directories.has(pair.directory),
  );
}

type Verdict = Pick<Pair, "evidence" | "isCertain">;

function isJudged({ keys, evidence }: Pair): boolean {
  return evidence !== "some-keys" && (keys.length > 0 || evidence !== "keys");
}

function isLayer(path: string): boolean {
  return path
    .split("/")
    .slice(-2)
    .some((name) => namesLayer(name.replace(/\.json$/, "")));
}

function inside(file: VarFile, root: Module, named: ReadonlySet<string>): Verdict | undefined {
  const declared = declaredKeys(file, root).length;
  const fits = declared === file.keys.length;
  // A root at the top of a repository has the var files of all the others under it.
  if (!fits && [...named].some((module) => isWithin(root.directory, module))) return undefined;
  return { evidence: "inside", isCertain: fits || declared * 2 > file.keys.length };
}

function outside(
  file: VarFile,
  root: Module,
  isNamed: boolean,
  around: string,
  owner: string | undefined,
  { loader, graph }: Project,
): Verdict | undefined {
  const declared = declaredKeys(file, root);
  const [fits, mostlyFits] = [declared.length === file.keys.length, declared.length * 2 >= file.keys.length];
  if (declared.length === 0 && !fits) return undefined;
  if (isNamed) return { evidence: "name", isCertain: mostlyFits };
  const isLinked = root.files.some((path) => {
    const home = posix.dirname(path);
    return !isWithin(home, root.directory) && isWithin(home, file.path);
  });
  if (isLinked) return { evidence: "link", isCertain: true };
  const supplies = declared.some((name) => !root.variables.get(name)?.body.attributes.has("default"));
  // The module that it lies in has the first claim.
  const enclosing = owner === undefined ? undefined : loader.module(owner);
  if (enclosing && declaredKeys(file, enclosing).length >= declared.length) return undefined;
  // An example has values of its own, and a library takes its callers'.
  const isDeployed = !isExample(loader, root.directory, around) && !/(^|\/)_?modules\//.test(root.directory);
  if (!isDeployed || !mostlyFits) return { evidence: "some-keys", isCertain: false };
  const isBeside = ancestorsOf(root.directory).indexOf(around) <= 2;
  const isOnlyRoot = (): boolean =>
    [...graph.roots].every((each) => each === root.directory || !isWithin(around, each));
  const isMost = declared.length * 2 > file.keys.length;
  return { evidence: "keys", isCertain: isMost && ((fits && supplies && isBeside) || isOnlyRoot()) };
}
