import { expect, test } from "vitest";
import { RULE_IDS } from "../../../src/analysis/check/policy";
import { memoryTree } from "../../../src/files/overlay-tree";
import { readConfig } from "../../../src/settings/read-config";
import { resultOf } from "../../analysis/support";
import { findingsIn, testRule } from "../../support/rule";

const resource = (body: string, name = "a") => `resource "terraform_data" "${name}" {\n  ${body}\n}\n`;
const READS = resource("input = var.account");
const DECLARES = 'variable "account" {\n  default = 1\n}\n';
const validated = (fallback: string) =>
  `variable "name" {\ndefault = ${fallback}\nvalidation {\ncondition = var.name == "a"\nerror_message = "No."\n}\n}\n`;
const locked = (version: string, body: string) => ({
  "main.tf": `resource "random_pet" "a" {\n  ${body}\n}\n`,
  ".terraform.lock.hcl": `provider "registry.terraform.io/hashicorp/random" {\n  version = "${version}"\n}\n`,
});
const unit = (contents: string) => ({
  "app/main.tf": READS,
  "live/terragrunt.hcl": `terraform {\nsource = "../app"\n}\ngenerate "vars" {\npath = "vars.tf"\nif_exists = "overwrite"\ncontents = ${contents}\n}\n`,
});
const CALLS = 'module "app" {\n  source = "./modules/app"\n}\n';
const LEAKS = 'output "key" {\n  value = sensitive("a")\n}\n';

testRule("plan-failure", {
  accepts: {
    "a missing module where git ignores its folder": { "main.tf": CALLS, ".gitignore": "modules/\n" },
    "a missing module in a fixture": { "tests/fixtures/main.tf": CALLS },
    "a module that a unit's own file calls from where Terragrunt puts it": {
      "app/main.tf": resource(""),
      "app/modules/app/main.tf": resource(""),
      "live/terragrunt.hcl": 'terraform {\nsource = "../app"\n}\n',
      "live/extra.tf": CALLS,
    },
    "a module that the base lacks too": { base: CALLS, source: CALLS + resource("") },
    "a name where git ignores generated files": { "main.tf": READS, ".gitignore": "*.gen.tf\n" },
    "a name beside a template": { "main.tf": READS, "variables.tf.j2": "{{ variables }}" },
    "a name that a script writes": {
      "app/main.tf": READS,
      "scripts/prepare.sh": `echo 'variable "account" {}' > $1/vars.tf`,
    },
    "a name that a workflow copies in": {
      "app/main.tf": READS,
      "shared/variables.tf": DECLARES,
      ".github/workflows/plan.yml": "run: cp shared/*.tf $ROOT\n",
    },
    "a name in a file that OpenTofu passes over": { "main.tf": READS, "vars.tf": DECLARES, "vars.tofu": "" },
    "a name that Terragrunt generates": unit('"variable \\"account\\" {}"'),
    "a name that Terragrunt may generate": unit('run_cmd("./vars")'),
    "a name in the configuration of an unused provider": 'provider "random" {\n  seed = var.seed\n}\n',
    "an argument that a module's generated file may declare": {
      "main.tf": 'module "app" {\n  source = "./app"\n  account = 1\n}\n',
      "app/main.tf": resource(""),
      "app/.gitignore": "variables.tf\n",
    },
    "a name that the base lacks too": { base: READS, source: READS + resource("", "b") },
    "a failure that the base has too": { base: validated('"b"'), source: validated('"b"') + resource("") },
    "a default of a root whose values lie elsewhere": `variable "env" {}\n${validated('"b"')}`,
    "a default of a module that nothing calls": { "modules/app/main.tf": validated('"b"') + LEAKS },
    "an output of what may be a module for others": `variable "env" {}\n${LEAKS}`,
    "an output under Terraform 0.14": `terraform {\n  required_version = "~> 0.14.0"\n}\n${LEAKS}`,
    "an unknown argument with no lock file": 'resource "random_pet" "a" {\n  language = "en"\n}\n',
    "an unknown argument of a newer release": locked("3.99.0", 'language = "en"'),
    "a wrong type in another major version": locked("2.3.0", "length = []"),
    "a test that expects the failure": {
      "main.tf": validated('"a"'),
      "a.tftest.hcl": 'run "bad" {\nvariables {\nname = "b"\n}\nexpect_failures = [var.name]\n}\n',
    },
    "a name in a module that Terragrunt may run": { "app/main.tf": READS, "live/terragrunt.hcl": "" },
    "a name that an include which we lack may generate": {
      "app/main.tf": READS,
      "live/terragrunt.hcl":
        'include {\npath = find_in_parent_folders("root.hcl")\n}\nterraform {\nsource = "../app"\n}\n',
    },
    "a Terragrunt parent that hands out the file beside it, though no unit is seen to include it": {
      "live/variables.tf": DECLARES,
      "live/terragrunt.hcl":
        'generate "vars" {\npath = "common.tf"\nif_exists = "overwrite"\ncontents = file("variables.tf")\n}\n',
    },
    "an ignored line": resource("input = var.account # tfloop-ignore: plan-failure"),
  },
  reports: {
    "a call of a module that the change moves away": {
      base: { "main.tf": CALLS, "modules/app/main.tf": resource("") },
      source: { "main.tf": CALLS, "modules/web/main.tf": resource("") },
      says: "no directory `modules/app`",
    },
    "a call of a module that was never there": {
      source: CALLS,
      severity: "warning",
      says: "unless a pipeline puts the module there",
    },
    "a name beside the usual ignored files": {
      source: { "main.tf": READS, ".gitignore": "*.tfstate\n*.tfvars\noverride.tf\n*_override.tf\nother/*.tf\n" },
    },
    "a name where a script copies other files": {
      source: { "app/main.tf": READS, "shared/backend.tf": "", Makefile: "all:\n\tcp shared/*.tf app\n" },
    },
    "a name that Terragrunt does not generate": { source: unit('<<EOF\nvariable "region" {}\nEOF') },
    "a declaration that the change removes": { base: READS + DECLARES, source: READS },
    "a removed declaration, where files are generated": {
      base: { "main.tf": READS + DECLARES, ".gitignore": "*.gen.tf\n" },
      source: { "main.tf": READS, ".gitignore": "*.gen.tf\n" },
      severity: "warning",
      says: "git ignores `*.gen.tf`",
    },
    "a new name, where files are generated and the base needs none": {
      base: { "main.tf": resource(""), ".gitignore": "*.gen.tf\n" },
      source: { "main.tf": READS, ".gitignore": "*.gen.tf\n" },
      severity: "warning",
    },
    "a name in a file for people to copy": {
      source: { "exports/outputs.tf": 'output "id" {\n  value = module.app.id\n}\n' },
      severity: "warning",
    },
    "a name in a folder of snippets": { source: { "snippets/account/main.tf": READS }, severity: "warning" },
    "one more name than the base lacks": {
      base: READS,
      source: READS + resource("input = [|var.region|]", "b"),
      severity: "warning",
    },
    "a name in a dynamic block that is empty, which Terraform 1.15 plans": {
      source: `variable "subjects" {\ndefault = []\n}\nresource "tls_cert_request" "a" {\ndynamic "subject" {\nfor_each = var.subjects\ncontent {\ncountry = [|var.country|]\n}\n}\n}\n`,
      severity: "warning",
    },
    "a name in the configuration of a provider that is used": {
      source:
        'provider "tls" {\nproxy {\nurl = [|var.proxy|]\n}\n}\nresource "tls_private_key" "a" {\ncount = 0\nalgorithm = "RSA"\n}\n',
    },
    "many names, once": {
      source: resource("input = [var.a, var.b, var.c, var.d]"),
      severity: "warning",
      says: "`var.a`, `var.b`, `var.c` and `var.d`",
    },
    "a call that a new variable breaks": {
      base: { "main.tf": 'module "app" {\n  source = "./app"\n}\n', "app/main.tf": resource("") },
      source: { "main.tf": '[|module "app"|] {\n  source = "./app"\n}\n', "app/main.tf": 'variable "size" {}\n' },
    },
    "an empty placeholder": { source: validated('""'), severity: "warning", says: "placeholder" },
    "a null placeholder": { source: validated("null"), severity: "warning", says: "placeholder" },
    "a default that fails": { source: validated('[|"b"|]') },
    "a failure in a block that may have no instance": {
      source: `variable "on" {}\nvariable "zones" {\n  type = list(string)\n}\n${resource("count = var.on ? 1 : 0\ninput = title(var.zones)")}`,
      severity: "warning",
    },
    "an output of a root with a backend": {
      source: `terraform {\n  backend "local" {}\n}\nvariable "env" {}\n${LEAKS}`,
    },
    "an unknown argument of the locked release": { source: locked("3.6.0", '[|language|] = "en"') },
    "a misspelt argument with no lock file": {
      source: 'resource "random_pet" "a" {\n  [|seperator|] = "-"\n}\n',
      rewrites: { seperator: "separator" },
    },
    "a near name that a newer release may have added": {
      source: 'resource "random_password" "a" {\n  length = 9\n  [|max_upper|] = 2\n}\n',
      severity: "warning",
    },
    "an argument that is written as a block": {
      source: locked("3.6.0", "[|keepers|] {}"),
      says: "`keepers = { ... }`",
    },
    "a provider's argument of the wrong type": { source: locked("3.6.0", "length = [|[]|]") },
    "a wrong type with no lock file": {
      source: 'resource "random_pet" "a" {\n  length = []\n}\n',
      severity: "warning",
      says: "no lock file",
    },
    "a unit that generates a name which its module has": {
      source: { ...unit('file("../shared/vars.tf")'), "app/main.tf": DECLARES, "shared/vars.tf": DECLARES },
      says: "declared twice",
    },
    "the last argument of a block, which the fix removes with its line": {
      source: locked("3.6.0", 'length = 2\n  language = "en"'),
      rewrites: { '  language = "en"\n': "" },
    },
    "a wrong type in a newer release": { source: locked("3.99.0", "length = []"), severity: "warning" },
  },
});

test("one line switches it off", async () => {
  const tree = memoryTree({ ".tfloop.yml": "rules: { plan-failure: off }\n" });
  const { config } = readConfig(tree, ".tfloop.yml", RULE_IDS);
  expect(await resultOf({ "main.tf": READS })).toEqual(["error plan-failure main.tf:2"]);
  expect(await resultOf({ "main.tf": READS }, { config })).toEqual([]);
});

const OLD = {
  "main.tf": 'resource "aws_instance" "a" {\n  count = 2\n  tags {\n    Name = "${var.name}"\n  }\n}\n',
  "outputs.tf":
    'output "a" {\n  value = "${aws_instance.a.id}"\n}\noutput "b" {\n  value = "${aws_instance.a.arn}"\n}\n',
  "variables.tf": 'variable "name" {\n  type = "string"\n}\nvariable "zones" {\n  default {\n    "a" = 1\n  }\n}\n',
};

test("a module in the syntax from before 0.12 gets one finding", async () => {
  const headline = ["This module is written in the syntax from before Terraform 0.12"];
  expect(await findingsIn({ source: OLD })).toMatchObject([{ rule: "syntax", severity: "warning", headline }]);
});

test("such a module fails where Terraform 1 calls it", async () => {
  const source = {
    "main.tf": 'terraform {\n  required_version = ">= 1.5"\n}\nmodule "old" {\n  source = "./old"\n  name = "a"\n}\n',
    "old/main.tf": 'variable "name" {\n  type = "string"\n}\n',
  };
  expect(await findingsIn({ source })).toMatchObject([
    { rule: "syntax", severity: "error", place: { path: "old/main.tf" } },
  ]);
});

test("a change hears of such a module only if it touches it", async () => {
  expect(await findingsIn({ base: OLD, source: { ...OLD, "other/main.tf": resource("") } })).toEqual([]);
  const touched = { ...OLD, "more.tf": 'output "c" {\n  value = "${aws_instance.a.ami}"\n}\n' };
  expect(await findingsIn({ base: OLD, source: touched })).toMatchObject([{ rule: "syntax", severity: "warning" }]);
});

test("quotes around every reference are not that syntax", async () => {
  const source = `variable "name" {}\n${resource('input = "${var.nmae}"')}`;
  expect(await findingsIn({ source })).toMatchObject([{ rule: "plan-failure", severity: "error" }]);
});
