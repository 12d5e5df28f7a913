import { describe, expect, test } from "vitest";
import { plainText } from "../../../src/base/prose";
import { namesIn } from "../../support/deployment-names";
import { LOOKUP, call, reportOn, resultOf } from "../support";

const old = { "main.tf": LOOKUP, "terraform.tfvars": 'names = ["z"]\n' };

test("an old error is counted, and stays old when its lines move", async () => {
  const { findings, existing } = await reportOn({ ...old, "main.tf": `# Sizes.\n\n${LOOKUP}` }, { base: old });
  expect({ findings, existing }).toEqual({ findings: [], existing: 1 });
});

test("an old error stays old when its module is renamed", async () => {
  const under = (directory) =>
    Object.fromEntries(Object.entries(old).map(([path, text]) => [`${directory}/${path}`, text]));
  const renames = { "new/main.tf": "old/main.tf", "new/terraform.tfvars": "old/terraform.tfvars" };
  expect(await resultOf(under("new"), { base: under("old"), renames })).toEqual([]);
});

test("an old error in one more environment is new", async () => {
  const base = { "main.tf": LOOKUP, "dev.tfvars": 'names = ["z"]\n' };
  const { findings } = await reportOn({ ...base, "prod.tfvars": 'names = ["z"]\n' }, { base });
  expect(findings.map(namesIn)).toEqual([[". with prod.tfvars"]]);
});

test("setting the input that wakes a sleeping bug gates, and points at the change", async () => {
  const library = LOOKUP.replace("local.sizes[each.key]", "each.value.size");
  const base = { "main.tf": call("./m"), "m/main.tf": library };
  const [finding, ...others] = (await reportOn({ ...base, "main.tf": call("./m", 'names = ["a"]') }, { base }))
    .findings;
  expect([finding.rule, finding.gates, others]).toEqual(["value-shape", true, []]);
  expect(finding.related.map(({ place }) => `${place.path}:${place.line}`)).toContain("main.tf:3");
});

test("a change to a data file checks the roots that read it, and points at its changed line", async () => {
  const main = LOOKUP.replace(
    "for_each = var.names",
    'for_each = toset(yamldecode(file("${path.module}/names.yaml")))',
  );
  const base = { "a/main.tf": main, "a/names.yaml": "- a\n", "b/main.tf": main, "b/names.yaml": "- z\n" };
  const { findings, modules } = await reportOn({ ...base, "a/names.yaml": "- a\n- z\n" }, { base });
  expect(modules).toBe(1);
  expect(
    findings.flatMap(({ related }) =>
      related.map(({ place, message }) => `${place.path}:${place.line} ${plainText(message)}`),
    ),
  ).toContain("a/names.yaml:2 this change reaches it");
});

test("a change that reaches no Terraform checks nothing", async () => {
  expect(await reportOn({ ...old, "README.md": "Hello" }, { base: old })).toMatchObject({ findings: [], modules: 0 });
});

test("an error in unchanged code that another error hid does not gate", async () => {
  const base = {
    ...old,
    "main.tf": LOOKUP.replace("var.names", "local.wanted"),
    "locals.tf": "locals {\n  wanted = toset(local.nmaes)\n}\n",
  };
  const { findings } = await reportOn({ ...base, "locals.tf": "locals {\n  wanted = var.names\n}\n" }, { base });
  expect(findings.map(({ rule, gates }) => [rule, gates])).toEqual([["missing-key", false]]);
});

const subnets = (names, tags = "{}") => `resource "aws_subnet" "all" {
  for_each   = toset(${JSON.stringify(names)})
  vpc_id     = "vpc-1"
  cidr_block = each.key
  tags       = ${tags}
}
`;
const OVER_IDS =
  'resource "terraform_data" "link" {\n  for_each = toset(values(aws_subnet.all)[*].id)\n  input    = each.key\n}\n';

test.each([
  ["unchanged", subnets(["a"]), "warning"],
  ["only retagged", subnets(["a"], '{ team = "x" }'), "warning"],
  ["given another instance", subnets(["a", "b"]), "error"],
  ["altered", subnets(["a"]).replace("vpc-1", "vpc-2"), "warning"],
])("a new loop over the ids of resources that are %s", async (_, main, severity) => {
  const verdict = await resultOf({ "main.tf": main, "link.tf": OVER_IDS }, { base: { "main.tf": subnets(["a"]) } });
  expect(verdict).toEqual([`${severity} unknown-keys link.tf:2`]);
});

test("an old loop over ids fails once its source gains an instance", async () => {
  const base = { "main.tf": subnets(["a"]), "link.tf": OVER_IDS };
  expect(await resultOf({ ...base, "main.tf": `${subnets(["a"])}# Note.\n` }, { base })).toEqual([]);
  expect(await resultOf({ ...base, "main.tf": subnets(["a", "b"]) }, { base })).toEqual([
    "error unknown-keys link.tf:2",
  ]);
});

test("a loop over the ids of imported resources is a warning", async () => {
  const imported = 'import {\n  to = aws_subnet.all["a"]\n  id = "subnet-1"\n}\n';
  expect(await resultOf({ "main.tf": subnets(["a"]) + imported, "link.tf": OVER_IDS })).toEqual([
    "warning unknown-keys link.tf:2",
  ]);
});

test("a fingerprint does not depend on lines or on the offending keys", async () => {
  const fingerprintOf = async (files) => (await reportOn(files)).findings[0].fingerprint;
  expect(await fingerprintOf({ "main.tf": `\n\n${LOOKUP}`, "terraform.tfvars": 'names = ["y"]\n' })).toBe(
    await fingerprintOf(old),
  );
});

describe("what git calls a rename", () => {
  const versions = 'terraform {\n  required_version = ">= 1.5"\n}\n';
  const counted = (list) =>
    `variable "names" {\n  default = ${list}\n}\nresource "terraform_data" "x" {\n  count = length(var.names)\n  input = var.names[count.index]\n}\n`;
  const churnIn = async (files, options) =>
    (await resultOf(files, options)).filter((line) => line.includes("instance-churn"));

  test("of boilerplate does not make a new root the old one", async () => {
    const base = { "old/versions.tf": versions, "old/main.tf": counted('["a", "b"]') };
    const head = { "new/versions.tf": versions, "new/main.tf": counted('["b", "a"]') };
    const renames = { "new/versions.tf": "old/versions.tf" };
    expect(await churnIn(head, { base, renames })).toEqual([]);
    expect(await churnIn(head, { base, renames: { ...renames, "new/main.tf": "old/main.tf" } })).toHaveLength(1);
  });

  test("of a var file with other values does not make a new environment the old one", async () => {
    const base = { "main.tf": counted("[]"), "old.tfvars": 'names = ["a", "b"]' };
    const head = { "main.tf": counted("[]"), "new.tfvars": 'names = ["b", "a"]' };
    expect(await churnIn(head, { base, renames: { "new.tfvars": "old.tfvars" } })).toEqual([]);
  });
});

test.each([
  ["a var file of any name that a pipeline passes", { "envs/prod.json": '{ "names": ["z"] }' }],
  ["a pipeline that passes another var file", { Makefile: "plan:\n\tterraform plan -var-file=envs/next.json\n" }],
])("a change to %s reaches the root", async (_, edit) => {
  const base = {
    "main.tf": LOOKUP,
    Makefile: "plan:\n\tterraform plan -var-file=envs/prod.json\n",
    "envs/prod.json": '{ "names": ["a"] }',
    "envs/next.json": '{ "names": ["z"] }',
  };
  const { findings } = await reportOn({ ...base, ...edit }, { base });
  expect(findings.map(({ rule, gates }) => [rule, gates])).toEqual([["missing-key", true]]);
});

test("an old error stays old when its Terragrunt unit is renamed", async () => {
  const unit = 'terraform {\n  source = "../../app"\n}\ninputs = { names = ["z"] }\n';
  const [before, after] = ["live/old/terragrunt.hcl", "live/new/terragrunt.hcl"];
  const base = { "app/main.tf": LOOKUP, [before]: unit };
  expect(await resultOf({ "app/main.tf": LOOKUP, [after]: unit }, { base, renames: { [after]: before } })).toEqual([]);
});

test("a unit whose source could be any folder does not hide a root's own values", async () => {
  const base = {
    "root/main.tf": LOOKUP,
    "root/terraform.tfvars": 'names = ["a"]\n',
    "live/terragrunt.hcl": 'terraform {\n  source = "${get_env("SOURCE")}"\n}\n',
  };
  const head = { ...base, "root/terraform.tfvars": 'names = ["z"]\n' };
  expect(await resultOf(head, { base })).toEqual([expect.stringMatching(/^error missing-key/)]);
});

describe("a validation", () => {
  const validated = (more = "", message = "No.") =>
    `variable "name" {\n  ${more}\n  validation {\n    condition = var.name == "a"\n    error_message = "${message}"\n  }\n}\n`;

  test.each([
    ["#{NAME}#", "warning"],
    ["__NAME__", "warning"],
    ["<your name>", "warning"],
    ["CHANGEME", "warning"],
    ["b", "error"],
  ])("that refuses %s is of severity %s", async (name, severity) => {
    const files = { "main.tf": validated(), "terraform.tfvars": `name = "${name}"\n` };
    expect(await resultOf(files)).toEqual([`${severity} plan-failure terraform.tfvars:1`]);
  });

  test("does not show a secret that its message unmarks", async () => {
    const main = validated("sensitive = true", "Bad: ${nonsensitive(var.name)}");
    const { findings } = await reportOn({ "main.tf": main, "terraform.tfvars": 'name = "hunter2"\n' });
    expect(plainText(findings[0].detail)).toContain("Bad: (sensitive)");
  });
});
