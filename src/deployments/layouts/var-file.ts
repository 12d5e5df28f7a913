import { posix } from "node:path";
import { readableAssignmentsIn } from "../../project/deployment";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";

/** A var file, and what its path says about it. */
export interface VarFile {
  readonly path: string;
  readonly directory: string;
  /** Its name without the extension. */
  readonly stem: string;
  /** Empty if it cannot be read. */
  readonly keys: readonly string[];
  readonly isReadable: boolean;
}

const SHARED = /^(commons?|shared|globals?|defaults|base|all)$/;
const FILLER = /^(terraform|tf|tfvars|vars?|variables|values|inputs|params|parameters|configs?|settings|auto)$/;
const COLLECTION =
  /^(envs?|environments?|workspaces?|stages?|deployments?|accounts|regions|customers|tenants|clusters)$/;
const ENVIRONMENT =
  /^(dev|develop|development|test|testing|qa|uat|sit|int|integration|stg|stage|staging|(pre|non)?prod|prd|production|live|sandbox|sbox|demo|perf|default)\d*$/;

export function varFileAt(loader: Loader, path: string): VarFile {
  const assignments = readableAssignmentsIn(loader, path);
  const stem = posix.basename(path).replace(/\.tfvars(\.json)?$/, "");
  const keys = [...(assignments?.keys() ?? [])];
  return { path, directory: posix.dirname(path), stem, keys, isReadable: assignments !== undefined };
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[^/._\s-]+/g) ?? [];
}

/** The words that tell one environment or root from another. */
export function tellingWordsOf(text: string): string[] {
  return wordsOf(text).filter((word) => ![SHARED, FILLER, COLLECTION].some((kind) => kind.test(word)));
}

export function namesEnvironment(text: string): boolean {
  return wordsOf(text).some((word) => ENVIRONMENT.test(word));
}

/** `common.tfvars` and `_shared/`, but not `shared-services.tfvars`. */
export function namesLayer(name: string): boolean {
  return wordsOf(name).some((word) => SHARED.test(word)) && tellingWordsOf(name).length === 0;
}

/** `common-prod.tfvars`, which may be a layer of some environments or one of its own. */
export function mayNameLayer(name: string): boolean {
  return wordsOf(name).some((word) => SHARED.test(word) || word === "default");
}

export function declaredKeys({ keys }: VarFile, { variables }: Module): string[] {
  return keys.filter((key) => variables.has(key));
}

const LOCATES_STATE = /^(bucket|key|prefix|container_name|storage_account_name|dynamodb_table|conn_str|lock_address)$/;
const REACHES_STATE =
  /^(region|profile|encrypt|acl|role_arn|assume_role|kms_key_id|endpoints?|address|path|credentials|access_key|secret_key|resource_group_name|(subscription|tenant|client)_id|workspace_key_prefix|(use|skip|unlock|lock)_\w+)$/;

/** A file for `-backend-config`. Its name does not tell: `mobile-backend.tfvars` may hold values. */
export function isBackendConfig({ keys }: VarFile, { variables }: Module): boolean {
  const settings = keys.filter((key) => LOCATES_STATE.test(key) || REACHES_STATE.test(key));
  return settings.length * 2 > keys.length && keys.some((key) => LOCATES_STATE.test(key) && !variables.has(key));
}

/** Terraform loads it without being asked. */
export function isAutomatic(name: string): boolean {
  return /(^terraform|\.auto)\.tfvars(\.json)?$/.test(name);
}
