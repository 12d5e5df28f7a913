import { posix } from "node:path";
import { only } from "../base/collections";
import { prose } from "../base/prose";
import { argumentOf, blocksOfType, literalString } from "../hcl/queries";
import type { Deployment } from "../project/deployment";
import { stemOf } from "../project/file-index";
import type { Module } from "../project/module";
import { nameText } from "../report/deployment-name";
import { inWorkspace, passedVarFiles, type Finder, type Search } from "./finder";
import { readsWorkspace, workspaceNames, type WorkspaceEvidence, type WorkspaceNames } from "./workspace-names";

/** Gives each deployment the workspaces that it is run in. */
export const workspaces: Finder = {
  find(_, earlier, search) {
    const { project, workspace } = search;
    if (workspace !== undefined) return inNamedWorkspace(earlier, workspace, search);
    const stated = earlier.map(inCloudWorkspace);
    const open = stated.filter((each) => each.workspace === undefined && readsWorkspace(project, each.root));
    if (open.length === 0) return stated;

    const candidates = pairedAlike(open.map((deployment) => candidateFor(deployment, search)));
    const taken = new Set([...stated.map((each) => each.workspace), ...candidates.map(({ paired }) => paired)]);
    return stated.flatMap((deployment) => {
      const candidate = candidates.find((each) => each.deployment === deployment);
      return candidate ? inWorkspaces(candidate, candidates, taken) : deployment;
    });
  },
};

/** A deployment whose code reads `terraform.workspace`, with the names that it may have. */
interface Candidate extends WorkspaceNames {
  readonly deployment: Deployment;
  readonly ownFiles: readonly string[];
  /** The workspace that its var files are named after. */
  readonly paired?: string;
}

function candidateFor(deployment: Deployment, search: Search): Candidate {
  const found = workspaceNames(search, deployment);
  const files = passedVarFiles(deployment, search.project.loader);
  const labels = new Set(files.flatMap((path) => LABELS.map((labelOf) => labelOf(path))));
  const filed = files.findLast((path) => /(^|\/)workspaces?\/[^/]+$/.test(path));
  const paired = only([...found.names.keys()].filter((name) => labels.has(name))) ?? (filed && stemOf(filed));
  return { ...found, deployment, ownFiles: files, paired };
}

/** The parts of a var file's path that may be a workspace's name: `prod.tfvars` or `prod/main.tfvars`. */
const LABELS = [stemOf, (path: string): string => posix.basename(posix.dirname(path))];

/** If `prod.tfvars` goes with the one workspace that the code names, `dev.tfvars` goes with a workspace `dev`. */
function pairedAlike(all: readonly Candidate[]): readonly Candidate[] {
  const paired = all.filter((each) => each.paired !== undefined);
  const taken = new Set(paired.map((each) => each.paired));
  const labelOf = LABELS.find((label) => paired.every((each) => label(each.ownFiles.at(-1) ?? "") === each.paired));
  if (paired.length === 0 || !labelOf) return all;
  return all.map((each) => {
    const last = each.ownFiles.at(-1);
    const isFree = each.paired === undefined && each.acceptsAny && [...each.names.keys()].every((n) => taken.has(n));
    return isFree && last !== undefined ? { ...each, paired: labelOf(last) } : each;
  });
}

function inWorkspaces(
  { deployment, names, isComplete, ownFiles, paired }: Candidate,
  all: readonly Candidate[],
  taken: ReadonlySet<string | undefined>,
): Deployment[] {
  // Learning the workspace's name does not make it another state, so the id stays.
  if (paired !== undefined) return [{ ...named(deployment, paired, names.get(paired)), id: deployment.id }];
  // Of several var files, nothing says which goes with which workspace, unless the file itself names it.
  const others = all.filter((other) => other.deployment !== deployment && other.ownFiles.length > 0);
  const isOwn = (name: string): boolean => ownFiles.length === 0 || !others.some((other) => other.names.has(name));
  const free = [...names].filter(([name]) => !taken.has(name));
  const found = free.filter(([name]) => isOwn(name)).map(([name, evidence]) => named(deployment, name, evidence));
  return isComplete && found.length > 0 && found.length === free.length ? found : [deployment, ...found];
}

function named(deployment: Deployment, workspace: string, evidence?: WorkspaceEvidence): Deployment {
  const { found } = deployment;
  if (!evidence || (found.certainty === "guess" && !evidence.isGuess)) return inWorkspace(deployment, workspace);
  const certainty = evidence.isGuess ? "guess" : "inferred";
  return { ...inWorkspace(deployment, workspace), found: { finder: "workspaces", reason: evidence.reason, certainty } };
}

/** `--workspace` leaves out the deployments that are known to be in another. */
function inNamedWorkspace(earlier: readonly Deployment[], workspace: string, search: Search): Deployment[] {
  const stated = earlier.filter((each) => each.workspace === workspace);
  if (stated.length > 0) return stated;
  const candidates = earlier.map((each) => candidateFor({ ...each, workspace: undefined }, search));
  const isPaired = ({ ownFiles }: Candidate): boolean => ownFiles.some((path) => stemOf(path) === workspace);
  const paired = candidates.filter((each) => each.paired === workspace || isPaired(each));
  const open = candidates.filter((each, index) => each.paired === undefined && earlier[index]?.workspace === undefined);
  const chosen = [paired, open, candidates].find(({ length }) => length > 0) ?? [];
  const all = chosen.map(({ deployment }) => {
    const { id, name } = deployment;
    // Deployments that differed only in their workspace become one.
    const bareId = id === nameText(name) ? nameText({ ...name, workspace: undefined }) : id;
    return inWorkspace({ ...deployment, id: bareId }, workspace);
  });
  return [...new Map(all.map((each) => [each.id, each])).values()];
}

/** `cloud { workspaces { name = "app" } }` allows no other. Its `tags` do not tell names. */
function inCloudWorkspace(deployment: Deployment): Deployment {
  const workspace = cloudWorkspace(deployment.root);
  if (workspace === undefined || (deployment.workspace ?? "default") !== "default") return deployment;
  const { id, found } = deployment;
  const reason = prose`${found.reason} Its ${"cloud"} block names the workspace.`;
  return {
    ...inWorkspace(deployment, workspace),
    id,
    found: found.certainty === "guess" ? found : { ...found, reason },
  };
}

function cloudWorkspace({ otherBlocks }: Module): string | undefined {
  return blocksOfType(otherBlocks, "terraform")
    .flatMap(({ body }) => blocksOfType(body.blocks, "cloud"))
    .flatMap(({ body }) => blocksOfType(body.blocks, "workspaces"))
    .map((block) => literalString(argumentOf(block, "name")))
    .at(-1);
}
