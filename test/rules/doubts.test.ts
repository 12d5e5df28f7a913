// Code that plans with some value or some provider, so that an error would be false.
import { testRule } from "../support/rule";

const SELF = 'variable "n" {}\nresource "terraform_data" "a" {\n  count = var.n\n  input = terraform_data.a\n}\n';

testRule("loop-cycle", {
  reports: {
    "a resource that reads itself, and has no instance yet": {
      source: { "main.tf": SELF, "terraform.tfvars": "n = 0\n" },
      severity: "warning",
      says: "once `var.n` makes the loop run",
    },
    "the same with an instance": { source: { "main.tf": SELF, "terraform.tfvars": "n = 1\n" } },
  },
});

const SECRETS =
  'variable "on" {}\nvariable "secrets" {\n  sensitive = true\n}\n' +
  'resource "terraform_data" "a" {\n  for_each = toset(var.on ? keys(var.secrets) : [])\n}\n';
const given = (values: string) => ({ "main.tf": SECRETS, "terraform.tfvars": values });

testRule("sensitive-keys", {
  reports: {
    "a sensitive branch that fails and is not taken": {
      source: given("on = false\nsecrets = null\n"),
      severity: "warning",
    },
    "one that is not taken, and does not fail": { source: given("on = false\nsecrets = {}\n") },
    "one that is taken": { source: given("on = true\n") },
  },
});

const choosing = (type: string) =>
  `variable "on" {\n  type = bool\n}\nvariable "sizes" {\n  type = ${type}\n}\n` +
  `resource "terraform_data" "a" {\n  for_each = var.on ? keys(var.sizes) : {}\n}\n`;

// `ip_range_filter` is a string in version 3 of the provider, and a set in version 4.
const filtering = (version: string) =>
  `terraform {\n  required_providers {\n    azurerm = { version = "${version}" }\n  }\n}\n` +
  'resource "azurerm_cosmosdb_account" "a" {\n  for_each = { a = "10.0.0.0/8" }\n  ip_range_filter = each.value\n}\n';

testRule("value-shape", {
  reports: {
    "a type that another allowed version takes": { source: filtering(">= 3.0"), severity: "warning", says: "3.62.1" },
    "a type that no allowed version takes": { source: filtering(">= 4.0") },
    "a clash with a result that may fail by itself": {
      source: choosing("any"),
      severity: "warning",
      says: "Terraform then ignores its type",
    },
    "a clash with a tuple, which stays one if its member fails": {
      source: choosing("any").replace("keys(var.sizes)", "[var.sizes.small]"),
    },
    "a clash with a splat that fails for its members": {
      source:
        'resource "terraform_data" "a" {\n  count = 1\n}\n' +
        'resource "terraform_data" "b" {\n  count = 1\n  input = false ? terraform_data.a[*].id[count.index] : ""\n}\n',
    },
    "a clash that the declared types show": { source: choosing("map(number)") },
    "a list whose objects lack an attribute": {
      source: {
        "main.tf":
          'variable "users" {\n  type = map(list(object({ db = string })))\n}\n' +
          'module "user" {\n  source = "./user"\n  for_each = var.users\n  grants = each.value\n}\n',
        "user/main.tf": 'variable "grants" {\n  type = list(object({ db = string, kind = string }))\n}\n',
      },
      says: "lacks `kind`",
    },
  },
});
