import { posix } from "node:path";
import { prose } from "../base/prose";
import { isEncrypted } from "../files/encrypted";
import { isWithin } from "../files/paths";
import { assignmentsIn, unseenSource, type Deployment } from "../project/deployment";
import type { Module } from "../project/module";
import type { Project } from "../project/project";
import { isTemplate } from "../project/templates";
import { automaticVarFiles, deploymentOf, type Finder } from "./finder";

interface VarFile {
  readonly path: string;
  readonly directory: string;
  readonly parent: string;
  /** Its name says that it is meant for several environments. */
  readonly isShared: boolean;
  readonly names: ReadonlySet<string>;
}

const SHARED_FILE = /(^|[/._-])(common|shared|global|defaults?|base)[^/]*$/;

export const varFiles: Finder = {
  find(directory, earlier, { project, varFiles: given }) {
    const root = project.graph.roots.has(directory) ? project.loader.module(directory) : undefined;
    if (!root || earlier.some(({ found }) => found.certainty === "stated")) return earlier;
    if (given.length === 0) return [...earlier, ...discovered(root, project)];
    const reason = prose`Its var files were named.`;
    return [deploymentOf(project.loader, root, { finder: "var-files", reason, certainty: "stated" })];
  },
};

/** Each var file under the root is tried alone, and the run with none takes what they set to be unseen. */
function discovered(root: Module, project: Project): Deployment[] {
  const { loader } = project;
  const automatic = automaticVarFiles(loader, root.directory);
  const namesIn = (path: string): string[] => [...assignmentsIn(project.loader, path).keys()];
  const isDeclared = (name: string): boolean => root.variables.has(name);
  const found = project.varFilesUnder(root).filter((path) => !automatic.includes(path));
  const templates = found.filter((path) => isTemplate(project.loader, path));
  const own = found
    .filter((path) => !templates.includes(path))
    .map((path): VarFile => ({
      path,
      directory: posix.dirname(path),
      parent: posix.dirname(posix.dirname(path)),
      isShared: SHARED_FILE.test(path),
      names: new Set(namesIn(path)),
    }));
  const linked = new Set([...automatic, ...project.varFilesUnder(root)].map(project.loader.realPath));
  const stray = project
    .varFilesUnder(undefined)
    .filter((path) => !linked.has(path))
    .map(namesIn)
    .filter((names) => names.every(isDeclared));
  const alwaysSet = new Set(automatic.flatMap(namesIn));
  const required = [...root.variables].filter(
    ([name, { body }]) => !body.attributes.has("default") && !alwaysSet.has(name),
  );

  const byCallers = unseenSource(
    project.isRunByTerragrunt(root)
      ? root.variables.keys()
      : project.setByCallers(root).filter((name) => !alwaysSet.has(name)),
    prose`A caller that was not evaluated sets it.`,
  );

  const tried = own.map((file): Deployment => {
    const { path, names } = file;
    const layered = own.filter((other) => other !== file && mayStack(file, other)).flatMap((other) => [...other.names]);
    const isGuess = ![...names].every(isDeclared) || !required.every(([name]) => names.has(name));
    const reason = isGuess
      ? prose`That holds if ${path} is used by itself, which is a guess.`
      : prose`The var file lies under the root.`;
    const certainty = isGuess ? "guess" : "inferred";
    const deployment = deploymentOf(loader, root, { finder: "var-files", reason, certainty }, [path]);
    const layers = unseenSource(layered, prose`A var file that may be stacked with this one sets it.`);
    return { ...deployment, sources: deployment.sources.toSpliced(-1, 0, ...byCallers, ...layers) };
  });
  // A template tells what people set, and an encrypted file may set anything.
  const hasEncrypted = own.some(({ path }) => isEncrypted(project.loader.tree.read(path) ?? ""));
  const unseen = (hasEncrypted ? [...root.variables.keys()] : templates.flatMap(namesIn)).filter(
    (name) => !alwaysSet.has(name),
  );
  const elsewhere = unseenSource(
    [...own.flatMap(({ names }) => [...names]), ...stray.flat(), ...unseen],
    prose`A var file sets it.`,
  );
  const reason = prose`No other module calls it.`;
  const plain = deploymentOf(loader, root, { finder: "root", reason, certainty: "inferred" });
  return [{ ...plain, sources: [...plain.sources, ...byCallers, ...elsewhere], templates }, ...tried];
}

/** Files that set different variables are layers of one environment, more likely than two environments. */
function mayStack(file: VarFile, other: VarFile): boolean {
  const liesBelow = isWithin(other.directory, file.directory);
  if (file.isShared || other.isShared) return liesBelow || isWithin(file.directory, other.directory);
  const isNear = liesBelow || file.parent === other.parent;
  return isNear && ![...other.names].some((name) => file.names.has(name));
}
