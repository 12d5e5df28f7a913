import { distinct } from "../base/collections";
import { isConfigFile } from "../hcl/parser/syntax";
import { assignedIn, fileSources, type Deployment } from "../project/deployment";
import { listedProjects } from "./atlantis";
import { configured } from "./configured";
import type { Finder, Search } from "./finder";
import { pipelineVarFiles, pipelineVariables } from "./pipelines";
import { terragruntUnits } from "./terragrunt-units";
import { testRuns } from "./test-runs";
import { varFiles } from "./var-files";
import { workspaces } from "./workspaces";

/** In order: each sees what those before it found. Those that state deployments come first, those that refine last. */
const FINDERS: readonly Finder[] = [
  configured,
  // This infers nothing for a directory that has a stated deployment.
  varFiles,
  terragruntUnits,
  listedProjects,
  pipelineVarFiles,
  pipelineVariables,
  workspaces,
  // No pipeline or workspace bears on a test.
  testRuns,
];

/** The directories that may have deployments, besides those of modules. */
export function otherDirectories(search: Search): string[] {
  return distinct(FINDERS.flatMap((finder) => [...(finder.directories?.(search) ?? [])]));
}

/** Whether one of these files, such as a Makefile or what it passes, may bear on the deployments of a directory. */
export function mayBearOn(directory: string, paths: readonly string[], search: Search): boolean {
  return !paths.every(isConfigFile) && FINDERS.some((finder) => finder.mayRead?.(directory, paths, search));
}

/** The deployments that are run in a directory. */
export function deploymentsIn(directory: string, search: Search): Deployment[] {
  const found = FINDERS.reduce<readonly Deployment[]>((earlier, finder) => finder.find(directory, earlier, search), []);
  const given = fileSources(search.varFiles);
  const deployments = found.map((deployment) => ({ ...deployment, sources: [...deployment.sources, ...given] }));
  const setInSomeDeployment = new Set(deployments.flatMap((each) => assignedIn(search.project.loader, each)));
  return deployments.map((deployment) => ({ ...deployment, setInSomeDeployment }));
}
