import { describe, expect, test } from "vitest";
import { RULE_IDS } from "../../src/analysis";
import { memoryTree } from "../../src/files/overlay-tree";
import { CONFIG_NAME, loadConfig } from "../../src/settings/load-config";
import { reportOn } from "../analysis/support";
import { namesIn } from "../support/deployment-names";
import { deploymentNames, keyedBy } from "../support/finders";

const ROOT = `variable "zones" {}\n${keyedBy("var.zones")}`;
const ZONES = 'zones = ["a"]';
const FILES = {
  "stacks/db/main.tf": ROOT,
  "stacks/web/main.tf": `${ROOT}module "part" {\n  source = "./part"\n}\n`,
  "stacks/web/part/main.tf": "",
  "values/dev/common.vars": ZONES,
  "values/dev/db.vars": ZONES,
  "values/prod/common.vars": ZONES,
  "values/prod/db.vars": ZONES,
  "values/prod/web.vars": ZONES,
};
const BY_ROOT = `roots:
  - path: stacks/*
    var-files: ["../../values/{env}/common.vars", "../../values/{env}/{root}.vars"]
`;

async function configOf(text, head = FILES, base = undefined) {
  const file = { path: CONFIG_NAME, name: CONFIG_NAME, required: false };
  const treeOf = (files) => memoryTree({ ...files, [CONFIG_NAME]: text });
  return (await loadConfig(file, RULE_IDS, treeOf(head), base && treeOf(base))).config;
}

const entry = (path, varFiles = [], workspace = undefined) =>
  `roots:\n  - path: "${path}"\n    var-files:\n${varFiles.map((file) => `      - "${file}"\n`).join("")}${workspace ? `    workspace: "${workspace}"\n` : ""}`;

test.each([
  [
    "each root, in each environment that has all its files",
    BY_ROOT,
    FILES,
    [
      "stacks/db with values/dev/common.vars, values/dev/db.vars",
      "stacks/db with values/prod/common.vars, values/prod/db.vars",
      "stacks/web with values/prod/common.vars, values/prod/web.vars",
    ],
  ],
  [
    "workspaces, with no shared file or template among them",
    entry(".", ["common.tfvars", "{env}.tfvars"], "app-{env}"),
    { "main.tf": ROOT, "common.tfvars": ZONES, "live.tfvars": ZONES, "example.tfvars": ZONES },
    [". with common.tfvars, live.tfvars in workspace app-live"],
  ],
  [
    "a name from the root's path, and all the files that a star matches",
    entry("live/{env}/app", ["../../../values/{env}/*.vars"]),
    { "live/a/app/main.tf": ROOT, "values/a/1.vars": ZONES, "values/a/2.vars": ZONES, "values/b/1.vars": ZONES },
    ["live/a/app with values/a/1.vars, values/a/2.vars"],
  ],
  [
    "roots at any depth, but no module that one calls",
    entry("**", [], "{root}"),
    FILES,
    ["stacks/db in workspace db", "stacks/web in workspace web"],
  ],
  [
    "a directory that has braces in its name",
    entry("{old}"),
    { "{old}/main.tf": "", "new/main.tf": "" },
    ["new", "{old}"],
  ],
])("a pattern gives %s", async (_, text, files, expected) => {
  expect(deploymentNames(files, { config: await configOf(text, files) })).toEqual(expected);
});

test.each([
  [entry("stack/*"), "2: `stack/*` matches no directory that holds a Terraform file."],
  [entry("stacks/*", ["{env}.vars"]), "4: `{env}.vars` matches no var file, relative to `stacks/*`."],
  [
    entry("stacks/*", ["../../values/{env}/db.vars", "{env}.vars"]),
    "5: `{env}.vars` matches no var file that goes with",
  ],
  [entry("stacks/{db,web}"), "2: `stacks/{db,web}` is not a valid pattern."],
  [entry("stacks/db", ["{env.vars"]), "4: `{env.vars` is not a valid pattern."],
  [entry("stacks/a**"), "2: `stacks/a**` is not a valid pattern."],
  [entry("stacks/{root}"), "2: `{root}` is the name of the directory"],
  [entry("{a}{b}{c}{d}"), "2: `{a}{b}{c}{d}` has more than three"],
  [entry("stacks/db", ["envs/*.vars"]), "4: `envs/*.vars` could mean a deployment for each file"],
  [entry("stacks/*", [], "{env}"), "4: `{env}` has no value"],
  [entry("../*"), "2: `../*` must be a relative path that stays inside the repository."],
])("%j is refused with its line", async (text, message) => {
  await expect(configOf(text)).rejects.toThrow(`${CONFIG_NAME}:${message}`);
});

describe("in a change", () => {
  const FAULTY = 'zones = ["a", "a"]';
  const errorsOf = async (head, base) => {
    const { findings } = await reportOn(head, { base, config: await configOf(BY_ROOT, head, base) });
    return findings.filter(({ severity }) => severity === "error").flatMap(namesIn);
  };

  test.each(["values/prod/db.vars", "values/dev/web.vars"])("a fault in %s is new", async (path) => {
    expect(await errorsOf({ ...FILES, [path]: FAULTY }, FILES)).toEqual([expect.stringContaining(path)]);
  });

  test("a fault that the base has is not", async () => {
    const base = { ...FILES, "values/prod/db.vars": FAULTY };
    expect(await errorsOf({ ...base, "values/prod/common.vars": "zones = []" }, base)).toEqual([]);
  });

  test("an environment may go", async () => {
    const head = Object.fromEntries(Object.entries(FILES).filter(([path]) => !path.includes("/dev/")));
    expect(await errorsOf(head, FILES)).toEqual([]);
  });
});
