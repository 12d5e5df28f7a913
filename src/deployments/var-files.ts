import { posix } from "node:path";
import { isEncrypted } from "../files/encrypted";
import { isWithin } from "../files/paths";
import { assignmentsIn, type Environment } from "../project/environment";
import type { Loader } from "../project/loader";
import type { Module } from "../project/module";
import type { Project } from "../project/project";
import { isTemplate } from "../project/templates";
import type { RootConfig } from "../settings/config";

interface VarFile {
  readonly path: string;
  readonly directory: string;
  readonly parent: string;
  /** Its name says that it is meant for several environments. */
  readonly isShared: boolean;
  readonly names: ReadonlySet<string>;
}

const SHARED_FILE = /(^|[/._-])(common|shared|global|defaults?|base)[^/]*$/;

/** `given` var files stack on every environment. With neither those nor `configured` ones, var files are looked for. */
export function environmentsOf(
  project: Project,
  root: Module,
  given: readonly string[],
  configured: readonly RootConfig[] = [],
): Environment[] {
  const environments = statedOrDiscovered(project, root, given, configured);
  const files = new Set(environments.flatMap(({ varFiles }) => varFiles));
  const setInSomeEnvironment = new Set([...files].flatMap((path) => [...assignmentsIn(project.loader, path).keys()]));
  return environments.map((environment) => ({ ...environment, setInSomeEnvironment }));
}

function statedOrDiscovered(
  project: Project,
  root: Module,
  given: readonly string[],
  configured: readonly RootConfig[],
): Environment[] {
  const automatic = automaticVarFiles(project.loader, root);
  const setElsewhere = new Set(project.isRunByTerragrunt(root) ? root.variables.keys() : []);
  const plain = { name: root.directory, root, varFiles: [...automatic, ...given], setElsewhere, isGuess: false };
  if (configured.length === 0)
    return given.length > 0 ? [plain] : discovered(withoutCallersValues(plain, project), project);

  return configured.map(({ varFiles, workspace }) => {
    const name = nameOf(root, varFiles) + (workspace === undefined ? "" : ` in workspace ${workspace}`);
    return { ...plain, name, varFiles: [...automatic, ...varFiles, ...given], workspace };
  });
}

function withoutCallersValues(plain: Environment, project: Project): Environment {
  const [names, { loader }] = [project.setByCallers(plain.root), project];
  const isAssigned = (name: string): boolean => plain.varFiles.some((path) => assignmentsIn(loader, path).has(name));
  return { ...plain, setElsewhere: new Set([...plain.setElsewhere, ...names.filter((name) => !isAssigned(name))]) };
}

function nameOf({ directory }: Module, varFiles: readonly string[]): string {
  return varFiles.length > 0 ? `${directory} with ${varFiles.join(", ")}` : directory;
}

/** Each var file under the root is tried alone, and the run with none takes what they set to be unseen. */
function discovered(plain: Environment, project: Project): Environment[] {
  const { root, varFiles: automatic } = plain;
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

  const tried = own.map((file): Environment => {
    const { path, names } = file;
    const layered = own.filter((other) => other !== file && mayStack(file, other)).flatMap((other) => [...other.names]);
    return {
      ...plain,
      name: nameOf(root, [path]),
      varFiles: [...automatic, path],
      setElsewhere: new Set([...plain.setElsewhere, ...layered].filter((name) => !names.has(name))),
      isGuess: ![...names].every(isDeclared) || !required.every(([name]) => names.has(name)),
    };
  });
  // A template tells what people set, and an encrypted file may set anything.
  const hasEncrypted = own.some(({ path }) => isEncrypted(project.loader.tree.read(path) ?? ""));
  const unseen = (hasEncrypted ? [...root.variables.keys()] : templates.flatMap(namesIn)).filter(
    (name) => !alwaysSet.has(name),
  );
  const setElsewhere = new Set([
    ...plain.setElsewhere,
    ...own.flatMap(({ names }) => [...names]),
    ...stray.flat(),
    ...unseen,
  ]);
  return [{ ...plain, setElsewhere, templates }, ...tried];
}

/** Files that set different variables are layers of one environment, more likely than two environments. */
function mayStack(file: VarFile, other: VarFile): boolean {
  const liesBelow = isWithin(other.directory, file.directory);
  if (file.isShared || other.isShared) return liesBelow || isWithin(file.directory, other.directory);
  const isNear = liesBelow || file.parent === other.parent;
  return isNear && ![...other.names].some((name) => file.names.has(name));
}

function automaticVarFiles(loader: Loader, { directory }: Module): string[] {
  const names = (loader.tree.list(directory) ?? []).map(({ name }) => name);
  return [
    ...["terraform.tfvars", "terraform.tfvars.json"].filter((name) => names.includes(name)),
    ...names.filter((name) => /\.auto\.tfvars(\.json)?$/.test(name)),
  ].map((name) => posix.join(directory, name));
}
