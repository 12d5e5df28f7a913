/** What each type holds that destroying it loses for good. Anything else can be made again from its code. */
const TYPES: Readonly<Record<string, readonly string[]>> = {
  database: [
    ...["aws_db_instance", "aws_rds_cluster", "aws_docdb_cluster", "aws_neptune_cluster", "aws_redshift_cluster"],
    ...["aws_dynamodb_table", "aws_opensearch_domain", "aws_elasticsearch_domain"],
    ...["google_sql_database_instance", "google_sql_database", "google_spanner_database", "google_alloydb_cluster"],
    ...["google_bigquery_dataset", "google_bigtable_instance", "google_firestore_database"],
    ...["azurerm_mssql_database", "azurerm_postgresql_flexible_server", "azurerm_mysql_flexible_server"],
    ...["azurerm_postgresql_flexible_server_database", "azurerm_cosmosdb_account"],
    ...["postgresql_database", "mysql_database", "mongodbatlas_cluster", "mongodbatlas_advanced_cluster"],
  ],
  bucket: [
    ...["aws_s3_bucket", "google_storage_bucket", "azurerm_storage_account", "azurerm_storage_container"],
    ...["cloudflare_r2_bucket", "digitalocean_spaces_bucket"],
  ],
  volume: [
    ...["aws_ebs_volume", "aws_efs_file_system", "google_compute_disk", "google_filestore_instance"],
    ...["azurerm_managed_disk", "azurerm_storage_share"],
    ...["kubernetes_persistent_volume_claim", "kubernetes_persistent_volume_claim_v1"],
  ],
  key: ["aws_kms_key", "google_kms_crypto_key", "azurerm_key_vault_key"],
  vault: ["aws_backup_vault", "azurerm_key_vault", "azurerm_recovery_services_vault"],
  "DNS zone": ["aws_route53_zone", "google_dns_managed_zone", "azurerm_dns_zone", "cloudflare_zone"],
  repository: [
    ...["github_repository", "gitlab_project", "aws_codecommit_repository", "aws_ecr_repository"],
    ...["google_artifact_registry_repository", "azurerm_container_registry"],
  ],
};

const NOUNS = new Map(Object.entries(TYPES).flatMap(([noun, types]) => types.map((type) => [type, noun])));

/** "bucket" for `aws_s3_bucket`. Undefined for a type that holds no data. */
export function dataHeldBy(type: string): string | undefined {
  return NOUNS.get(type);
}
