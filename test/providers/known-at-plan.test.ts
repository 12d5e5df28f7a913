import { expect, test } from "vitest";
import { isKnownAtPlan, schemasOf } from "../../src/providers";
import { KNOWN_BY_TYPE } from "../../src/providers/known-at-plan";
import { resultOf } from "../analysis/support";

test.each([
  ["aws_vpc", "region", true],
  ["aws_acm_certificate", "domain_validation_options", true],
  ["google_service_account", "email", true],
  ["google_storage_bucket", "project", true],
  ["random_string", "upper", true],
  ["aws_s3_bucket", "id", false],
  ["google_service_account", "unique_id", false],
  ["azurerm_subnet", "region", false],
  ["terraform_data", "output", false],
  ["constructor", "name", false],
])("%s.%s: %s", (type, attribute, known) => {
  expect(isKnownAtPlan(type, attribute)).toBe(known);
});

test("every row names an attribute that the schema calls computed", () => {
  const stale = [...KNOWN_BY_TYPE].flatMap(([type, names]) => {
    const schema = schemasOf(`hashicorp/${type.split("_")[0]}`, () => true)("managed", type)?.schema;
    return names.filter((name) => !schema?.attributes.get(name)?.computed).map((name) => `${type}.${name}`);
  });
  expect(stale).toEqual([]);
});

test.each([
  ["google_pubsub_topic.t.terraform_labels", []],
  ["google_pubsub_topic.t.effective_labels", []],
  ["google_cloud_run_service.s.metadata[0].terraform_labels", []],
  ["google_cloud_run_service.s.metadata[0].effective_labels", []],
  ["google_cloud_run_service.s.metadata[0].effective_annotations", []],
  ["toset([helm_release.h.status, helm_release.h.version, helm_release.h.namespace])", []],
  ["toset([helm_release.h.id])", ["error unknown-keys main.tf:2"]],
  ['{ for name in ["a"] : name => 1 if github_team.t.slug == name }', ["error unknown-keys main.tf:2"]],
  ["kubernetes_manifest.m.object.data", []],
  ["toset([time_static.given.id])", []],
  ["toset([time_static.now.id])", ["error unknown-keys main.tf:2"]],
  ["toset([google_cloud_run_service.s.metadata[0].uid])", ["error unknown-keys main.tf:2"]],
])("a loop over %s", async (collection, verdict) => {
  const main = `resource "terraform_data" "x" {
  for_each = ${collection}
}
resource "github_team" "t" {}
resource "helm_release" "h" {}
resource "kubernetes_manifest" "m" {}
resource "time_static" "now" {}
resource "time_static" "given" {
  rfc3339 = "2020-01-01T00:00:00Z"
}
resource "google_pubsub_topic" "t" {
  labels = { team = "a" }
}
resource "google_cloud_run_service" "s" {
  metadata {
    labels      = { team = "a" }
    annotations = { note = "b" }
  }
}
`;
  expect(await resultOf({ "main.tf": main })).toEqual(verdict);
});
