import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Revision } from "../../src/analysis/check/revision";
import { diskTree } from "../../src/files/disk-tree";
import { memoryTree } from "../../src/files/overlay-tree";
import { Loader } from "../../src/project/loader";
import { scratch } from "../cli/scratch";
import { reportOn, resultOf } from "../analysis/support";
import { namesIn } from "../support/deployment-names";
import { deploymentNames, keyedBy, verdicts } from "../support/finders";

const declares = (...names) => names.map((name) => `variable "${name}" {}\n`).join("");
const optional = (...names) => names.map((name) => `variable "${name}" {\n  default = []\n}\n`).join("");
const sets = (...names) => names.map((name) => `${name} = ["a"]\n`).join("");
const each = (names, filesOf) => Object.assign({}, ...names.map(filesOf));
const ZONES = declares("zones") + keyedBy("var.zones");
const FAULTY = 'zones = ["a", "a"]\n';

describe("layouts", () => {
  test.each([
    [
      "a folder for each environment, with a file for each root",
      {
        "stacks/db/main.tf": declares("env", "size"),
        "stacks/db-test/main.tf": declares("env"),
        ...each(["prod", "test"], (env) => ({
          [`vars/${env}/common.tfvars`]: sets("env", "spare", "other"),
          [`vars/${env}/db.tfvars`]: sets("size"),
        })),
        "vars/prod/db-test.tfvars": "# Nothing yet\n",
      },
      [
        "stacks/db with vars/prod/common.tfvars, vars/prod/db.tfvars",
        "stacks/db with vars/test/common.tfvars, vars/test/db.tfvars",
        "stacks/db-test with vars/prod/common.tfvars, vars/prod/db-test.tfvars",
      ],
    ],
    [
      "a root's own file in only one environment",
      {
        "app/main.tf": declares("env") + optional("size"),
        ...each(["dev", "prod"], (env) => ({ [`vars/${env}/common.tfvars`]: sets("env") })),
        "vars/prod/app.tfvars": sets("size"),
      },
      ["app with vars/prod/common.tfvars, vars/prod/app.tfvars", "app with vars/dev/common.tfvars?"],
    ],
    [
      "one file for all components",
      {
        ...each(["a", "b"], (name) => ({ [`components/${name}/main.tf`]: declares("env", "tags") })),
        "components/c/main.tf": declares("other"),
        "environments/prod/prod.tfvars": sets("env", "tags"),
      },
      [
        "components/a with environments/prod/prod.tfvars",
        "components/b with environments/prod/prod.tfvars",
        "components/c",
      ],
    ],
    [
      "files beside a group of roots",
      each(["x", "y"], (group) => ({
        [`deployments/${group}/app/main.tf`]: declares("env"),
        [`deployments/${group}/tfvars/prod.tfvars`]: sets("env"),
        [`deployments/${group}/tfvars/prod-state.tfvars`]: sets("bucket", "key"),
      })),
      ["x", "y"].map((group) => `deployments/${group}/app with deployments/${group}/tfvars/prod.tfvars`),
    ],
    [
      "an account's file, which no other account takes",
      {
        ...each(["apps", "new"], (account) => ({ [`${account}/eu/net/main.tf`]: declares("project", "profile") })),
        "config/common.tfvars": sets("project"),
        "apps/config/account.tfvars": sets("profile"),
        "apps/config/backend.tfvars": sets("profile", "bucket", "region", "dynamodb_table"),
      },
      ["apps/eu/net with config/common.tfvars, apps/config/account.tfvars", "new/eu/net with config/common.tfvars"],
    ],
    [
      "an account that is called as a root of another account is",
      each(["apps", "network"], (account) => ({
        [`${account}/eu/${account === "apps" ? "network" : "gateway"}/main.tf`]: declares("profile"),
        [`${account}/config/account.tfvars`]: sets("profile"),
      })),
      ["apps/eu/network with apps/config/account.tfvars", "network/eu/gateway with network/config/account.tfvars"],
    ],
    [
      "files that need each other, in a folder whose name tells nothing",
      { "app/main.tf": declares("a", "b"), "config/account.tfvars": sets("a"), "config/site.tfvars": sets("b") },
      ["app with config/account.tfvars, config/site.tfvars"],
    ],
    [
      "files that set different optional variables",
      { "main.tf": optional("a", "b"), "config/acme.tfvars": sets("a"), "config/globex.tfvars": sets("b") },
      [".?", ". with config/acme.tfvars", ". with config/globex.tfvars"],
    ],
    [
      "a root that needs one list from a large file",
      {
        "components/all/main.tf": declares("sites", "region", "a", "b", "c"),
        "components/pages/main.tf": declares("sites"),
        "components/state/main.tf": declares("region"),
        "envs/blue.tfvars": `${sets("sites", "a", "b", "c")}region = "eu"\n`,
      },
      [
        "components/all with envs/blue.tfvars",
        "components/pages",
        "components/pages with envs/blue.tfvars?",
        "components/state",
      ],
    ],
    [
      "folders under the root, with backend settings",
      {
        "main.tf": declares("env", "resource_group_name"),
        "env/weu-dev/terraform.tfvars": sets("env", "resource_group_name"),
        "env/weu-dev/backend.tfvars": sets("resource_group_name", "storage_account_name", "container_name", "key"),
      },
      [". with env/weu-dev/terraform.tfvars"],
    ],
    [
      "values in a file that is named like a backend's",
      { "main.tf": declares("bucket"), "mobile-backend.tfvars": sets("bucket") },
      [". with mobile-backend.tfvars"],
    ],
    [
      "several files to an environment",
      { "main.tf": declares("a", "b"), "prod/dns.tfvars": sets("a"), "prod/net.tfvars": sets("b") },
      [". with prod/dns.tfvars, prod/net.tfvars"],
    ],
    [
      "an environment's file for all roots, under the root's own",
      {
        "app/main.tf": declares("size") + optional("env"),
        ...each(["dev", "prod"], (env) => ({
          [`envs/${env}.tfvars`]: sets("env"),
          [`app/${env}.tfvars`]: sets("size"),
        })),
      },
      ["app with envs/dev.tfvars, app/dev.tfvars", "app with envs/prod.tfvars, app/prod.tfvars"],
    ],
    [
      "a common folder with a file for each environment",
      {
        "app/main.tf": declares("size", "env"),
        ...each(["dev", "prod"], (env) => ({
          [`common/${env}.tfvars`]: sets("env"),
          [`app/${env}.tfvars`]: sets("size"),
        })),
      },
      ["app with common/dev.tfvars, app/dev.tfvars", "app with common/prod.tfvars, app/prod.tfvars"],
    ],
    [
      "regions under an environment",
      {
        "main.tf": declares("env", "zone"),
        "envs/prod.tfvars": sets("env"),
        "envs/prod/eu.tfvars": sets("zone"),
        "envs/prod/us.tfvars": sets("zone"),
      },
      [". with envs/prod.tfvars, envs/prod/eu.tfvars", ". with envs/prod.tfvars, envs/prod/us.tfvars"],
    ],
    [
      "a file that every environment needs",
      {
        "main.tf": declares("env", "users"),
        "dev.tfvars": sets("env"),
        "prod.tfvars": sets("env"),
        "users.tfvars": sets("users"),
      },
      [". with users.tfvars, dev.tfvars", ". with users.tfvars, prod.tfvars"],
    ],
    [
      "secrets, which are no environment",
      {
        "main.tf": declares("env", "token", "key"),
        "secrets.tfvars": "\0GITCRYPT\0",
        ...each(["dev", "prod"], (env) => ({
          [`${env}.tfvars`]: sets("env"),
          [`${env}.secrets.tfvars`]: sets("token"),
        })),
      },
      ["dev", "prod"].map((env) => `. with secrets.tfvars, ${env}.secrets.tfvars, ${env}.tfvars`),
    ],
    [
      "an environment that is called shared",
      { "main.tf": declares("env"), "envs/prod.tfvars": sets("env"), "envs/shared.tfvars": sets("env") },
      [". with envs/prod.tfvars", ". with envs/shared.tfvars"],
    ],
    [
      "a root for each environment",
      each(["dev", "prod"], (env) => ({
        [`live/${env}/main.tf`]: declares("env"),
        [`vars/${env}.tfvars`]: sets("env"),
      })),
      ["live/dev with vars/dev.tfvars", "live/prod with vars/prod.tfvars"],
    ],
    [
      "another environment's file",
      { "live/prod/main.tf": declares("env"), "vars/dev.tfvars": sets("env") },
      ["live/prod"],
    ],
    [
      "files beside a root that has little use for them",
      {
        "infra/main.tf": declares("a", "b", "region"),
        "deploy/state/main.tf": declares("region"),
        "deploy/prod.tfvars": `${sets("a", "b")}region = "eu"\n`,
      },
      ["deploy/state", "infra with deploy/prod.tfvars"],
    ],
    [
      "a module at the top that declares nothing",
      { "versions.tf": "terraform {}\n", "app/main.tf": declares("env"), "envs/prod.tfvars": sets("env") },
      [".", "app with envs/prod.tfvars"],
    ],
    [
      "examples, templates and tests",
      {
        "app/main.tf": declares("env"),
        "examples/a.tfvars": sets("env"),
        "prod.example.tfvars": sets("env"),
        "app/tests/bad.tfvars": sets("env"),
      },
      ["app", "app with app/tests/bad.tfvars?"],
    ],
    [
      "whole defaults beside a var file",
      { "main.tf": optional("env"), "prod.tfvars": sets("env") },
      [".?", ". with prod.tfvars"],
    ],
    [
      "terraform.tfvars as a layer",
      { "main.tf": declares("env", "tags"), "terraform.tfvars": sets("tags"), "prod.tfvars": sets("env") },
      [". with prod.tfvars"],
    ],
  ])("%s", (_, files, expected) => {
    expect(deploymentNames(files)).toEqual(expected);
  });

  test("a check of one directory finds what a check of all does", () => {
    const files = {
      "a/main.tf": declares("x", "y"),
      "b/main.tf": declares("x", "y"),
      "prod.tfvars": sets("x", "y", "z"),
    };
    expect(deploymentNames(files, { paths: ["a"] })).toEqual(
      deploymentNames(files).filter((name) => name.startsWith("a")),
    );
  });
});

describe("verdicts", () => {
  test("a fault in one environment's values names it, and is placed there", async () => {
    const base = {
      "stacks/net/main.tf": ZONES,
      "vars/dev/net.tfvars": sets("zones"),
      "vars/prod/net.tfvars": sets("zones"),
    };
    const { findings, inputs } = await reportOn({ ...base, "vars/prod/net.tfvars": FAULTY }, { base });
    const name = "stacks/net with vars/prod/net.tfvars";
    expect(findings.map((finding) => [finding.severity, namesIn(finding)])).toEqual([["error", [name]]]);
    expect(inputs.map((input) => [input.path, namesIn(input)])).toEqual([["vars/prod/net.tfvars", [name]]]);
  });

  test.each([
    ["terraform.tfvars beside another file", { "terraform.tfvars": FAULTY, "prod.tfvars": sets("zones") }, "error"],
    ["a file with one spare key in two", { "prod.tfvars": FAULTY + sets("spare") }, "warning"],
    ["a test's file", { "tests/bad.tfvars": FAULTY }, "warning"],
  ])("%s", async (_, files, severity) => {
    expect(await verdicts({ "main.tf": ZONES, ...files })).toEqual([`${severity} duplicate-key`]);
  });

  test("a default is not trusted where a file that may be stacked sets it", async () => {
    const main = `${declares("env")}variable "zones" {\n  default = ["a", "a"]\n}\n${keyedBy("var.zones")}`;
    const files = { "main.tf": main, "envs/prod.tfvars": sets("env"), "regions/eu.tfvars": sets("zones") };
    expect(await verdicts(files)).toEqual([]);
  });

  test.each([
    [{ "app/terraform.tfvars.example": sets("zones") }, []],
    [{ "app/terraform.tfvars.example": sets("env") }, ["error duplicate-key"]],
    [{ "app/terraform.tfvars.example": sets("zones"), "app/terraform.tfvars": sets("env") }, ["error duplicate-key"]],
    [{ "app/terraform.tfvars.example": sets("zones"), "app/prod.tfvars": sets("env") }, ["error duplicate-key"]],
    [{ "config/common.tfvars.sample": sets("zones"), "app/prod.tfvars": sets("env") }, []],
    [
      { "config/common.tfvars.sample": sets("zones"), "app/prod.tfvars": sets("env") + FAULTY },
      ["error duplicate-key"],
    ],
  ])("a template whose copy is not committed tells which defaults are overridden: %j", async (files, expected) => {
    const main = `${declares("env")}variable "zones" {\n  default = ["a", "a"]\n}\n${keyedBy("var.zones")}`;
    expect(await verdicts({ "app/main.tf": main, ...files })).toEqual(expected);
  });

  test("one environment's values do not hide another's defaults", async () => {
    const main = `${optional("size")}variable "zones" {\n  default = ["a", "a"]\n}\n${keyedBy("var.zones")}`;
    const files = { "app/main.tf": main, "dev/app.tfvars": sets("zones"), "prod/app.tfvars": sets("size") };
    expect(await verdicts(files)).toEqual(["error duplicate-key"]);
  });
});

describe("a change", () => {
  const base = { "app/main.tf": ZONES + optional("tags"), "vars/prod/app.tfvars": FAULTY };

  test.each([
    ["adds a layer", { ...base, "vars/prod/common.tfvars": sets("tags") }, {}],
    [
      "moves the file",
      { "app/main.tf": base["app/main.tf"], "envs/prod/app.tfvars": FAULTY },
      { "envs/prod/app.tfvars": "vars/prod/app.tfvars" },
    ],
    [
      "does both",
      { "app/main.tf": base["app/main.tf"], "envs/prod/app.tfvars": FAULTY, "envs/prod/common.tfvars": sets("tags") },
      { "envs/prod/app.tfvars": "vars/prod/app.tfvars" },
    ],
  ])("that %s keeps the deployment, so its old fault is not new", async (_, head, renames) => {
    const { findings, existing } = await reportOn(head, { base, renames });
    expect([findings, existing]).toEqual([[], 1]);
  });

  test("that adds an environment checks it", async () => {
    expect(await resultOf({ ...base, "vars/dev/app.tfvars": FAULTY }, { base })).toEqual([
      expect.stringMatching(/^error duplicate-key/),
    ]);
  });

  test("to atlantis.yaml checks the project that it adds", async () => {
    const before = { "app/main.tf": ZONES, "app/live.vars": FAULTY };
    const project =
      "projects: [{ dir: app, workflow: w }]\nworkflows: { w: { plan: { steps: [{ plan: { extra_args: [-var-file=live.vars] } }] } } }";
    expect(await resultOf({ ...before, "atlantis.yaml": project }, { base: before })).toEqual([
      expect.stringMatching(/^error duplicate-key/),
    ]);
  });

  test("to one environment's values evaluates that environment alone", async () => {
    const before = {
      "net/main.tf": ZONES,
      "db/main.tf": declares("size"),
      ...each(["dev", "qa", "prod"], (env) => ({
        [`vars/${env}/net.tfvars`]: sets("zones"),
        [`vars/${env}/db.tfvars`]: sets("size"),
      })),
    };
    const visited = new Set();
    const onProgress = ({ path }) => visited.add(path);
    const { loops } = await reportOn(
      { ...before, "vars/qa/net.tfvars": 'zones = ["b"]' },
      { base: before, onProgress },
    );
    expect([loops.total, [...visited]]).toEqual([1, ["net"]]);
  });
});

test("a hundred deployments of one root share one parse of it", () => {
  const names = Array.from({ length: 100 }, (_, index) => `customer-${index}`);
  const files = { "app/main.tf": ZONES, ...each(names, (name) => ({ [`envs/${name}.tfvars`]: sets("zones") })) };
  const targets = new Revision(new Loader(memoryTree(files)), { paths: ["."], varFiles: [] }).targetsIn();
  expect(targets.filter(({ deployment }) => deployment)).toHaveLength(100);
  expect(new Set(targets.map(({ module }) => module)).size).toBe(1);
});

describe("files that are linked", () => {
  test("shared declarations are no root, and say which var files a root takes", () => {
    const directory = scratch({
      "environments/variables.tf": declares("env"),
      "environments/prod/prod.tfvars": `env = "prod"\n${sets("spare", "other")}`,
      "components/dns/main.tf": "",
      "components/web/main.tf": declares("env"),
    });
    symlinkSync("../../environments/variables.tf", join(directory, "components/dns/variables.tf"));
    expect(deploymentNames({}, {}, diskTree(directory))).toEqual([
      "components/dns with environments/prod/prod.tfvars",
      "components/web",
    ]);
  });

  test("a var file that the root loads through a link is not stacked again", () => {
    const directory = scratch({ "app/main.tf": declares("env"), "common.tfvars": sets("env") });
    symlinkSync("../common.tfvars", join(directory, "app/common.auto.tfvars"));
    expect(deploymentNames({}, {}, diskTree(directory))).toEqual(["app"]);
  });
});

describe("a variable that only a generated file declares", () => {
  const config = { rules: new Map(), excludes: () => false, roots: [{ path: "app", varFiles: ["env/prod.tfvars"] }] };
  const loop = 'resource "terraform_data" "a" {\n  for_each = var.zones\n}\n';

  test.each([
    ["has its text", { "app/main.tf": keyedBy('["a", var.env]'), "env/prod.tfvars": 'env = "b"' }, 0, 1],
    [
      "has the type that is declared beside the var file",
      {
        "app/main.tf": loop,
        "env/prod.tfvars": sets("zones"),
        "env/variables.tf": 'variable "zones" {\n  type = set(string)\n}\n',
      },
      0,
      1,
    ],
    ["is opaque where its type would matter", { "app/main.tf": loop, "env/prod.tfvars": sets("zones") }, 0, 0],
  ])("%s", async (_, files, errors, decided) => {
    const { findings, loops } = await reportOn({ ...files, ".gitignore": "generated.tf\n" }, { config });
    expect([findings.filter(({ severity }) => severity === "error").length, loops.decided]).toEqual([errors, decided]);
  });
});
