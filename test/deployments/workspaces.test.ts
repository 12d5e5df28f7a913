import { describe, expect, test } from "vitest";
import { listDeployments } from "../../src/analysis";
import { memoryTree } from "../../src/files/overlay-tree";
import { plainFinding } from "../../src/output/wording";
import { reportOn } from "../analysis/support";
import { namesIn } from "../support/deployment-names";
import { deploymentNames, keyedBy, verdicts } from "../support/finders";
import { findingsIn, wordsOf } from "../support/rule";

const ZONES = `locals {\n  zones = { dev = ["a"], prod = ["a", "b"] }\n}\n`;
const local = (name: string, value: string) => `locals {\n  ${name} = ${value}\n}\n`;
const short = (names: string[]) => names.map((name) => name.replace(". in workspace ", ""));
const namesFor = (value: string, files = {}) =>
  short(deploymentNames({ "main.tf": ZONES + local("env", "terraform.workspace") + local("x", value), ...files }));

describe("names of workspaces", () => {
  test.each([
    ["local.zones[terraform.workspace]", ["dev", "prod"]],
    ["local.zones[local.env]", ["dev", "prod"]],
    ['lookup(local.zones, "${local.env}")', ["dev", "prod"]],
    ["lookup(local.zones, local.env, [])", [".", "dev", "prod"]],
    ["try(local.zones[local.env], [])", [".", "dev", "prod"]],
    ['local.zones[local.env == "default" ? "dev" : local.env]', [".", "dev", "prod"]],
    ['{ app-dev = 1, other = 2 }["app-${local.env}"]', ["dev"]],
    ["{ default = 1, common = 2, prod = 3 }[local.env]", [".", "default?", "prod"]],
    ['local.env == "prod"', [".", "prod"]],
    ['"default" != local.env', ["."]],
    ['contains(["qa", "uat"], local.env)', [".", "qa", "uat"]],
    ['[local.zones[local.env], local.env == "qa"]', ["dev", "prod", "qa?"]],
    ["[local.zones[local.env], { prod = 1 }[local.env]]", ["dev?", "prod"]],
    ['[local.zones[local.env], local.env == "prod" ? { prod = 1 }[local.env] : 0]', ["dev", "prod"]],
    ['local.zones[trimprefix(local.env, "app-")]', ["app-dev", "app-prod"]],
    ['local.zones[trimsuffix(local.env, "-eu")]', ["dev-eu", "prod-eu"]],
    ['local.zones[replace(local.env, "${lower("APP")}-", "")]', ["app-dev", "app-prod"]],
    ['[local.zones[trimprefix(local.env, "app-")], { app-prod = 1 }[local.env]]', ["app-dev?", "app-prod"]],
    ['{ common = 1, prod = 2 }[trimprefix(local.env, "app-")]', [".", "app-prod"]],
    ['local.zones[replace(local.env, "/-.*/", "")]', ["."]],
    ["local.zones[trimprefix(local.env, var.unset)]", ["."]],
    ['local.zones[lower(replace(local.env, "_", "-"))]', ["dev", "prod"]],
    ['{ Dev = 1, eu_1 = 2, eu-2 = 3 }[lower(replace(local.env, "_", "-"))]', ["eu-2"]],
    ['local.zones[split("-", local.env)[0]]', ["."]],
    ["sensitive(local.zones)[local.env]", ["."]],
    ["local.x[local.x]", ["."]],
  ])("%s", (value, names) => expect(namesFor(value)).toEqual(names));

  test.each([
    'file("envs/${terraform.workspace}/zones.json")',
    'file(format("%s/envs/%s/zones.json", path.module, local.env))',
  ])("%s", (value) => {
    const files = { "envs/qa/zones.json": "[]", "envs/live/zones.json": "[]", "envs/old/notes.txt": "" };
    expect(namesFor(value, files)).toEqual(["live", "qa"]);
  });

  test("takes none from a shared file, or from another tool's", () => {
    const files = { "qa.json": "{}", "global.json": "{}", "package.json": "{}", "a.auto.tfvars.json": "{}" };
    expect(namesFor('[file("${local.env}.json"), file("${path.module}/global.json")]', files)).toEqual(["qa"]);
  });

  test("follows the name into a module", () => {
    const files = {
      "main.tf": `module "net" {\n  source = "./net"\n  env = terraform.workspace\n}\n`,
      "net/main.tf": `variable "env" {}\n${ZONES}${keyedBy("local.zones[var.env]")}`,
    };
    expect(short(deploymentNames(files))).toEqual(["dev", "prod"]);
  });

  test("takes none from an untracked file", () => {
    const files = {
      "main.tf": `variable "a" {}\n${local("x", '[var.a[terraform.workspace], jsondecode(file("b.json"))[terraform.workspace]]')}`,
      "terraform.tfvars": "a = { hidden = 1 }",
      "b.json": '{ "hidden": 1 }',
    };
    expect(short(deploymentNames(files))).toEqual(["hidden"]);
    expect(deploymentNames(files, {}, { ...memoryTree(files), isUntracked: (path) => path !== "main.tf" })).toEqual([
      ".",
    ]);
  });

  test("pairs a var file with the workspace of its stem, and with no other", () => {
    const names = deploymentNames({
      "main.tf": `variable "size" {}\n${ZONES}${keyedBy("local.zones[terraform.workspace]")}`,
      "dev.tfvars": "size = 1",
      "prod.tfvars": "size = 2",
    });
    expect(names.filter((name) => name.includes("workspace"))).toEqual([
      ". with dev.tfvars in workspace dev",
      ". with prod.tfvars in workspace prod",
    ]);
  });

  test("pairs the other var files in the way that one is", () => {
    const names = deploymentNames({
      "main.tf": `variable "size" {}\n${local("is_live", 'terraform.workspace == "prod"')}`,
      "envs/dev/values.tfvars": "size = 1",
      "envs/prod/values.tfvars": "size = 2",
    });
    expect(names).toEqual([
      ". with envs/dev/values.tfvars in workspace dev",
      ". with envs/prod/values.tfvars in workspace prod",
    ]);
  });

  test("takes a cloud block's name", () => {
    const cloud = `terraform {\n  cloud {\n    workspaces {\n      name = "live"\n    }\n  }\n}\n`;
    expect(namesFor("lookup(local.zones, local.env, [])", { "cloud.tf": cloud })).toEqual(["live"]);
  });

  test("--workspace names the only one", () => {
    const files = { "main.tf": ZONES + keyedBy("local.zones[terraform.workspace]") };
    expect(short(deploymentNames(files, { workspace: "qa" }))).toEqual(["qa"]);
  });
});

describe("faults in a workspace", () => {
  const loop = keyedBy("local.zones[terraform.workspace]");

  test("are errors", async () => {
    expect(await verdicts({ "main.tf": ZONES.replace('"b"', '"a"') + loop })).toEqual(["error duplicate-key"]);
  });

  test("name the one workspace whose data file has them", async () => {
    const source = `locals {
  networks = { for env in ["dev", "prod"] : "vpc-\${env}" => jsondecode(file("\${env}.json")) }
}
${keyedBy("local.networks[terraform.workspace]")}`;
    const base = { "main.tf": source, "dev.json": '["a"]', "prod.json": '["a"]' };
    const findings = await findingsIn({ base, source: { ...base, "prod.json": '["a", "a"]' } });
    expect(findings).toMatchObject([
      { severity: "error", gates: true, deployments: [{ directory: ".", files: [], workspace: "vpc-prod" }] },
    ]);
    expect(findings.map(plainFinding).join()).toContain("Found with the values of `workspace vpc-prod`.");
  });

  test("a key that one map lacks is a warning", async () => {
    const source =
      ZONES + local("sizes", "{ prod = 1, dev = 1, qa = 1 }") + local("size", "local.sizes[terraform.workspace]");
    const [finding, ...rest] = await findingsIn({ source: source + loop });
    expect([finding?.severity, rest]).toEqual(["warning", []]);
    expect(finding && wordsOf(finding)).toContain("it is a key of `local.sizes`, but `local.zones` lacks it");
  });

  test("an old fault is not new when a change first names a workspace", async () => {
    const base = keyedBy('["a", "a"]');
    expect(await findingsIn({ base, source: base + local("is_live", 'terraform.workspace == "prod"') })).toEqual([]);
  });

  test("a change that first names a workspace is compared with the base in that workspace", async () => {
    const base = `resource "terraform_data" "net" {\n  count = 2\n  input = ["a", "b"][count.index]\n}\n`;
    const findings = await findingsIn({ base, source: ZONES + loop });
    expect(findings.map(({ rule }) => rule)).toContain("instance-churn");
  });
});

test("the list of deployments says where the workspace is opaque", async () => {
  const tree = memoryTree({ "main.tf": local("is_live", 'terraform.workspace == "prod"') });
  expect((await listDeployments(tree, { paths: ["."], varFiles: [] })).deployments).toMatchObject([
    { name: { directory: ".", files: [] }, opaque: [{ variables: ["terraform.workspace"] }] },
    { workspace: "prod", opaque: [] },
  ]);
});

describe("a file that is named after the root and lists its environments", () => {
  const root = { "roots/shop/main.tf": local("env", 'trimprefix(terraform.workspace, "shop-")') };
  const both = ["roots/shop", "roots/shop in workspace shop-dev", "roots/shop in workspace shop-prod"];

  test.each([
    [{ "apps/shop.json": '{"environments": [{"name": "dev"}, {"name": "prod"}]}' }, both],
    [{ "apps/shop.yaml": "stages: [dev, prod, null, a b]" }, both],
    [{ "apps/shop.yml": "envs: { common: {}, dev: {}, prod: {} }" }, both],
    [{ "apps/cart.yaml": "environments: [dev]" }, ["roots/shop"]],
    [{ "apps/shop.yaml": "environments: [" }, ["roots/shop"]],
    [{ "apps/shop.yaml": "environments: [dev]", "old/shop.yaml": "environments: [qa]" }, ["roots/shop"]],
  ])("%j", (files, names) => expect(deploymentNames({ ...root, ...files })).toEqual(names));

  test("says nothing of workspaces unless the code tells how they are named", () => {
    const files = { "shop/main.tf": local("env", "terraform.workspace"), "shop.yaml": "environments: [dev]" };
    expect(deploymentNames(files)).toEqual(["shop"]);
  });

  test("a change that fails in one of them names it", async () => {
    const base = { ...root, "shop.yaml": "environments: [dev, prod]" };
    const { findings } = await reportOn({ ...base, "roots/shop/net.tf": keyedBy('[local.env, "prod"]') }, { base });
    expect(findings.map((finding) => [finding.severity, finding.rule, namesIn(finding)])).toEqual([
      ["error", "duplicate-key", ["roots/shop in workspace shop-prod"]],
    ]);
  });
});
