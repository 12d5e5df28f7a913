import { expect, test } from "vitest";
import { isKnownAtPlan, providerTable } from "../../src/providers";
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
    const schema = providerTable(`hashicorp/${type.split("_")[0]}`)?.schemaOf("managed", type);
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
  ["toset([google_cloud_run_service.s.metadata[0].uid])", ["error unknown-keys main.tf:2"]],
])("a loop over %s", async (collection, verdict) => {
  const main = `resource "terraform_data" "x" {
  for_each = ${collection}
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
