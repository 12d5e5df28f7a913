import { describe, expect, test } from "vitest";
import { reportJson } from "../../src/output/json";
import { reportMarkdown } from "../../src/output/markdown/report";
import { NO_CONFIG } from "../../src/settings/config";
import { aName } from "../support/deployment-names";
import { LOOKUP, call, reportOn, resultOf } from "./support";

const APP = { "app/main.tf": LOOKUP };
const ZONES = 'zones = ["a"]\n';

describe("a changed input", () => {
  test.each([
    ["a var file of no root", "old/dns/zones.tfvars", ZONES, true],
    ["a unit whose source we lack", "old/dns/terragrunt.hcl", "inputs = {}\n", true],
    ["an example", "examples/dns/zones.tfvars", ZONES, false],
    ["a template", "old/dns/example.tfvars", ZONES, false],
    ["backend settings", "old/dns/state.tfvars", 'bucket = "b"\nkey = "k"\n', false],
    ["an empty var file", "old/dns/zones.tfvars", "# None yet.\n", false],
    ["another tool's file", "old/.tflint.hcl", "config {}\n", false],
  ])("%s", async (_, path, text, warns) => {
    const result = await resultOf({ ...APP, [path]: text }, { base: APP });
    expect(result).toEqual(warns ? [`warning unchecked ${path}:1`] : []);
  });

  test.each([
    ["it is out of the paths", { paths: ["app"] }],
    ["it is excluded", { config: { ...NO_CONFIG, excludes: (path) => path.startsWith("old") } }],
    ["the rule is off", { config: { ...NO_CONFIG, rules: new Map([["unchecked", "off"]]) } }],
  ])("is no finding when %s", async (_, settings) => {
    expect(await resultOf({ ...APP, "old/dns/zones.tfvars": ZONES }, { base: APP, ...settings })).toEqual([]);
  });

  test.each([
    ['"${path.module}/envs/${var.env}.yaml"', "app/envs/prod.yaml", true],
    ['format("../envs/%s/zones.yaml", var.env)', "envs/prod/zones.yaml", true],
    ["local.path", "app/envs/prod.yaml", true],
    ["local.path", "app/envs/.lint.yaml", false],
    ["local.path", "app/other/prod.yaml", false],
    ['"envs/${var.env}"', "app/envs/prod.yaml", false],
    ['"envs/${lower("PROD")}.yaml"', "app/envs/prod.yaml", false],
  ])("a data file behind the path %s: %s", async (source, path, warns) => {
    const locals = `locals {\n  path = "envs/\${var.env}.yaml"\n  zones = yamldecode(file(${source}))\n}\n`;
    const base = { "app/main.tf": `variable "env" {}\n${locals}` };
    const result = await resultOf({ ...base, [path]: "[a]" }, { base });
    expect(result).toEqual(warns ? [`warning unchecked ${path}:1`] : []);
  });

  test("names its workspace, or counts them", async () => {
    const summaryFor = async (path) => {
      const source = `locals {\n  a = [file("envs/\${terraform.workspace}.txt"), file("shared.txt")]\n}\n`;
      const base = { "app/main.tf": source, "app/envs/dev.txt": "", "app/envs/prod.txt": "", "app/shared.txt": "" };
      return reportMarkdown(await reportOn({ ...base, [path]: "x" }, { base }));
    };
    expect(await summaryFor("app/envs/dev.txt")).toContain("checked in the workspace `dev` of `app`.");
    expect(await summaryFor("app/shared.txt")).toContain("checked in 2 deployments of `app`.");
  });

  test.each([
    ["is encrypted", "\0GITCRYPT\0xyz"],
    ["does not parse", "names = ["],
  ])("that %s is not called checked", async (_, text) => {
    const summary = reportMarkdown(await reportOn({ ...APP, "app/terraform.tfvars": text }, { base: APP }));
    expect(summary).toContain("app/terraform.tfvars");
    expect(summary).not.toContain("checked in");
  });

  test("that nothing reads is never quoted", async () => {
    const report = await reportOn({ ...APP, "old/db/a.tfvars": 'password = "hunter2"\n' }, { base: APP });
    expect([report.findings.length, report.sources.size]).toEqual([1, 0]);
  });

  test("is listed with the deployments that read it", async () => {
    const report = await reportOn({ ...APP, "app/prod.tfvars": 'names = ["a"]\n' }, { base: APP });
    expect(report.inputs).toEqual([{ path: "app/prod.tfvars", deployments: [aName("app", "app/prod.tfvars")] }]);
    expect(reportMarkdown(report)).toContain("`app/prod.tfvars`: checked in 1 deployment of `app`.");
  });
});

describe("an undecided loop", () => {
  const VARIABLE = { "variables.tf": 'variable "tenants" {}\n' };
  const LOOP = 'resource "terraform_data" "tenant" {\n  for_each = local.tenants\n}\n';
  const base = { ...VARIABLE, "main.tf": LOOP, "locals.tf": "locals {\n  tenants = var.tenants\n}\n" };
  const undecided = async (files, before = base) =>
    JSON.parse(reportJson(await reportOn(files, { base: before }))).undecided;

  test.each([
    ["it is edited", { "main.tf": LOOP.replace("}", "  input = each.key\n}") }],
    ["what feeds it is edited", { "locals.tf": "locals {\n  tenants = tomap(var.tenants)\n}\n" }],
  ])("is named when %s", async (_, edit) => {
    expect(await undecided({ ...base, ...edit })).toMatchObject([
      { address: "terraform_data.tenant", path: "main.tf", line: 2, lacks: "var.tenants", deployments: ["."] },
    ]);
  });

  test.each([
    [
      "import.terraform_data.tenant",
      "import {\n  for_each = local.tenants\n  to = terraform_data.tenant[each.key]\n  id = each.key\n}\n",
    ],
    ["provider.aws.by_tenant", 'provider "aws" {\n  for_each = local.tenants\n  alias = "by_tenant"\n}\n'],
  ])("is named in %s", async (address, text) => {
    expect(await undecided({ ...base, "new.tf": text })).toMatchObject([{ address, line: 2, lacks: "var.tenants" }]);
    expect(await undecided({ ...base, "new.tf": text.replace("local.tenants", "{}") })).toEqual([]);
  });

  test("is not named when the change leaves it alone", async () => {
    expect(await undecided({ ...base, "other.tf": 'resource "terraform_data" "other" {}\n' })).toEqual([]);
  });

  const EDITED = { ...base, "main.tf": LOOP.replace("}", "  input = each.key\n}") };

  test("says which pipeline sets what it lacks", async () => {
    const script = { "plan.sh": "TF_VAR_tenants=$1 terraform plan" };
    const [loop] = await undecided({ ...EDITED, ...script }, { ...base, ...script });
    expect(loop.remedy).toContain("plan.sh");
  });

  test("is named though an example decides it", async () => {
    const example = { "examples/a.tfvars": "tenants = { a = 1 }" };
    expect(await undecided({ ...EDITED, ...example }, { ...base, ...example })).toMatchObject([{ deployments: ["."] }]);
  });

  test("is named for a root with no workspace, though another root decides it", async () => {
    const loop = (input) =>
      `variable "n" {}\nresource "terraform_data" "a" {\n  count = var.n\n  input = ${input}\n}\n`;
    const before = {
      "m/main.tf": loop(1),
      "known/main.tf": call("../m", 'n = terraform.workspace == "prod" ? 1 : 0'),
      "open/main.tf": call("../m", "n = length(terraform.workspace)"),
    };
    expect(await undecided({ ...before, "m/main.tf": loop(2) }, before)).toMatchObject([{ deployments: ["open"] }]);
  });

  test("in a remote module is shown at the call", async () => {
    const source = "git::https://example.com/m.git";
    const before = {
      ...VARIABLE,
      "main.tf": call(source, "names = []"),
      ".terraform/modules/modules.json": JSON.stringify({
        Modules: [{ Key: "m", Source: source, Dir: ".terraform/modules/m" }],
      }),
      ".terraform/modules/m/main.tf": LOOKUP,
    };
    expect(await undecided({ ...before, "main.tf": call(source, "names = var.tenants") }, before)).toMatchObject([
      { address: "module.m.terraform_data.item", path: "main.tf", line: 1, lacks: "var.tenants" },
    ]);
  });

  test("stands for a changed loop in the module that it calls", async () => {
    const before = { ...VARIABLE, "main.tf": call("./m", "for_each = var.tenants"), "m/main.tf": "\n" };
    expect(await undecided({ ...before, "m/main.tf": LOOKUP }, before)).toMatchObject([{ address: "module.m" }]);
  });
});
