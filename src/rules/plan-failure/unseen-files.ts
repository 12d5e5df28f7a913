// Signs that Terraform reads more files in a module than the repository holds there.
import { posix } from "node:path";
import { picomatch } from "../../base/libraries";
import { memoized, memoizedWeakly } from "../../base/memoized";
import { prose, type Prose } from "../../base/prose";
import { pipelineFilesIn } from "../../deployments/pipeline-files";
import { ancestorsOf, childPath } from "../../files/paths";
import { isConfigFile } from "../../hcl/parser/syntax";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";
import type { Project } from "../../project/project";

/** `provider.tf.j2`, `variables.tf.tmpl`, and Terramate's files. */
const TEMPLATE = /\.(tf|tofu)\.(?!json$|bak$|orig$|old$|disabled$)[\w.]+$|\.tm(\.hcl)?$|\.tmgen$/;
const NAMES_CONFIG_FILE = /\.(tf|tofu)(?!\w)/;
/** An override file declares nothing new, and nor does a backend. */
const IGNORES_CONFIG_FILE = /^(?![#!]|.*(override|backend)).*(\.(tf|tofu)(\.json|\*)?|generated[^/]*\*[^/]*)$/;

/**
 * Why a file that we do not see may declare this name in the module, as a clause. `wrappers` are the files of a tool
 * that runs it.
 */
export function unseenDeclarer(
  name: string,
  module: Module,
  project: Project,
  wrappers: readonly string[] = [],
): Prose | undefined {
  const { loader, graph } = project;
  if (project.lacksFiles(module)) return prose`tfloop does not see all the files that it is planned with`;
  const sign = signsIn(project)(module.directory);
  if (sign) return sign;
  const scripts = foldersAround(module.directory, project).flatMap(scriptsIn(loader));
  const writer =
    [...scripts, ...wrappers].find((path) => mayWrite(path, name, module, project)) ??
    graph.files.paths.find((path) => TEMPLATE.test(path) && declares(loader.tree.read(path), name));
  return writer === undefined ? undefined : prose`${writer} may add a file to it`;
}

/** Outside a repository, what lies above the checked paths has nothing to do with them. */
function foldersAround(directory: string, { isRepository, graph }: Project): string[] {
  const isSearched = (folder: string): boolean => graph.files.paths.some((path) => posix.dirname(path) === folder);
  return ancestorsOf(directory).filter((folder) => isRepository || isSearched(folder));
}

const scriptsIn = memoizedWeakly((loader: Loader) => memoized((folder: string) => pipelineFilesIn(loader, folder)));

const signsIn = memoizedWeakly((project: Project) =>
  memoized((directory: string): Prose | undefined => {
    const { loader } = project;
    const names = (loader.tree.list(directory) ?? []).map(({ name }) => name);
    const template = names.find((name) => TEMPLATE.test(name));
    if (template) return prose`${template} may be rendered into it`;
    const link = loader.tree.brokenLinks?.(directory).find(isConfigFile);
    if (link) return prose`the link ${link} leads out of the repository's files`;
    const replaced = names.find((name) => name.endsWith(".tf") && names.includes(name.replace(/tf$/, "tofu")));
    if (replaced) return prose`Terraform reads ${replaced}, which OpenTofu passes over`;
    const ignored = foldersAround(directory, project).flatMap((top) => ignoredConfigFiles(loader, top, directory))[0];
    return ignored === undefined ? undefined : prose`git ignores ${ignored} there, which may be generated`;
  }),
);

function ignoredConfigFiles({ tree }: Loader, top: string, directory: string): string[] {
  const lines = (tree.read(childPath(top, ".gitignore")) ?? "").split("\n").map((line) => line.trim());
  return lines.filter((line) => {
    if (!IGNORES_CONFIG_FILE.test(line)) return false;
    const folder = posix.join(top, posix.dirname(line));
    return (
      !line.includes("/") || folder === directory || folder === "**" || picomatch()(folder, { dot: true })(directory)
    );
  });
}

/** A script that handles Terraform files, and lies in the module, holds the declaration, or names a file that does. */
function mayWrite(script: string, name: string, module: Module, { loader, graph }: Project): boolean {
  const text = loader.tree.read(script) ?? "";
  const lines = isConfigFile(script) ? [] : text.split("\n").filter((line) => NAMES_CONFIG_FILE.test(line));
  if (lines.length === 0) return false;
  const isBeside = posix.dirname(script) === module.directory;
  if (isBeside && lines.some((line) => /\b(cp|ln|mv|tee|curl|wget)\b|>/.test(line))) return true;
  const words = new Set(lines.flatMap((line) => line.split(/[^\w.-]+/)));
  const isNamed = (path: string): boolean => words.has(posix.basename(posix.dirname(path)));
  const copied = lines.some((line) => /\b(cp|ln|mv|cat|rsync|envsubst|Copy-Item|COPY)\b/.test(line))
    ? graph.files.paths.filter((path) => isConfigFile(path) && isNamed(path))
    : [];
  return declares(text, name) || copied.some((path) => declares(loader.tree.read(path), name));
}

/** The name stands as a label, or is assigned as a local is. Names hold no character that a pattern takes for its own. */
function declares(text: string | undefined, name: string): boolean {
  return text !== undefined && new RegExp(`"${name}\\\\?"\\s*[{:]|(?<![\\w.-])${name}\\s*=`).test(text);
}
