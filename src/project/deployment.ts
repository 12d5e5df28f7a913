import { distinct } from "../base/collections";
import type { Prose } from "../base/prose";
import type { Range } from "../base/range";
import { isEncrypted } from "../files/encrypted";
import type { Attribute, Block, Expression } from "../hcl/ast";
import type { RemoteCall } from "../remote";
import type { DeploymentName } from "../report/deployment-name";
import type { Type } from "../values/type";
import type { Value } from "../values/value";
import type { Loader } from "./loader";
import { isRequired, type Module } from "./module";

/** One Terraform state: a root, its sources of values, and a workspace. */
export interface Deployment {
  /** Unique in its directory, and the same before and after a change, even one that adds a layer of values. */
  readonly id: string;
  readonly name: DeploymentName;
  /** Where it is run. That is the root's directory, unless a wrapper such as Terragrunt copies the root there. */
  readonly directory: string;
  readonly root: Module;
  /** Where a wrapper names the root. A fault in a root that was downloaded is reported there. */
  readonly rootNamedAt?: Range;
  /** A directory whose files a wrapper copies over those of the root. */
  readonly overlay?: string;
  /** Lowest precedence first. A variable that none sets takes its default. */
  readonly sources: readonly ValueSource[];
  /** Without one, `terraform.workspace` is opaque. */
  readonly workspace?: string;
  readonly found: Discovery;
  /** False for an example or a test, which no move has to suit. */
  readonly holdsState: boolean;
  /** For a run of a test. With mocks, or after an apply, its plan has values that are otherwise unknown. */
  readonly test?: { readonly hasComputedValues: boolean };
  /** What it is made of besides its modules and var files. A change to one of these files reaches it. */
  readonly files: readonly string[];
  /** The variables that are given a value in any deployment of this directory. */
  readonly setInSomeDeployment?: ReadonlySet<string>;
  /** Var files under the root that make no deployment, since they are there to be filled in. */
  readonly templates?: readonly string[];
}

export interface Discovery {
  /** One word for the kind of evidence, such as `var-files` or `terragrunt`. */
  readonly finder: string;
  /** A sentence that gives the evidence. For a guess it says what is assumed, and is added to each finding. */
  readonly reason: Prose;
  /** `inferred` leaves no real doubt. The faults of a `guess` are only warnings. */
  readonly certainty: "stated" | "inferred" | "guess";
}

export type ValueSource =
  | { readonly kind: "file"; readonly path: string }
  /** Expressions that are evaluated as those of a var file are, such as a test's `variables`. */
  | { readonly kind: "attributes"; readonly attributes: ReadonlyMap<string, Attribute> }
  /** Values that another tool has evaluated, such as Terragrunt's inputs. */
  | { readonly kind: "values"; readonly values: ReadonlyMap<string, GivenValue> }
  /** Variables that are set where we cannot see, so that neither earlier sources nor defaults prove anything. */
  | { readonly kind: "unseen"; readonly names: ReadonlySet<string>; readonly reason: Prose };

export interface GivenValue {
  /** Where it is written. */
  readonly expr: Expression;
  /** Terraform reads `TF_VAR_` text by the variable's type. Undefined leaves the variable to earlier sources. */
  valueFor(type: Type, variable: Block): Value | undefined;
}

/** What keeps a deployment that a wrapper describes from being checked in full. */
export interface Gap {
  readonly directory: string;
  /** A `fault` may be ours, and a `failure` certainly stops the wrapper too. `source`: we do not have the root. */
  readonly cause: "syntax" | "fault" | "failure" | "source";
  readonly at: Range;
  /** A clause with no capital and no full stop. */
  readonly reason: Prose;
  /** For a source that is remote: its address without credentials, and one word for why we do not have it. */
  readonly remote?: { readonly source: string; readonly cause: string };
  /** The rest of it is checked. */
  readonly isPartial: boolean;
  /** A change to one of these reaches it. */
  readonly files: readonly string[];
}

/** The root of a deployment, where a wrapper downloads it. */
export interface RemoteRoot {
  readonly directory: string;
  readonly call: RemoteCall;
  readonly files: readonly string[];
}

/** Stands for a remote root where packages go by the name of a call. No call has it. */
export const REMOTE_ROOT = "";

export function fileSources(paths: readonly string[]): ValueSource[] {
  return paths.map((path) => ({ kind: "file", path }));
}

/** No source at all if there are no names. */
export function unseenSource(names: Iterable<string>, reason: Prose): ValueSource[] {
  const set = new Set(names);
  return set.size > 0 ? [{ kind: "unseen", names: set, reason }] : [];
}

/** Lowest precedence first. */
export function varFilesOf(deployment: Deployment | undefined): string[] {
  return deployment?.sources.flatMap((source) => (source.kind === "file" ? [source.path] : [])) ?? [];
}

export function namesSetBy(loader: Loader, source: ValueSource): ReadonlySet<string> | ReadonlyMap<string, unknown> {
  if (source.kind === "file") return assignmentsIn(loader, source.path);
  return source.kind === "attributes" ? source.attributes : source.kind === "values" ? source.values : source.names;
}

/** The variables to which a deployment gives a value that we can see. */
export function assignedIn(loader: Loader, { sources }: Deployment): string[] {
  return distinct(
    sources.flatMap((source) => (source.kind === "unseen" ? [] : [...namesSetBy(loader, source).keys()])),
  );
}

/** The root cannot be planned without values, and we see none. So its defaults may not be what it runs with. */
export function getsValuesElsewhere(loader: Loader, deployment: Deployment): boolean {
  const { root } = deployment;
  return (
    assignedIn(loader, deployment).length === 0 && [...root.variables.keys()].some((name) => isRequired(root, name))
  );
}

/** The variables that somebody may set where we cannot see. */
export function unseenIn(deployment: Deployment | undefined): string[] {
  return distinct(deployment?.sources.flatMap((source) => (source.kind === "unseen" ? [...source.names] : [])) ?? []);
}

/** Each expression that gives a variable a value, those that are overridden too. */
export function expressionsGiven(loader: Loader, deployment: Deployment | undefined, name: string): Expression[] {
  return (deployment?.sources ?? []).flatMap((source) => {
    if (source.kind === "unseen") return [];
    if (source.kind === "values") return source.values.get(name)?.expr ?? [];
    return (source.kind === "file" ? assignmentsIn(loader, source.path) : source.attributes).get(name)?.value ?? [];
  });
}

export function assignmentsIn(loader: Loader, varFile: string): ReadonlyMap<string, Attribute> {
  return readableAssignmentsIn(loader, varFile) ?? new Map();
}

/** Undefined for a file that does not parse, or is encrypted. */
export function readableAssignmentsIn(loader: Loader, varFile: string): ReadonlyMap<string, Attribute> | undefined {
  const path = loader.realPath(varFile);
  const parsed = loader.parse(path);
  if (parsed?.kind !== "body") return undefined;
  // SOPS leaves JSON that parses, with its own data under this key.
  return parsed.attributes.has("sops") && isEncrypted(loader.tree.read(path) ?? "") ? undefined : parsed.attributes;
}

/** Its var files, and the other files that give it values, such as Terragrunt's. */
export function inputFilesOf(deployment: Deployment | undefined): string[] {
  return [...varFilesOf(deployment), ...(deployment?.files ?? [])];
}
