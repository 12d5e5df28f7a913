import { describe, expect, test } from "vitest";
import { reportJson } from "../../src/output/json";
import { reportMarkdown } from "../../src/output/markdown/report";
import { NO_CONFIG } from "../../src/settings/config";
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

  test("that nothing reads is never quoted", async () => {
    const report = await reportOn({ ...APP, "old/db/a.tfvars": 'password = "hunter2"\n' }, { base: APP });
    expect([report.findings.length, report.sources.size]).toEqual([1, 0]);
  });

  test("is listed with the deployments that read it", async () => {
    const report = await reportOn({ ...APP, "app/prod.tfvars": 'names = ["a"]\n' }, { base: APP });
    expect(report.inputs).toEqual([{ path: "app/prod.tfvars", deployments: ["app with app/prod.tfvars"] }]);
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

  test("is not named when the change leaves it alone", async () => {
    expect(await undecided({ ...base, "other.tf": 'resource "terraform_data" "other" {}\n' })).toEqual([]);
  });

  test("stands for a changed loop in the module that it calls", async () => {
    const before = { ...VARIABLE, "main.tf": call("./m", "for_each = var.tenants"), "m/main.tf": "\n" };
    expect(await undecided({ ...before, "m/main.tf": LOOKUP }, before)).toMatchObject([{ address: "module.m" }]);
  });
});
