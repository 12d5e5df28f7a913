import { expect, test } from "vitest";
import { deploymentNames, keyedBy, verdicts } from "../support/finders";
import { findingsIn, wordsOf } from "../support/rule";

const ROOT = `variable "zones" {\n  default = ["a"]\n}\n${keyedBy("var.zones")}`;
const FAULTY = 'zones = ["a", "a"]';

test.each([
  ["atlantis.yaml", 'extra_args: ["-var-file", "../values/$WORKSPACE.vars"]'],
  ["digger.yml", 'extra_args: ["-lock=false", "-var-file=../values/live.vars"]'],
])("%s states var files and a workspace", async (path, args) => {
  const files = {
    "app/main.tf": ROOT,
    "values/live.vars": FAULTY,
    [path]: `shared: &shared\n  dir: ./app/\nprojects:\n  - <<: *shared\n    workspace: live\n    workflow: w\nworkflows:\n  w:\n    plan:\n      steps:\n        - init\n        - plan:\n            ${args}\n`,
  };
  expect(deploymentNames(files)).toEqual(["app with values/live.vars in workspace live"]);
  expect(await verdicts(files)).toEqual(["error duplicate-key"]);
});

test("Atlantis adds env/WORKSPACE.tfvars, and hides no other var file", () => {
  const files = {
    "main.tf": ROOT,
    "env/live.tfvars": "zones = []",
    "env/lab.tfvars": "zones = []",
    "atlantis.yaml": "projects:\n  - { dir: ., workspace: live }\n",
  };
  expect(deploymentNames(files)).toEqual([". with env/live.tfvars in workspace live", ". with env/lab.tfvars"]);
});

test.each([
  ["", ["error duplicate-key"]],
  ["    workflow: on-the-server\n", []],
  ["    workflow: w\nworkflows: { w: { plan: { steps: [{ run: make plan }] } } }", []],
  ["    workflow: w\nworkflows: { w: { plan: { steps: [{ env: { name: TF_VAR_zones } }, plan] } } }", []],
  ["    workflow: w\nworkflows: { w: { plan: { steps: [{ plan: { extra_args: [-var, zones=x] } }] } } }", []],
])("a default counts only if the workflow cannot set the variable: %j", async (rest, expected) => {
  const files = { "main.tf": ROOT.replace('["a"]', '["a", "a"]'), "atlantis.yaml": `projects:\n  - dir: .\n${rest}` };
  expect(await verdicts(files)).toEqual(expected);
});

test.each([
  ["projects:\n  - dir: .\n\t- dir: b\n", 3, "not valid YAML"],
  ["version: 3\nprojects: app\n", 2, "must be a list"],
  ["projects:\n  - dir: .\n  - name: b\n", 3, "has no `dir`"],
  ["projects:\n  - dir: ../b\n", 2, "outside the repository"],
])("a bad file gives a warning at its line: %j", async (text, line, cause) => {
  const findings = await findingsIn({ source: { "main.tf": ROOT, "atlantis.yaml": text } });
  expect(findings.map(({ severity, place }) => [severity, place.path, place.line])).toEqual([
    ["warning", "atlantis.yaml", line],
  ]);
  expect(findings.map(wordsOf).join()).toContain(cause);
});

test("a change to the file alone is checked", async () => {
  const base = { "main.tf": ROOT, "x.vars": FAULTY, "atlantis.yaml": "projects: []" };
  const listed =
    "projects: [{ dir: ., workflow: w }]\nworkflows: { w: { plan: { steps: [{ plan: { extra_args: [-var-file=x.vars] } }] } } }";
  const findings = await findingsIn({ base, source: { ...base, "atlantis.yaml": listed } });
  expect(findings.map(({ rule }) => rule)).toEqual(["duplicate-key"]);
});

const withSteps = (steps: string) =>
  `projects: [{ dir: ., workflow: w }]\nworkflows:\n  w:\n    plan:\n      steps:\n${steps.replace(/^/gm, "        ")}\n`;

test.each([
  ["- run: terraform$ATLANTIS_TERRAFORM_VERSION plan -var-file=live.vars -out $PLANFILE", [". with live.vars"]],
  ['- env: { name: STAGE, value: live }\n- run: { command: "tofu plan -var-file $STAGE.vars" }', [". with live.vars"]],
  ["- run: cd other && terraform plan -var-file=live.vars", ["."]],
])("reads the plan of a run step: %j", (steps, names) => {
  expect(deploymentNames({ "main.tf": ROOT, "live.vars": FAULTY, "atlantis.yaml": withSteps(steps) })).toEqual(names);
});

test("a var file that the repository lacks may set whatever the others do not", async () => {
  const atlantis = withSteps("- plan: { extra_args: [-var-file=live.vars, -var-file=secrets.tfvars] }");
  const files = { "main.tf": ROOT.replace('["a"]', '["a", "a"]'), "atlantis.yaml": atlantis };
  expect(await verdicts({ ...files, "live.vars": "" })).toEqual([]);
  expect(await verdicts({ ...files, "live.vars": FAULTY })).toEqual(["error duplicate-key"]);
});
