import { expect, test } from "vitest";
import { findingsIn, testRule } from "../../support/rule";
import { FAILING, FAILING_IN_OPENTOFU, inRegions, PLANNING, PLANNING_IN_OPENTOFU } from "./cases";

for (const [name, failing] of Object.entries({ ...FAILING, ...FAILING_IN_OPENTOFU }))
  testRule(failing.rule, { reports: { [name]: failing } });

test.each(Object.entries({ ...PLANNING, ...PLANNING_IN_OPENTOFU }))("accepts %s", async (_, source) => {
  const found = await findingsIn({ source });
  expect(found.filter(({ severity, rule }) => severity === "error" || rule === "missing-key")).toEqual([]);
});

const imported = (keys: string) => `
  resource "terraform_data" "team" {
    for_each = toset(${keys})
    input    = each.key
  }
  import {
    for_each = toset(["a", "b"])
    to       = terraform_data.team[each.key]
    id       = each.key
  }`;

const BOTH = '["east", "west"]';

testRule("missing-key", {
  accepts: {
    "resources that go before their provider": { base: inRegions(BOTH, BOTH), source: inRegions(BOTH, '["east"]') },
    "a provider that goes after its resources": {
      base: inRegions(BOTH, '["east"]'),
      source: inRegions('["east"]', '["east"]'),
    },
  },
  reports: {
    "a provider that goes with its resources": {
      base: inRegions(BOTH, BOTH),
      source: inRegions('["east"]', '["east"]'),
      says: ['loses `"west"`', 'terraform_data.r["west"]'],
    },
    "an import that a change leaves behind, which fails only the plan after the next": {
      base: imported('["a", "b"]'),
      source: imported('["a"]'),
      severity: "warning",
      says: ["Once it is applied, `terraform plan` fails", "Remove the import too."],
    },
  },
});

// These need real providers. What they say was seen in plans with aws 6.46.0 and random 3.9.0.
const lambda = (collection: string, more = "") => `
  variable "functions" {
    default = { a = { env = { A = "1" } }, b = { env = { B = "2" } } }
  }
  resource "aws_lambda_function" "this" {
    for_each      = var.functions
    function_name = each.key
    ${more}
    dynamic "environment" {
      for_each = ${collection}
      content {
        variables = environment.value.env
      }
    }
  }`;

testRule("invalid-dynamic", {
  accepts: {
    "one block where one is allowed": lambda("[each.value]"),
    "no generated block beside a written one": lambda("[]", "environment {}"),
  },
  reports: {
    "more blocks than the provider allows": {
      source: lambda("values(var.functions)"),
      says: "allows only one `environment` block, and gets 2",
    },
    "a surplus that a newer provider may allow": {
      source: {
        "main.tf": lambda("values(var.functions)"),
        ".terraform.lock.hcl": 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "6.999.0"\n}\n',
      },
      severity: "warning",
      says: "may allow more",
    },
    "a block for every element in every instance": {
      source: lambda("var.functions"),
      rewrites: { "    for_each = var.functions": "    for_each = [each.value]" },
    },
    "a generated block beside a written one": {
      source: lambda("[each.value]", "environment {}"),
      says: "which makes 2 with the other `environment` blocks here",
    },
  },
});

const queues = (read: string) => `
  variable "names" {
    type = set(string)
  }
  resource "aws_sqs_queue" "q" {
    for_each = var.names
    name     = each.key
  }
  output "all" {
    value = [for q in aws_sqs_queue.q : ${read}]
  }`;

testRule("value-shape", {
  accepts: {
    "an attribute that a later release may have": queues("q.encryption_scope"),
    "a plural that a later release may have": queues("q.tag"),
    "a near miss in try()": queues("upper(try(q.anr, null))"),
  },
  reports: {
    "a misspelt attribute of a resource in a for": {
      source: queues("[|q.anr|]"),
      says: "Did you mean `arn`?",
      rewrites: { "q.anr": "q.arn" },
    },
  },
});

const PASSWORDS = `
  ephemeral "random_password" "db" {
    for_each = toset(["a"])
    length   = 8
  }`;

testRule("invalid-collection", {
  accepts: {
    "the keys of an ephemeral resource": `${PASSWORDS}
      resource "terraform_data" "r" {
        for_each = toset(keys(ephemeral.random_password.db))
      }`,
  },
  reports: {
    "a loop over an ephemeral resource": {
      source: `${PASSWORDS}
      resource "terraform_data" "r" {
        for_each = ephemeral.random_password.db
        input    = each.key
      }`,
      says: "derived from an ephemeral value",
    },
    "an ephemeral count where the lock file is Terraform's": {
      source: {
        "main.tf": `variable "on" {\ndefault = 1\nephemeral = true\n}\nresource "random_pet" "r" {\ncount = var.on\n}\n`,
        ".terraform.lock.hcl": 'provider "registry.terraform.io/hashicorp/random" {\n  version = "3.9.0"\n}\n',
      },
    },
    "an ephemeral resource over a list": {
      source: PASSWORDS.replace('toset(["a"])', '["a"]'),
      rewrites: { '["a"]': 'toset(["a"])' },
    },
  },
});
