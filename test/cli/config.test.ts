import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { sarifRun } from "../support/sarif";
import { BY_VARIABLE, CLEAN, commitAll, FAULTY, findingsOf, loopOver, tfloop } from "./run";
import { scratch } from "./scratch";

const OFF = "rules:\n  invalid-collection: off\n";

test("the file is found at the top of the repository, and outside one in the working directory", () => {
  const directory = scratch({ ".tfloop.yml": OFF, "app/main.tf": FAULTY });
  expect(tfloop(directory, ["check", "app"]).status).toBe(0);
  expect(tfloop(join(directory, "app"), ["check"]).status).toBe(1);
  commitAll(directory);
  expect(tfloop(join(directory, "app"), ["check"]).status).toBe(0);
});

test("--config may name a file outside the repository", () => {
  const directory = scratch({ "main.tf": FAULTY });
  commitAll(directory);
  expect(findingsOf(directory, "--config", join(scratch({ "mine.yml": OFF }), "mine.yml"))).toEqual([]);
});

test.each(["check", "explain"])("%s exits with 2 on a faulty or missing --config", (command) => {
  const directory = scratch({ "ci/tfloop.yml": "# Ours\nrule: {}\n", "main.tf": CLEAN });
  expect(tfloop(directory, [command, "--config", "ci/tfloop.yml"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: ci\/tfloop.yml:2: `rule` is not a key/),
  });
  expect(tfloop(directory, [command, "--config", "none.yml"])).toMatchObject({
    status: 2,
    stderr: "error: The configuration file none.yml does not exist.\n",
  });
});

test("findings name the environments that show them, from the working directory", () => {
  const directory = scratch({
    ".tfloop.yml": `exclude: [old]
roots:
  - { path: app, var-files: [../all.tfvars, prod.tfvars], workspace: prod }
  - { path: app, var-files: [../all.tfvars], workspace: dev }
`,
    "all.tfvars": 'names = ["a"]\n',
    "app/prod.tfvars": "names = null\n",
    "app/main.tf": BY_VARIABLE,
    "old/main.tf": FAULTY,
  });
  expect(findingsOf(directory)).toMatchObject([
    { environments: ["app with all.tfvars, app/prod.tfvars in workspace prod"] },
  ]);
});

test("explain takes its values from the file", () => {
  const directory = scratch({
    ".tfloop.yml": "roots: [{ path: ., workspace: blue }]\n",
    "main.tf": loopOver("toset([terraform.workspace])"),
  });
  expect(JSON.parse(tfloop(directory, ["explain", "--format", "json"]).stdout).instances).toEqual([
    'terraform_data.this["blue"]',
  ]);
});

test("--base takes the base's file, and says so", () => {
  const directory = scratch({ "main.tf": CLEAN });
  commitAll(directory);
  writeFileSync(join(directory, "main.tf"), FAULTY);
  writeFileSync(join(directory, ".tfloop.yml"), OFF);
  expect(tfloop(directory, ["check", "--base", "main"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("note: This change edits `.tfloop.yml`"),
  });
});

test("--base shows the ignore comments that are added, and what becomes of each loop", () => {
  const directory = scratch({ "main.tf": CLEAN });
  commitAll(directory);
  const ignored = `# tfloop-ignore: invalid-collection -- for now\n${loopOver('["c"]', "more")}`;
  writeFileSync(join(directory, "more.tf"), ignored);
  writeFileSync(join(directory, "main.tf"), CLEAN.replace('"b"', '"b", "c", "d"'));
  const { status, stdout } = tfloop(directory, ["check", "--base", "main"]);
  expect(stdout).toContain("`more.tf:1:1` ignores `invalid-collection`: `for now`");
  expect(stdout).toContain("  Plan: 2 to add.\n    + terraform_data.this[");
  expect(status).toBe(0);
});

test("SARIF has paths from the top of the repository", () => {
  const directory = scratch({ "app/main.tf": FAULTY });
  commitAll(directory);
  const { status, stdout } = tfloop(join(directory, "app"), ["check", "--format", "sarif"]);
  expect(sarifRun(stdout).results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("app/main.tf");
  expect(status).toBe(1);
});

test("the pre-commit hook's command fails on a fault", () => {
  const [hook] = parse(readFileSync(join(import.meta.dirname, "../../.pre-commit-hooks.yaml"), "utf8"));
  expect(tfloop(scratch({ "app/main.tf": FAULTY }), hook.entry.split(" ").slice(1)).status).toBe(1);
});
