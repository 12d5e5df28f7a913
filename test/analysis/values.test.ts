import { describe, expect, test } from "vitest";
import { plainText } from "../../src/base/prose";
import { NO_CONFIG } from "../../src/settings/config";
import { namesIn } from "../support/deployment-names";
import { LOOKUP, call, reportOn, resultOf } from "./support";

const FAILS = ["error missing-key main.tf:10"];
const names = (...members) => `names = ${JSON.stringify(members)}\n`;
const failingDefault = LOOKUP.replace("default = []", 'default = ["z"]');

describe("which values count", () => {
  test.each([
    ["terraform.tfvars", { "terraform.tfvars": names("z") }, FAILS],
    ["an auto file over terraform.tfvars", { "terraform.tfvars": names("z"), "b.auto.tfvars": names("a") }, []],
    ["the last auto file by name", { "a.auto.tfvars": names("a"), "b.auto.tfvars.json": '{"names":["z"]}' }, FAILS],
    ["another var file under the root", { "envs/prod.tfvars": names("z") }, FAILS],
    [
      "a var file that sets what is not declared",
      { "prod.tfvars": `${names("z")}other = 1\n` },
      ["warning missing-key main.tf:10"],
    ],
  ])("%s", async (_, files, expected) => {
    expect(await resultOf({ "main.tf": LOOKUP, ...files })).toEqual(expected);
  });

  test("a finding names the environments that show it", async () => {
    const { findings } = await reportOn({ "main.tf": LOOKUP, "dev.tfvars": names("a"), "prod.tfvars": names("z") });
    expect(findings.map(namesIn)).toEqual([[". with prod.tfvars"]]);
  });

  test("given var files stack in order, and replace the search for others", async () => {
    const files = { "main.tf": LOOKUP, "a.tfvars": names("a"), "z.tfvars": names("z") };
    expect(await resultOf(files, { varFiles: ["z.tfvars", "a.tfvars"] })).toEqual([]);
    expect(await resultOf(files, { varFiles: ["a.tfvars", "z.tfvars"] })).toEqual(FAILS);
  });

  test.each([
    ["every var file overrides", { "prod.tfvars": names("a") }],
    ["a layer beside the file overrides", { "region.tfvars": 'region = "eu"\n', "names.tfvars": names("a") }],
  ])("a default that %s may be deployed, which is no error", async (_, files) => {
    expect(
      await resultOf({ "main.tf": `${failingDefault}variable "region" {\n  default = "us"\n}\n`, ...files }),
    ).toEqual(["warning missing-key main.tf:10"]);
  });

  test("a default that Terragrunt may override proves nothing", async () => {
    expect(
      await resultOf({ "main.tf": failingDefault, "terragrunt.hcl": 'inputs = jsondecode(get_env("INPUTS"))\n' }),
    ).toEqual([]);
  });

  test("a default that nothing overrides is deployed", async () => {
    expect(await resultOf({ "main.tf": failingDefault })).toEqual(FAILS);
  });

  test("a called module is not a root, even when the call is in a broken file", async () => {
    const caller = call("./m", names("a"));
    expect(await resultOf({ "main.tf": caller, "m/main.tf": failingDefault })).toEqual([]);
    expect(await resultOf({ "main.tf": `${caller}oops = \n`, "m/main.tf": failingDefault })).toEqual([
      "error syntax main.tf:6",
    ]);
  });

  test("a module that Terragrunt names is not deployed with its defaults", async () => {
    const unit = 'terraform {\n  source = "../../modules//app?ref=v1"\n}\ninputs = { names = ["a"] }\n';
    expect(await resultOf({ "live/app/terragrunt.hcl": unit, "modules/app/main.tf": failingDefault })).toEqual([]);
  });

  test("the workspace is opaque unless it is configured", async () => {
    const files = { "main.tf": LOOKUP.replace("for_each = var.names", "for_each = toset([terraform.workspace])") };
    const config = { ...NO_CONFIG, roots: ["a", "z"].map((workspace) => ({ path: ".", varFiles: [], workspace })) };
    expect(await resultOf(files)).toEqual([]);
    expect((await reportOn(files, { config })).findings.map(namesIn)).toEqual([[". in workspace z"]]);
  });
});

describe("which files count", () => {
  const failing = { "main.tf": failingDefault };

  test.each([
    ["an override of a default", { "override.tf": 'variable "names" {\n  default = ["a"]\n}\n' }, []],
    ["an override of a local", { "x_override.tf": "locals {\n  sizes = { z = 1 }\n}\n" }, []],
    ["a .tofu file in place of the .tf", { "main.tofu": LOOKUP }, []],
    ["a hidden file", { ".draft.tf": "not HCL" }, FAILS],
    ["a module cache", { ".terraform/modules/x/main.tf": "not HCL", ".terragrunt-cache/main.tf": "not HCL" }, FAILS],
  ])("%s", async (_, files, expected) => {
    expect(await resultOf({ ...failing, ...files })).toEqual(expected);
  });

  test("a .tf.json file is checked, and gets no fix", async () => {
    const main = JSON.stringify({
      resource: { terraform_data: { item: { for_each: '${["a"]}', input: "${each.key}" } } },
    });
    const { findings } = await reportOn({ "main.tf.json": main });
    expect(findings.map(({ rule, fix }) => [rule, fix])).toEqual([["invalid-collection", undefined]]);
  });

  test("a syntax error leaves the module's other files, and other modules, checked", async () => {
    const files = { "a/broken.tf": "locals {\n  x =\n}\n", "a/main.tf": failingDefault, "b/main.tf": failingDefault };
    expect(await resultOf(files)).toEqual([
      "error syntax a/broken.tf:2",
      "error missing-key a/main.tf:10",
      "error missing-key b/main.tf:10",
    ]);
  });

  test("a name that a broken file may declare is not called undeclared", async () => {
    const main = 'resource "terraform_data" "item" {\n  for_each = local.items\n  input    = each.key\n}\n';
    expect(await resultOf({ "main.tf": main, "locals.tf": "locals {\n  items =\n}\n" })).toEqual([
      "error syntax locals.tf:2",
    ]);
  });

  test.each(["module.remote.names", 'jsondecode(file("absent.json"))', "provider::x::y()", "data.other_thing.a.names"])(
    "%s is opaque",
    async (collection) => {
      const main = `${LOOKUP.replace("for_each = var.names", `for_each = ${collection}`)}${call("acme/x/aws").replace('"m"', '"remote"')}data "other_thing" "a" {}\n`;
      const { findings, loops } = await reportOn({ "main.tf": main });
      expect({ findings, loops }).toEqual({ findings: [], loops: { total: 1, decided: 0 } });
    },
  );
});

describe("downloaded modules", () => {
  const downloaded = (version, constraint = "~> 1.0") => ({
    "main.tf": call("acme/x/aws", `version = "${constraint}"\n${names("z")}`),
    ".terraform/modules/m/main.tf": LOOKUP,
    ".terraform/modules/modules.json": JSON.stringify({
      Modules: [
        { Key: "m", Source: "registry.terraform.io/acme/x/aws", Version: version, Dir: ".terraform/modules/m" },
      ],
    }),
  });

  test("a fault inside one is reported at its call, with no fix", async () => {
    const { findings } = await reportOn(downloaded("1.2.0"));
    expect(findings.map(({ rule, place, fix }) => [rule, place.path, place.line, fix])).toEqual([
      ["missing-key", "main.tf", 1, undefined],
    ]);
  });

  test("one of another version is opaque", async () => {
    expect(await resultOf(downloaded("2.0.0"))).toEqual([]);
  });
});

describe("provider versions", () => {
  const wrongType = 'resource "aws_vpc" "main" {\n  for_each   = { a = {} }\n  cidr_block = each.value\n}\n';
  const requiring = (version) =>
    `terraform {\n  required_providers {\n    aws = { source = "hashicorp/aws", version = "${version}" }\n  }\n}\n`;

  test.each([
    [">= 4.0", 1],
    ["~> 6.2", 1],
    ["< 6.0.1", 1],
    ["~> 5.0", 1],
    [">= 3, < 5", 0],
    ["4.67.0", 0],
    [">= 7", 0],
  ])("under %s our table's types give %i errors", async (version, count) => {
    expect(await resultOf({ "main.tf": wrongType, "versions.tf": requiring(version) })).toHaveLength(count);
  });

  test("a root's lock file binds the modules that it calls", async () => {
    const lock = 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "4.1.0"\n}\n';
    expect(await resultOf({ "main.tf": call("./m"), "m/main.tf": wrongType, ".terraform.lock.hcl": lock })).toEqual([]);
  });

  test("another vendor's provider of the same name has no table", async () => {
    expect(
      await resultOf({ "main.tf": wrongType, "versions.tf": requiring(">= 1").replace("hashicorp", "acme") }),
    ).toEqual([]);
  });
});

describe("a shared module that is checked without its callers", () => {
  const shared = { "modules/lookup/main.tf": failingDefault };
  const rulesIn = async (files) => (await reportOn(files, { paths: ["modules"] })).findings.map(({ rule }) => rule);

  test("gets no error from a default that they override", async () => {
    expect(await rulesIn({ ...shared, "live/main.tf": call("../modules/lookup", names("a")) })).toEqual([]);
  });

  test("gets one from a default that they leave", async () => {
    expect(await rulesIn({ ...shared, "live/main.tf": call("../modules/lookup") })).toEqual(["missing-key"]);
  });
});

describe("a loop over a variable whose default is null, which every caller sets", () => {
  const findingsWith = async (collection) => {
    const { findings } = await reportOn({
      "main.tf": call("./m", "names = []"),
      "m/main.tf": `variable "names" {\n  type    = list(string)\n  default = null\n}\noutput "o" {\n  value = ${collection}\n}\n`,
    });
    return findings.map(({ severity, rule, detail }) => [severity, rule, plainText(detail)]);
  };

  test("is a warning that names the input", async () => {
    expect(await findingsWith("[for name in var.names : name]")).toEqual([
      ["warning", "invalid-collection", expect.stringContaining("when `var.names` is left at its default")],
    ]);
  });

  test("is quiet behind a guard", async () => {
    expect(await findingsWith("var.names == null ? [] : [for name in var.names : name]")).toEqual([]);
  });
});

test("a secret is sensitive under an older provider too, and nothing else is claimed", async () => {
  const { findings } = await reportOn({
    "main.tf": `terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.0" }
  }
}
data "aws_secretsmanager_secret_version" "s" {
  secret_id = "buckets"
}
resource "terraform_data" "secret" {
  for_each = jsondecode(data.aws_secretsmanager_secret_version.s.secret_string)
}
resource "terraform_data" "plain" {
  for_each = data.aws_secretsmanager_secret_version.s.version_stages
}
`,
  });
  expect(findings.map(({ rule, address }) => [rule, address])).toEqual([["sensitive-keys", "terraform_data.secret"]]);
});

describe("a loop outside the blocks that make instances", () => {
  const validated = (condition) => ({
    "main.tf": `variable "ports" {
  type    = list(number)
  default = null
  validation {
    condition     = ${condition}
    error_message = "A port must be positive."
  }
}
`,
  });
  const POSITIVE = "alltrue([for port in var.ports : port > 0])";

  test("fails in a validation", async () => {
    expect(await resultOf(validated(POSITIVE))).toEqual(["error invalid-collection main.tf:5"]);
    expect(await resultOf(validated(`var.ports == null ? true : ${POSITIVE}`))).toEqual([]);
    expect(await resultOf(validated(`var.ports == null || ${POSITIVE}`))).toEqual([]);
  });

  test("fails in a template file", async () => {
    const rendering = (line) => ({
      "hosts.tftpl": `%{ for host in hosts ~}\n${line}\n%{ endfor ~}\n`,
      "main.tf": 'output "hosts" {\n  value = templatefile("hosts.tftpl", { hosts = [{ ip = "10.0.0.1" }] })\n}\n',
    });
    const { findings } = await reportOn(rendering("${host}"));
    expect(findings.map(({ rule, detail }) => [rule, plainText(detail)])).toEqual([
      ["value-shape", expect.stringContaining("a loop in its template fails on line 2")],
    ]);
    expect(await resultOf(rendering("${host.ip}"))).toEqual([]);
  });
});

test("a call that fails in a header is one finding", async () => {
  const main =
    'variable "a" {\n  default = { x = 1 }\n}\nresource "terraform_data" "x" {\n  for_each = concat(var.a, var.a)\n}\n';
  expect(await resultOf({ "main.tf": main })).toEqual(["error value-shape main.tf:5"]);
});

test("a loop behind two conditions that contradict each other never runs, so its body is no error", async () => {
  const behind = (inner) => ({
    "main.tf": `variable "on" {}
variable "other" {}
variable "hosts" {
  type = list(object({ name = string }))
}
output "o" {
  value = [for host in var.on ? [] : ${inner} ? var.hosts : [] : host.absent]
}
`,
  });
  expect(await resultOf(behind("var.on"))).toEqual([]);
  expect(await resultOf(behind("var.other"))).toEqual(["error value-shape main.tf:7"]);
});

describe("a failing default is not deployed", () => {
  const shared = { "modules/lookup/main.tf": failingDefault };
  const terragrunt = {
    "live/terragrunt.hcl": 'terraform { source = "../modules//lookup" }\ninputs = { names = ["a"] }\n',
  };

  test.each([
    ["under Terragrunt", terragrunt, {}],
    [
      "by a test that runs it",
      { "tests/a.tftest.hcl": 'run "a" {\n  module {\n    source = "./modules/lookup"\n  }\n}\n' },
      {},
    ],
    ["under Terragrunt, outside the checked paths", terragrunt, { paths: ["modules"] }],
    [
      "by a caller that names the repository's own address",
      { "live/main.tf": call("git::https://example.com/infra.git//modules/lookup?ref=v1", names("a")) },
      {},
    ],
    [
      "by a caller that is excluded",
      { "live/main.tf": call("../modules/lookup", names("a")) },
      { config: { ...NO_CONFIG, excludes: (path) => path.startsWith("live") } },
    ],
  ])("%s", async (_, callers, settings) => {
    expect(await resultOf({ ...shared, ...callers }, settings)).toEqual([]);
  });

  test("where the variable's own validation rejects it", async () => {
    const demanding = (condition) => ({
      "main.tf": failingDefault.replace("}", `validation {\ncondition = ${condition}\nerror_message = "No."\n}\n}`),
    });
    expect(await resultOf(demanding('!contains(var.names, "z")'))).toEqual(["error plan-failure main.tf:3"]);
    expect(await resultOf(demanding("length(var.names) > 0"))).toEqual(["error missing-key main.tf:14"]);
  });
});

test("var files in neighbouring directories that set different variables are layers", async () => {
  const main =
    LOOKUP.replace("sizes = { a = 1 }", "sizes = var.sizes") + 'variable "sizes" {\n  default = { a = 1 }\n}\n';
  expect(
    await resultOf({ "main.tf": main, "env/prod.tfvars": names("b"), "region/eu.tfvars": "sizes = { b = 2 }" }),
  ).toEqual([]);
});

test("a bare path in a called module is relative to the root", async () => {
  const reading = 'resource "terraform_data" "x" {\n  for_each = jsondecode(file("c.json"))\n}\n';
  expect(
    await resultOf({ "s/main.tf": call("../m"), "s/c.json": '{ "a": 1 }', "m/main.tf": reading, "m/c.json": "[1]" }),
  ).toEqual([]);
});

describe("two reads of a block that a switch turns off", () => {
  const findingsWith = async (first) => {
    const { findings } = await reportOn({
      "main.tf": `variable "on" {
  type    = bool
  default = true
}
resource "terraform_data" "a" {
  count = var.on ? 1 : 0
}
resource "terraform_data" "b" {
  input = {
    id     = ${first}
    output = terraform_data.a[0].output
  }
}\n`,
    });
    return findings.map(({ rule, place, fix }) => [
      rule,
      place.line,
      fix.edits.flatMap(({ text }) => text.match(/var\.on \?/g) ?? []).length,
    ]);
  };

  test("are one finding, whose fix guards both", async () => {
    expect(await findingsWith("terraform_data.a[0].id")).toEqual([["missing-key", 10, 2]]);
  });

  test("a guard on one does not cover the other", async () => {
    expect(await findingsWith("var.on ? terraform_data.a[0].id : null")).toEqual([["missing-key", 11, 1]]);
  });
});
