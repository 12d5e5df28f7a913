import type { Declaration } from "../../project/module";

/** The types whose `id` is one of their arguments, so that `aws_s3_bucket.a.id` and the bucket's name are one value. */
const ID_ARGUMENTS: ReadonlyMap<string, string> = new Map([
  ["aws_s3_bucket", "bucket"],
  ["aws_dynamodb_table", "name"],
  ["aws_iam_group", "name"],
  ["aws_iam_role", "name"],
  ["aws_iam_user", "name"],
  ["github_repository", "name"],
  ["google_storage_bucket", "name"],
]);

export function argumentThatIsId(type: string): string | undefined {
  return ID_ARGUMENTS.get(type);
}

/** For a type that has no argument of its own to name it. */
const NESTED_NAMES = ["metadata[0].name", "tags.Name", "triggers_replace.name", "triggers.name", "input.name"];

/** Of these arguments, those that name the object in its cloud. */
export function namingPaths({ type }: Declaration, paths: readonly string[]): string[] {
  const own = paths.filter((path) => {
    if (["name", "identifier", "name_prefix"].includes(path)) return true;
    // Each setting of a bucket is a resource that has the bucket's name for its own.
    if (path === "bucket") return /^aws_s3_bucket(?!_object$)/.test(type);
    // `function_name` of `aws_lambda_function`, or `secret_id` of `google_secret_manager_secret`.
    const noun = /^(\w+)_(?:name|identifier|id)$/.exec(path)?.[1];
    return noun !== undefined && type.endsWith(`_${noun}`) && !/_(attachment|association)$/.test(type);
  });
  return own.length > 0 ? own : NESTED_NAMES.filter((path) => paths.includes(path)).slice(0, 1);
}

/** Each may also be given as `_id` or `_name`. */
const SCOPES = new Set([
  ...["project", "region", "location", "resource_group", "namespace", "metadata[0].namespace", "account", "catalog"],
  ...["vpc", "virtual_network", "managed_zone", "bucket", "key_ring", "key_vault", "storage_account", "user_pool"],
  ...["cluster", "kubernetes_cluster", "instance", "server", "database", "schema", "dataset", "topic", "event_bus"],
  ...["rest_api", "api", "log_group", "repository", "workspace", "user", "group", "index", "organization", "folder"],
]);

/** True for an argument that says where a name holds: two records `www` in two zones are two objects. */
export function isScope({ type }: Declaration, path: string): boolean {
  if (path === "role") return /policy|iam_(member|binding)/.test(type);
  if (path === "type") return /record/.test(type);
  // A bare `zone` is an availability zone.
  return /^zone_(id|name)$/.test(path) || SCOPES.has(path.replace(/_(id|name)$/, ""));
}

/** Arguments that many different things share. */
export const SETTING: RegExp =
  /(^|[._])(type|class|size|sku|sku_name|tier|version|zone|region|location|ami|image|engine|role|protocol|tag|shape|plan)$/;

/** A tag other than the name puts an object in a group, such as a team, which the next one may join. */
export const GROUPING: RegExp = /^(tags|labels)\.(?!name$)/i;

/** Arguments that describe an object, and do not make it another. */
export const LABEL: RegExp = /^(tags|labels|description|comment)\b/;
