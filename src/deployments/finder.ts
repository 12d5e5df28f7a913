import { posix } from "node:path";
import { fileSources, varFilesOf, type Deployment, type Discovery } from "../project/deployment";
import { isExample } from "../project/examples";
import { isAutomatic, type FileIndex } from "../project/file-index";
import type { Loader } from "../project/loader";
import type { Module } from "../project/module";
import type { Project } from "../project/project";
import { nameText } from "../report/deployment-name";
import type { Config } from "../settings/config";

/** What finders have to go on. There is one for each revision, so it is a key to memoize by. */
export interface Search {
  readonly project: Project;
  /** The files of the whole repository, also where only a part of it is checked. */
  readonly repository: () => FileIndex;
  /** The directories that are checked. */
  readonly paths: readonly string[];
  /** False when the tree is a whole disk, which is not to be searched beyond `paths`. */
  readonly isRepository: boolean;
  /** From `--var-file`. They are stacked on whatever the finders give. */
  readonly varFiles: readonly string[];
  readonly configured: Config["roots"];
  /** From `--workspace`. */
  readonly workspace?: string;
}

/** Finds one kind of deployment. */
export interface Finder {
  /** Directories to ask about besides those of modules, such as a Terragrunt unit that has no .tf file. */
  directories?(search: Search): Iterable<string>;
  /** Whether it may read one of these files for a directory. Those that are named like var files are followed anyway. */
  mayRead?(directory: string, paths: readonly string[], search: Search): boolean;
  /**
   * All the deployments that are run in a directory, given those that earlier finders found: it may add to them,
   * multiply, refine or drop them. It is asked about every module, also one that others call.
   */
  find(directory: string, earlier: readonly Deployment[], search: Search): readonly Deployment[];
}

/** A root with the var files that Terraform loads by itself, and then these. */
export function deploymentOf(
  loader: Loader,
  root: Module,
  found: Discovery,
  varFiles: readonly string[] = [],
  workspace?: string,
): Deployment {
  const { directory } = root;
  const name = { directory, files: varFiles };
  const sources = fileSources([...automaticVarFiles(loader, directory), ...varFiles]);
  const holdsState = !isExample(loader, directory);
  const deployment = { id: nameText(name), name, directory, root, sources, found, holdsState, files: [] };
  return workspace === undefined ? deployment : inWorkspace(deployment, workspace);
}

export function inWorkspace(deployment: Deployment, workspace: string): Deployment {
  const { id, name } = deployment;
  return { ...deployment, id: `${id} in workspace ${workspace}`, name: { ...name, workspace }, workspace };
}

/** Lowest precedence first. */
export function automaticVarFiles(loader: Loader, directory: string): string[] {
  const names = (loader.tree.list(directory) ?? []).map(({ name }) => name).filter(isAutomatic);
  const rank = (name: string): number => ["terraform.tfvars.json", "terraform.tfvars"].indexOf(name);
  return names.sort((a, b) => rank(b) - rank(a)).map((name) => posix.join(directory, name));
}

/** The var files that a deployment must be given with `-var-file`. */
export function passedVarFiles(deployment: Deployment, loader: Loader): string[] {
  const automatic = automaticVarFiles(loader, deployment.directory);
  return varFilesOf(deployment).filter((path) => !automatic.includes(path));
}
