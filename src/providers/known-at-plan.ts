/*
 * A schema calls an attribute computed if the provider may set it, and says nothing of when. These are set during the
 * plan, so they can be keys. A row that claims too much costs a missed fault; a missing row can cost a false alarm.
 */

/** By the start of the type's name. */
const BY_PROVIDER: Readonly<Record<string, readonly string[]>> = {
  // Planned: `region` is known on 1,229 of 1,232 types, and `tags_all` whenever there are tags and they are known.
  aws_: ["region", "tags_all"],
  // SetNew in the provider's tpgresource/utils.go, labels.go and annotations.go.
  google_: [
    "project",
    "region",
    "zone",
    "deletion_policy",
    "terraform_labels",
    "effective_labels",
    "effective_annotations",
    "metadata.terraform_labels",
    "metadata.effective_labels",
    "metadata.effective_annotations",
  ],
};

const RANDOM_TEXT = [
  "lower",
  "min_lower",
  "min_numeric",
  "min_special",
  "min_upper",
  "number",
  "numeric",
  "special",
  "upper",
];
const CERTIFICATE = ["early_renewal_hours", "is_ca_certificate", "ready_for_renewal", "set_subject_key_id"];

/** What came out known, though unset, in a plan of each provider's types with minimal arguments. */
const PLANNED: Readonly<Record<string, readonly string[]>> = {
  aws_acm_certificate: ["domain_validation_options", "subject_alternative_names"],
  aws_api_gateway_account: ["cloudwatch_role_arn"],
  aws_appconfig_environment: ["description"],
  aws_bedrockagent_agent: ["prepare_agent", "skip_resource_in_use_check"],
  aws_bedrockagent_agent_action_group: ["prepare_agent", "skip_resource_in_use_check"],
  aws_bedrockagent_agent_knowledge_base_association: ["agent_version"],
  aws_chatbot_slack_channel_configuration: ["logging_level", "user_authorization_required"],
  aws_chatbot_teams_channel_configuration: ["logging_level", "user_authorization_required"],
  aws_chime_voice_connector: ["aws_region"],
  aws_cloudfront_connection_group: ["enabled", "ipv6_enabled", "wait_for_deployment"],
  aws_cloudfront_distribution_tenant: ["enabled", "wait_for_deployment"],
  aws_cloudfrontkeyvaluestore_keys_exclusive: ["max_batch_size"],
  aws_cloudwatch_contributor_managed_insight_rule: ["state"],
  aws_computeoptimizer_enrollment_status: ["include_member_accounts"],
  aws_costoptimizationhub_enrollment_status: ["include_member_accounts"],
  aws_costoptimizationhub_preferences: ["member_account_discount_visibility", "savings_estimation_mode"],
  aws_directory_service_trust: ["delete_associated_conditional_forwarder", "trust_type"],
  aws_dsql_cluster: ["deletion_protection_enabled", "force_destroy"],
  aws_dynamodb_resource_policy: ["confirm_remove_self_resource_access"],
  aws_ec2_instance_connect_endpoint: ["preserve_client_ip"],
  aws_eks_pod_identity_association: ["disable_session_tags"],
  aws_odb_network: ["delete_associated_resources"],
  aws_paymentcryptography_key: ["deletion_window_in_days"],
  aws_pinpointsmsvoicev2_phone_number: [
    "deletion_protection_enabled",
    "opt_out_list_name",
    "self_managed_opt_outs_enabled",
    "two_way_channel_enabled",
  ],
  aws_quicksight_account_settings: ["default_namespace", "termination_protection_enabled"],
  aws_quicksight_iam_policy_assignment: ["namespace"],
  aws_quicksight_namespace: ["identity_store"],
  aws_quicksight_role_custom_permission: ["namespace"],
  aws_quicksight_role_membership: ["namespace"],
  aws_quicksight_user_custom_permission: ["namespace"],
  aws_rds_shard_group: ["compute_redundancy"],
  aws_resourceexplorer2_view: ["default_view"],
  aws_s3_bucket_lifecycle_configuration: ["transition_default_minimum_object_size"],
  aws_s3tables_table_bucket: ["force_destroy"],
  aws_s3vectors_vector_bucket: ["force_destroy"],
  aws_shield_subscription: ["auto_renew"],
  aws_uxc_account_customizations: ["account_color"],
  aws_vpc_encryption_control: [
    "egress_only_internet_gateway_exclusion",
    "elastic_file_system_exclusion",
    "internet_gateway_exclusion",
    "lambda_exclusion",
    "nat_gateway_exclusion",
    "virtual_private_gateway_exclusion",
    "vpc_lattice_exclusion",
    "vpc_peering_exclusion",
  ],
  helm_release: ["description", "manifest", "namespace", "resources", "status", "version"],
  local_file: ["directory_permission", "file_permission"],
  local_sensitive_file: ["directory_permission", "file_permission"],
  random_password: RANDOM_TEXT,
  random_pet: ["length", "separator"],
  random_string: RANDOM_TEXT,
  tls_locally_signed_cert: CERTIFICATE,
  tls_private_key: ["ecdsa_curve", "rsa_bits"],
  tls_self_signed_cert: [...CERTIFICATE, "set_authority_key_id"],
};

/** These cannot be planned offline. Each row is a SetNew in the resource's CustomizeDiff, in their source. */
const READ_IN_SOURCE: Readonly<Record<string, readonly string[]>> = {
  azurerm_cdn_frontdoor_firewall_policy: [
    "captcha_cookie_expiration_in_minutes",
    "js_challenge_cookie_expiration_in_minutes",
  ],
  azurerm_postgresql_flexible_server: ["storage_tier"],
  google_container_cluster: ["enable_intranode_visibility", "networking_mode"],
  google_endpoints_service: ["config_id"],
  google_service_account: ["email", "member"],
  google_sql_database_instance: ["node_count"],
  // Planned from the manifest and the cluster's OpenAPI types, in PlanResourceChange.
  kubernetes_manifest: ["object"],
};

export const KNOWN_BY_TYPE: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({ ...PLANNED, ...READ_IN_SOURCE }),
);

export function isKnownAtPlan(type: string, attribute: string): boolean {
  return (
    (KNOWN_BY_TYPE.get(type)?.includes(attribute) ?? false) ||
    (BY_PROVIDER[type.slice(0, type.indexOf("_") + 1)]?.includes(attribute) ?? false)
  );
}
