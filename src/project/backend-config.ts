const LOCATES_STATE =
  /^(bucket|key|prefix|container_name|storage_account_name|dynamodb_table|conn_str|(lock_)?address)$/;
const REACHES_STATE =
  /^(region|profile|encrypt|acl|role_arn|assume_role|kms_key_id|endpoints?|path|credentials|impersonate_service_account|access_key|secret_key|resource_group_name|(subscription|tenant|client)_id|hostname|organization|workspaces|workspace_key_prefix|(use|skip|unlock|lock)_\w+)$/;

/** Whether these are the keys of a file for `-backend-config`. Its name does not tell: `mobile-backend.tfvars` may hold values. */
export function isBackendConfig(keys: readonly string[], isDeclared: (key: string) => boolean = () => false): boolean {
  const settings = keys.filter((key) => LOCATES_STATE.test(key) || REACHES_STATE.test(key));
  return settings.length * 3 > keys.length * 2 && keys.some((key) => LOCATES_STATE.test(key) && !isDeclared(key));
}
