import { distinctBy, groupBy } from "../base/collections";
import { plainText, prose, type Prose } from "../base/prose";
import { readsWorkspace } from "../deployments/workspace-names";
import { evaluateVariables } from "../eval";
import type { FileTree } from "../files/file-tree";
import { isWithin } from "../files/paths";
import { namesSetBy, readableAssignmentsIn, varFilesOf, type Deployment } from "../project/deployment";
import { Loader } from "../project/loader";
import type { DeploymentList } from "../report/deployments";
import { opaqueFrom } from "../values/pending";
import { hasOpaque, type Value } from "../values/value";
import { requireInputs } from "./analyze";
import { Revision } from "./check/revision";
import type { Settings } from "./check/settings";
import { PackageResolver } from "./packages/resolve";

/** The deployments that a check with these settings evaluates. */
export async function listDeployments(tree: FileTree, settings: Settings): Promise<DeploymentList> {
  requireInputs(settings, tree);
  const revision = new Revision(new Loader(tree), settings);
  await new PackageResolver(revision).resolveRoots();
  const { loader, project } = revision;
  const directories = revision.directories.filter((directory) =>
    settings.paths.some((path) => isWithin(loader.realPath(path), directory)),
  );
  const deployments = revision.targetsIn(directories.sort()).flatMap(({ deployment }) => {
    if (!deployment) return [];
    const { name, directory, root, workspace, found, holdsState } = deployment;
    const lacking = [...evaluateVariables(project, deployment)]
      .filter(([, value]) => hasOpaque(value))
      .map(([variable, value]) => ({ variable, reason: whyOpaque(variable, value, deployment, loader) }));
    if (workspace === undefined && readsWorkspace(project, root))
      lacking.push({ variable: "terraform.workspace", reason: prose`It may be one that the files do not name.` });
    const opaque = [...groupBy(lacking, ({ reason }) => plainText(reason)).values()].map((same) => ({
      variables: same.map(({ variable }) => variable),
      reason: same[0].reason,
    }));
    const varFiles = varFilesOf(deployment);
    return {
      name,
      directory,
      root: loader.packages.shown(root.directory),
      varFiles,
      workspace,
      ...found,
      holdsState,
      opaque,
    };
  });
  const gaps = revision.terragrunt.gaps().filter(({ isPartial }) => !isPartial);
  const unchecked = distinctBy(gaps, ({ directory }) => directory).map(({ directory, remote, cause, at, reason }) => ({
    directory,
    source: remote?.source,
    reason: cause === "fault" || cause === "failure" ? prose`in ${at.path}, ${reason}` : reason,
  }));
  return { deployments, unchecked };
}

function whyOpaque(variable: string, value: Value, { sources }: Deployment, loader: Loader): Prose {
  for (const source of sources.toReversed()) {
    if (source.kind === "file" && !readableAssignmentsIn(loader, source.path))
      return prose`${source.path} is encrypted or does not parse.`;
    if (!namesSetBy(loader, source).has(variable)) continue;
    if (source.kind === "unseen") return source.reason;
    const { because } = opaqueFrom([value]);
    return because && because !== `var.${variable}`
      ? prose`It depends on ${because}.`
      : prose`It depends on a value that is not in the files.`;
  }
  return prose`Nothing in the files sets it.`;
}
