import { expect, test } from "vitest";
import { deploymentNames, keyedBy, verdicts } from "../support/finders";

const ROOT = `variable "zones" {\n  default = ["a", "a"]\n}\n${keyedBy("var.zones")}`;
const FAILS = ["error duplicate-key"];
const workflow = (directory: string, run: string) =>
  `jobs:\n  plan:\n    defaults:\n      run:\n        working-directory: ${directory}\n    steps:\n      - run: ${run}\n`;

test.each([
  [".github/workflows/plan.yml", "env:\n  TF_VAR_zones: ${{ vars.ZONES }}\n", []],
  [".github/workflows/plan.yml", workflow("app", 'terraform plan -var "zones=$Z"'), []],
  [".github/workflows/plan.yml", workflow("other", 'terraform plan -var "zones=$Z"'), FAILS],
  [".github/workflows/plan.yml", workflow("other", "terraform plan -var zones=$Z").replaceAll("\n", "\r"), FAILS],
  ["Makefile", "plan:\n\tterraform -chdir=$(DIR) plan \\\r\n\t  -var='zones=$(Z)'\n", []],
  ["scripts/deploy.sh", "export TF_VAR_zones=$1\n", []],
  ["scripts/deploy.sh", "# export TF_VAR_zones=$1\nexport TF_VAR_zones_extra=1\n", FAILS],
  ["other/deploy.sh", "export TF_VAR_zones=$1\n", FAILS],
  ["Makefile", "image:\n\tpacker build -var zones=a .\n", FAILS],
  ["README.md", "export TF_VAR_zones=x\n", FAILS],
])("%s with %j", async (path, text, expected) => {
  expect(await verdicts({ "app/main.tf": ROOT, [path]: text })).toEqual(expected);
});

test("a var file overrides TF_VAR_, and -var overrides a var file", async () => {
  const files = { "main.tf": ROOT, "terraform.tfvars": 'zones = ["b", "b"]' };
  expect(await verdicts({ ...files, "plan.sh": "TF_VAR_zones=x terraform plan" })).toEqual(FAILS);
  expect(await verdicts({ ...files, "plan.sh": "terraform plan -var zones=x" })).toEqual([]);
});

test("-var-file gives a deployment for each match, if the directory is certain", async () => {
  const values = {
    "cfg/dev/a.json": "{}",
    "cfg/dev/b.json": '{"zones": []}',
    "cfg/live/a.json": "{}",
    "cfg/live/b.json": '{"zones": ["c"]}',
  };
  const run = "terraform plan -var-file=../cfg/${{ matrix.env }}/a.json -var-file ../cfg/${{ matrix.env }}/b.json";
  const filesFor = (directory: string) => ({
    ...values,
    "app/main.tf": ROOT,
    ".github/workflows/a.yml": workflow(directory, run),
  });
  expect(deploymentNames(filesFor("app"))).toEqual([
    "app",
    "app with cfg/dev/a.json, cfg/dev/b.json",
    "app with cfg/live/a.json, cfg/live/b.json",
  ]);
  expect(await verdicts(filesFor("app"))).toEqual([]);
  expect(deploymentNames(filesFor("${{ matrix.root }}"))).toEqual(["app"]);
});

test("a root that needs a pipeline's var file is not deployed without it", () => {
  const files = { "main.tf": 'variable "zones" {}', "live.vars": "zones = []" };
  expect(deploymentNames({ ...files, "plan.sh": "terraform plan -var-file=live.vars" })).toEqual([". with live.vars"]);
});

test("TF_VAR_ overrides a Terragrunt input", async () => {
  const files = {
    "app/main.tf": ROOT.replace("{", "{\n  type = list(string)"),
    "app/terragrunt.hcl": 'inputs = { zones = ["b", "b"] }\n',
  };
  expect(await verdicts(files)).toEqual(FAILS);
  expect(await verdicts({ ...files, "plan.sh": "TF_VAR_zones=$1 terragrunt plan" })).toEqual([]);
});

test("a unit whose pipeline picks a release is checked against the local code, as a guess", async () => {
  const unit = `terraform {
  source = get_env("STAGE") == "prod" ? "git::https://example.com/a.git?ref=\${get_env("RELEASE")}" : "../../../app"
}
inputs = jsondecode(read_tfvars_file("../../\${get_env("STAGE")}.tfvars"))
`;
  const files = {
    "app/main.tf": ROOT.replace("{", "{\n  type = list(string)").replace('["a", "a"]', "[]"),
    "live/dev/app/terragrunt.hcl": unit,
    "live/prod/app/terragrunt.hcl": unit,
    "live/dev.tfvars": 'zones = ["a"]',
    "live/prod.tfvars": 'zones = ["a", "a"]',
  };
  expect(deploymentNames(files)).toEqual(["live/dev/app", "live/prod/app?"]);
  expect(await verdicts(files)).toEqual(["warning duplicate-key"]);
});
