import { posix } from "node:path";
import { memoizedWeakly } from "../base/memoized";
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
import type { Module } from "../project/module";
import type { Project } from "../project/project";
import { isTemplate } from "../project/templates";
import { automaticVarFiles, deploymentOf, type Finder, type Search } from "./finder";
import { Catalogue } from "./layouts/catalogue";
import { pairsOf, type Pair } from "./layouts/pairing";
import { stacksOf, type Stack } from "./layouts/stacks";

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
    const catalogue = catalogueOf(search);
    if (catalogue.sharesDeclarations(directory)) return earlier;
    const pairs = pairsOf(root, catalogue, project);
    const stacked = stacksOf(pairs, directory).map((stack) => withStack(root, stack, project));
    return [...earlier, ...onItsOwn(root, pairs, stacked, catalogue, project), ...stacked];
  },
};

const catalogueOf = memoizedWeakly(({ project, repository }: Search) => new Catalogue(project.loader, repository()));

const EVIDENCE: Readonly<Record<Pair["evidence"], Prose>> = {
  inside: prose`lies under the root`,
  name: prose`is named after the root`,
  link: prose`lies with declarations that the root links to`,
  keys: prose`sets variables that the root declares`,
  "some-keys": prose`sets some of the root's variables`,
};

function withStack(root: Module, { id, own, layers, doubtful }: Stack, project: Project): Deployment {
  const { loader } = project;
  const [file] = own;
  const paths = [...layers, ...own].map(({ path }) => path);
  const found: Discovery = own.every(({ isCertain }) => isCertain)
    ? {
        finder: "var-files",
        certainty: "inferred",
        reason: prose`${posix.basename(file.path)} ${EVIDENCE[file.evidence]}.`,
      }
    : {
        finder: "var-files",
        certainty: "guess",
        reason: prose`That the root is deployed with ${listOf(paths)} is a guess.`,
      };
  const deployment = deploymentOf(loader, root, found, paths);
  const sources = [
    ...fileSources(automaticVarFiles(loader, root.directory)),
    ...setByCallers(root, project),
    ...layers.flatMap(({ path }) => fileSources([path])),
    ...doubtful.flatMap(({ path, keys }) => unseenSource(keys, prose`${path} may be used too.`)),
    ...fileSources(own.map(({ path }) => path)),
  ];
  return { ...deployment, id, sources, holdsState: deployment.holdsState && !isExample(loader, file.directory) };
}

/** The root with its defaults and automatic var files, unless it plainly needs one of the `stacked` files. */
function onItsOwn(
  root: Module,
  pairs: readonly Pair[],
  stacked: readonly Deployment[],
  catalogue: Catalogue,
  project: Project,
): Deployment[] {
  const { loader } = project;
  const automatic = automaticVarFiles(loader, root.directory);
  const keysIn = (path: string): string[] => [...assignmentsIn(loader, path).keys()];
  const assigned = new Set(automatic.flatMap(keysIn));
  const isReal = (path: string): boolean => !isExample(loader, posix.dirname(path), root.directory);
  const real = pairs.filter(({ path }) => isReal(path));
  const lacking = [...root.variables].flatMap(([name, { body }]) =>
    body.attributes.has("default") || assigned.has(name) ? [] : [name],
  );
  const hasOthers = stacked.some(({ found, holdsState }) => holdsState && found.certainty !== "guess");
  const templates = catalogue
    .ownedBy(root.directory)
    .filter((path) => !automatic.includes(path) && isTemplate(loader, path));
  const needsOthers = hasOthers && real.some(({ keys }) => keys.some((key) => lacking.includes(key)));
  if (needsOthers) return [];

  const unseen = (path: string, names: readonly string[]): ValueSource[] =>
    unseenSource(
      names.filter((name) => root.variables.has(name) && !assigned.has(name)),
      prose`${path} may set it.`,
    );
  // Beside other environments, whole defaults may be one more. Elsewhere a default that a var file sets proves nothing.
  const isOneMore = hasOthers && automatic.length === 0 && lacking.length === 0;
  const paired = new Set([...pairs.map(({ path }) => path), ...automatic].map(loader.realPath));
  const strays = catalogue
    .ownedBy(undefined)
    .filter(
      (path) =>
        !paired.has(path) && isReal(path) && catalogue.fileAt(path).keys.every((key) => root.variables.has(key)),
    );
  const hidden = [
    ...(isOneMore ? [] : real.flatMap(({ path, keys }) => unseen(path, keys))),
    // A template tells what people set, and an encrypted file may set anything.
    ...[...templates.filter(isReal), ...strays].flatMap((path) => unseen(path, keysIn(path))),
    ...real
      .filter(({ path, isReadable }) => !isReadable && isEncrypted(loader.tree.read(path) ?? ""))
      .flatMap(({ path }) => unseen(path, [...root.variables.keys()])),
  ];
  const plain = deploymentOf(loader, root, discoveryOnItsOwn(automatic, isOneMore));
  return [{ ...plain, sources: [...plain.sources, ...setByCallers(root, project), ...hidden], templates }];
}

function discoveryOnItsOwn(automatic: readonly string[], isOneMore: boolean): Discovery {
  const finder = "root";
  if (isOneMore)
    return {
      finder,
      certainty: "guess",
      reason: prose`That the root is also deployed on its defaults alone is a guess.`,
    };
  const loads =
    automatic.length > 0 ? prose`, and Terraform loads ${listOf(automatic.map((path) => posix.basename(path)))}` : [];
  return { finder, certainty: "inferred", reason: prose`No other module calls it${loads}.` };
}

function setByCallers(root: Module, project: Project): ValueSource[] {
  const { loader } = project;
  const isAssigned = (name: string): boolean =>
    automaticVarFiles(loader, root.directory).some((path) => assignmentsIn(loader, path).has(name));
  return unseenSource(
    project.isRunByTerragrunt(root)
      ? root.variables.keys()
      : project.setByCallers(root).filter((name) => !isAssigned(name)),
    prose`A caller that was not evaluated sets it.`,
  );
}
