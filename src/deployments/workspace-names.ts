import { posix } from "node:path";
import { memoizedWeakly } from "../base/memoized";
import { prose, type Prose } from "../base/prose";
import { evaluatorFor } from "../eval";
import { pathWithin } from "../files/paths";
import type { Expression } from "../hcl/ast";
import { assignmentsIn, unseenSource, type Deployment, type GivenValue } from "../project/deployment";
import type { Loader } from "../project/loader";
import { callsIn, type Declaration, type Module } from "../project/module";
import type { Project } from "../project/project";
import { hasSensitive, type Value } from "../values/value";
import { matchFiles, matchName, placeholder } from "../files/path-patterns";
import { environmentLists } from "./environment-lists";
import type { Search } from "./finder";
import { workspaceUses, type WorkspaceUse } from "./workspace-uses";

/** The workspaces that a deployment's code and values name. */
export interface WorkspaceNames {
  readonly names: ReadonlyMap<string, WorkspaceEvidence>;
  /** No workspace of another name can plan. */
  readonly isComplete: boolean;
  /** No lookup fails in a workspace of another name. */
  readonly acceptsAny: boolean;
}

export interface WorkspaceEvidence {
  readonly reason: Prose;
  /** It may not exist. */
  readonly isGuess: boolean;
}

/** A use of the workspace, with the names that it gives: `dev` and `prod` for `local.sizes[terraform.workspace]`. */
interface Listing extends WorkspaceUse {
  readonly names: ReadonlySet<string>;
}

const NAME = placeholder("workspace");
/** What Terraform accepts, less the rarest characters. */
const VALID_NAME = /^\w[\w.-]*$/;
/** Values that every workspace starts from, kept beside those of each. */
const SHARED_ENTRY = /^_.*|^(defaults|common|shared|base|all|template|example|sample|schema)$/;
/** Other tools' files, which `"${terraform.workspace}.json"` matches too. */
const TOOL_FILE =
  /\.(tf|tfvars|schema|example|sample)\.|^(package(-lock)?|renovate|tsconfig|atlantis|digger|infracost|mkdocs|Taskfile|(docker-)?compose|buildspec|cloudbuild|catalog-info|[\w-]*pipelines?)\.\w+$/;
const MAX_CALL_DEPTH = 3;

export function workspaceNames(search: Search, deployment: Deployment): WorkspaceNames {
  const { project } = search;
  const { loader } = project;
  // A deployment's name is printed, and what lies in an untracked file is secret.
  const sources = deployment.sources.flatMap((source) =>
    source.kind === "file" && loader.tree.isUntracked?.(loader.realPath(source.path))
      ? unseenSource(assignmentsIn(loader, source.path).keys(), [])
      : [source],
  );
  const unnamed = { ...deployment, sources };
  const listingsFor = (workspace: string): Listing[] =>
    listingsIn(project, { unnamed, marked: { ...unnamed, workspace } }, [], "always", 0);
  const whole = listingsFor(NAME);
  const pattern = untrimmedName(project, unnamed);
  const seen = new Set(whole.map(({ name }) => name));
  const listings = [...whole, ...(pattern ? listingsFor(pattern).filter(({ name }) => !seen.has(name)) : [])];
  const names = new Map<string, WorkspaceEvidence>();
  const lookups = listings.filter(({ fails }) => fails !== "never");
  for (const listing of listings)
    for (const name of listing.names) {
      if (!VALID_NAME.test(name) || (SHARED_ENTRY.test(name) && isLookup(listing))) continue;
      // Code compares with "default" to keep people out of it.
      if (name === "default" && !isLookup(listing)) continue;
      if (names.get(name)?.isGuess ?? true) names.set(name, evidenceFor(name, listing, lookups, deployment, loader));
    }
  if (pattern && lookups.length === 0)
    for (const [name, evidence] of listedWorkspaces(pattern, deployment, search)) names.set(name, evidence);
  const isComplete = lookups.some((each) => each.fails === "always" && [...each.names].every((n) => names.has(n)));
  return {
    names: new Map([...names].sort(([a], [b]) => (a < b ? -1 : 1))),
    isComplete,
    acceptsAny: lookups.length === 0,
  };
}

/** `trimprefix(terraform.workspace, "app-")` says that workspaces are named `app-NAME`. */
function untrimmedName(project: Project, deployment: Deployment): string | undefined {
  const trim = workspaceUses(deployment.root).firstTrim();
  const affix = trim?.args[1] && evaluatorFor(project, deployment)(trim.args[1]);
  if (!trim || affix?.kind !== "string" || affix.sensitive || !/^[\w.-]+$/.test(affix.value)) return undefined;
  const isPrefix = trim.name === "trimprefix" || (trim.name === "replace" && /[-_.]$/.test(affix.value));
  return isPrefix ? affix.value + NAME : NAME + affix.value;
}

/** Workspaces of the root `shop` that are named `shop-NAME`, one for each environment that `shop.yaml` lists. */
function listedWorkspaces(pattern: string, { directory }: Deployment, search: Search): [string, WorkspaceEvidence][] {
  const root = posix.basename(directory);
  const list = pattern.includes(root) ? environmentLists(search)(root) : undefined;
  if (!list) return [];
  return list.names.flatMap((environment): [string, WorkspaceEvidence][] => {
    const name = pattern.replace(NAME, () => environment);
    const reason = prose`There is a workspace ${name}: ${list.path} lists the environment ${environment}.`;
    const isOwn = VALID_NAME.test(name) && environment !== "default" && !SHARED_ENTRY.test(environment);
    return isOwn ? [[name, { reason, isGuess: false }]] : [];
  });
}

const isLookup = ({ kind }: WorkspaceUse): boolean => kind === "key" || kind === "file";

function evidenceFor(
  name: string,
  listing: Listing,
  lookups: readonly Listing[],
  { root }: Deployment,
  loader: Loader,
): WorkspaceEvidence {
  const lacking = lookups.find(({ names }) => !names.has(name));
  const evidence = evidenceInWords(listing, loader);
  const guess = (doubt: Prose): WorkspaceEvidence => ({
    reason: prose`That holds if there is a workspace ${name}: ${evidence}, but ${doubt}.`,
    isGuess: true,
  });
  if (lacking)
    return guess(
      lacking.kind === "file"
        ? prose`it has no file ${textOf(lacking, loader)}`
        : prose`${textOf(lacking, loader)} lacks it`,
    );
  if (name === "default") return guess(prose`that may be only a fallback`);
  if (!isLookup(listing) && posix.dirname(listing.name.range.path) !== root.directory)
    return guess(prose`that code may serve other roots`);
  return { reason: prose`There is a workspace ${name}: ${evidence}.`, isGuess: false };
}

function evidenceInWords(listing: Listing, loader: Loader): Prose {
  if (listing.kind === "key") return prose`it is a key of ${textOf(listing, loader)}`;
  if (listing.kind === "file") return prose`it has a file ${textOf(listing, loader)}`;
  return prose`the code compares ${"terraform.workspace"} with it`;
}

/** A map that is written out is named by its braces alone, since it may be long or hold secrets. */
function textOf({ among }: Listing, { tree }: Loader): string {
  const { path, start, end } = among.range;
  const text = tree.read(path)?.slice(start, end) ?? "";
  return among.kind === "object" || text.includes("\n") ? "{ ... }" : text;
}

/** One module with its inputs twice: with the workspace opaque, and with a placeholder for its name. */
interface Views {
  readonly unnamed: Deployment;
  readonly marked: Deployment;
}

function listingsIn(
  project: Project,
  views: Views,
  inputs: readonly string[],
  fails: WorkspaceUse["fails"],
  depth: number,
): Listing[] {
  const { loader } = project;
  const module = views.unnamed.root;
  if (inputs.length === 0 && !readsWorkspace(project, module)) return [];
  const { workspace = NAME } = views.marked;
  const uses = workspaceUses(module, inputs, workspace !== NAME);
  const [unnamed, marked] = [evaluatorFor(project, views.unnamed), evaluatorFor(project, views.marked)];

  const own = uses.all(fails).flatMap((use): Listing[] => {
    const pattern = marked(use.name);
    if (pattern.kind !== "string" || pattern.sensitive || !pattern.value.includes(NAME)) return [];
    const path = use.kind === "file" ? pathWithin(module.directory, pattern.value) : undefined;
    const matches =
      path === undefined
        ? textsIn(unnamed(use.among), use.kind).map((text) => matchName(pattern.value, text))
        : matchFiles(loader.tree, path)
            .filter((match) => !isOtherFile(match.path, path, module, loader))
            .map(({ bindings }) => bindings);
    const parts = matches.flatMap((match) => match?.get(NAME) ?? []).filter(uses.unalteredIn(use.name));
    // The entries `default` and `common` do not stand for workspaces `app-default` and `app-common`.
    const isOwn = (part: string): boolean => part !== "default" && !SHARED_ENTRY.test(part);
    const names = new Set(parts.map((part) => (isOwn(part) ? workspace.replace(NAME, () => part) : part)));
    return names.size > 0 ? [{ ...use, names }] : [];
  });

  const calls = depth < MAX_CALL_DEPTH ? callsIn(module) : [];
  const below = calls.flatMap((call) => {
    const root = loader.localModule(module, call);
    if (!root) return [];
    const given = [...call.block.body.attributes.values()].filter(({ value }) => uses.holdsName(value));
    const called = {
      unnamed: calledWith(views.unnamed, root, call, unnamed),
      marked: calledWith(views.marked, root, call, marked),
    };
    const names = given.map(({ name }) => `var.${name}`);
    return listingsIn(project, called, names, uses.behind(call.loop?.value, fails), depth + 1);
  });
  return [...own, ...below];
}

/** Beside `"${terraform.workspace}.yaml"`, a `global.yaml` that the code also reads by that name is a shared layer. */
function isOtherFile(path: string, pattern: string, module: Module, { tree }: Loader): boolean {
  const name = posix.basename(path);
  if (!pattern.includes(NAME, pattern.lastIndexOf("/"))) return false;
  const isNamed = (text: string = ""): boolean => text.includes(`/${name}"`) || text.includes(`"${name}"`);
  return TOOL_FILE.test(name) || module.files.some((file) => isNamed(tree.read(file)));
}

function calledWith(
  caller: Deployment,
  root: Module,
  { block }: Declaration,
  evaluate: (expr: Expression) => Value,
): Deployment {
  const values = new Map<string, GivenValue>();
  for (const [name, { value }] of block.body.attributes)
    values.set(name, { expr: value, valueFor: () => evaluate(value) });
  return { ...caller, root, sources: [{ kind: "values", values }] };
}

function textsIn(value: Value, kind: WorkspaceUse["kind"]): string[] {
  if (kind === "key") return value.kind === "mapping" && !value.sensitive ? [...value.entries.keys()] : [];
  const items = kind === "comparison" ? [value] : kind === "member" && value.kind === "sequence" ? value.items : [];
  return hasSensitive(value) ? [] : items.flatMap((item) => (item.kind === "string" ? [item.value] : []));
}

/** Whether the text of the module, or of one that it calls, has `terraform.workspace`. */
export function readsWorkspace(project: Project, module: Module): boolean {
  return project.closure(module).some(mentionsWorkspace(project.loader));
}

const mentionsWorkspace = memoizedWeakly(({ tree }: Loader) =>
  memoizedWeakly(({ files }: Module) =>
    files.some((path) => /\b(terraform|tofu)\.workspace\b/.test(tree.read(path) ?? "")),
  ),
);
