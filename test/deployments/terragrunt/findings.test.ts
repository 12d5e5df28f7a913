import { describe, expect, onTestFinished, test, vi } from "vitest";
import { analyze, listDeployments } from "../../../src/analysis";
import { plainText } from "../../../src/base/prose";
import { memoryTree } from "../../../src/files/overlay-tree";
import { PARSERS } from "../../../src/hcl/parser/syntax";
import { reportJson } from "../../../src/output/json";
import { LOOKUP, reportOn, resultOf } from "../../analysis/support";
import { aName, namesIn } from "../../support/deployment-names";
import { include, SOURCE } from "../../support/terragrunt";

const MODULE = "modules/app/main.tf";
const [DEV, PROD] = ["live/dev/app/terragrunt.hcl", "live/prod/app/terragrunt.hcl"];
const FAILS = [`error missing-key ${MODULE}:10`];
const naming = (names) => `inputs = {\n  names = ${names}\n}\n`;
const withUnit = (unit, files = {}) => ({ [MODULE]: LOOKUP, [PROD]: SOURCE + unit, ...files });
const NET = { "live/prod/net/terragrunt.hcl": "", "live/prod/net/main.tf": "" };

describe("a fault in an input", () => {
  test("names its unit, and points at the input", async () => {
    const { findings } = await reportOn(withUnit(naming('["a", "z"]'), { [DEV]: SOURCE + naming('["a"]') }));
    expect(findings.map(namesIn)).toEqual([["live/prod/app"]]);
    expect(findings[0].related.map(({ place }) => `${place.path}:${place.line}`)).toContain(`${PROD}:5`);
  });

  test("is found behind a source that an opaque condition chooses", async () => {
    const source = 'get_env("CI", "") == "" ? "../../../modules//app" : "git::https://example.com/a.git//app"';
    const unit = `terraform {\n  source = ${source}\n}\n${naming('["z"]')}`;
    expect(await resultOf({ [MODULE]: LOOKUP, [PROD]: unit })).toEqual(FAILS);
  });

  test("is found in the file that a folder's name picks for a variable of the environment", async () => {
    const root = 'inputs = jsondecode(read_tfvars_file("../../${get_env("STAGE")}.tfvars"))\n';
    const values = {
      "live/root.hcl": root,
      "live/dev.tfvars": 'names = ["a"]\n',
      "live/prod.tfvars": 'names = ["z"]\n',
    };
    const others = { [DEV]: SOURCE + include("root"), "apply.sh": "terragrunt apply -var-file ../$SECRETS.tfvars\n" };
    const { findings } = await reportOn(withUnit(include("root"), { ...others, ...values }));
    expect(findings.map(namesIn)).toEqual([["live/prod/app"]]);
  });

  test.each([
    ['exclude {\n  if = true\n  actions = ["all"]\n}\n', "warning"],
    ['exclude {\n  if = true\n  actions = ["destroy"]\n}\n', "error"],
    ['exclude {\n  if = false\n  actions = ["plan"]\n}\n', "error"],
    ["skip = true\n", "warning"],
  ])("of a unit with %j has the severity %s", async (setting, severity) => {
    expect(await resultOf(withUnit(naming('["z"]') + setting))).toEqual([`${severity} missing-key ${MODULE}:10`]);
  });

  test("stops Terragrunt itself where a for expression repeats a key", async () => {
    const files = withUnit(naming('keys({ for name in ["a", "a"] : name => 1 })'));
    expect(await resultOf(files)).toEqual([`error duplicate-key ${PROD}:5`]);
  });
});

describe("what we cannot see is opaque, and known at plan", () => {
  const dependency = 'dependency "net" {\n  config_path = "../net"\n  mock_outputs = { names = ["z"] }\n}\n';

  test.each([
    ["a dependency's output, whatever its mock", dependency + naming("dependency.net.outputs.names"), NET],
    ["a variable of the environment, whatever its default", naming('[get_env("PATH", "z")]'), {}],
    ["a command", naming('[run_cmd("echo", "z")]'), {}],
    ["a file that SOPS decrypts", naming('yamldecode(sops_decrypt_file("a.yaml"))'), { "live/prod/app/a.yaml": "[z]" }],
    ["a file that a hook writes", naming('jsondecode(file("absent.json"))'), {}],
    ["an input that an opaque map may override", 'inputs = merge({ names = ["z"] }, jsondecode(get_env("A")))\n', {}],
    ["an input that a pipeline sets", naming('["z"]'), { Makefile: "plan:\n\tTF_VAR_names=$(A) terragrunt plan\n" }],
    [
      "an input that a pipeline's var file sets",
      naming('["z"]'),
      { Makefile: "plan:\n\tterragrunt run-all plan -var-file=$(ENV).tfvars\n", "vars/a.tfvars": 'names = ["a"]\n' },
    ],
    ["an input that a var file beside it sets", naming('["z"]'), { "live/prod/app/eu.tfvars": 'names = ["a"]\n' }],
  ])("%s", async (_, unit, files) => {
    expect(await resultOf(withUnit(unit, files))).toEqual([]);
  });
});

describe("the unit's data files lie over those of the module", () => {
  const reading = (names) => LOOKUP.replace("for_each = var.names", `for_each = ${names}`);
  const decoding = reading('toset(jsondecode(file("${path.module}/names.json")))');

  test.each([
    ['["z"]', '["a"]', []],
    ['["a"]', '["z"]', FAILS],
  ])("with %s in the module and %s in the unit", async (lower, upper, expected) => {
    const files = { [MODULE]: decoding, "modules/app/names.json": lower, "live/prod/app/names.json": upper };
    expect(await resultOf(withUnit("", files))).toEqual(expected);
  });

  test("a file that a change adds to a listed folder is checked", async () => {
    const base = withUnit("", { [MODULE]: reading('fileset("${path.module}/names", "*")'), "modules/app/names/a": "" });
    expect(await resultOf({ ...base, "live/prod/app/names/z": "" }, { base })).toEqual(FAILS);
  });
});

describe("a change", () => {
  const base = {
    [MODULE]: LOOKUP,
    "live/dev/env.hcl": naming('["a"]'),
    "live/prod/env.hcl": naming('["a"]'),
    [DEV]: SOURCE + include("env"),
    [PROD]: SOURCE + include("env"),
    "live/prod/web/terragrunt.hcl": SOURCE + include("env"),
  };

  test("to an included file checks the units that include it, and no others", async () => {
    // Any unit that is checked names the file that it cannot decrypt.
    const old = {
      ...base,
      "live/dev/app/terraform.tfvars.json":
        '{ "a": "ENC[AES256_GCM,data:a]", "sops": { "mac": "ENC[AES256_GCM,data:a]" } }',
    };
    expect((await reportOn(old)).unchecked).toHaveLength(1);
    const report = await reportOn({ ...old, "live/prod/env.hcl": naming('["a", "z"]') }, { base: old });
    expect(report.unchecked).toEqual([]);
    const units = ["live/prod/app", "live/prod/web"];
    expect(report.findings.map(namesIn)).toEqual([units]);
    expect(report.inputs).toEqual([{ path: "live/prod/env.hcl", deployments: units.map((unit) => aName(unit)) }]);
  });

  test("to a module parses each shared file once, however many units use it", async () => {
    const parser = vi.spyOn(PARSERS, "hcl");
    onTestFinished(() => parser.mockRestore());
    await reportOn({ ...base, "modules/app/more.tf": "locals { a = 1 }\n" }, { base });
    const parsed = parser.mock.calls.map(([path]) => path).filter((path) => path in base);
    expect(parsed.sort()).toEqual(Object.keys(base).sort());
  });

  test("that removes an included file is not passed in silence", async () => {
    const head = Object.fromEntries(Object.entries(base).filter(([path]) => path !== "live/dev/env.hcl"));
    expect(await resultOf(head, { base })).toEqual([`warning syntax ${DEV}:5`]);
  });

  test("that breaks the syntax of an included file fails", async () => {
    expect(await resultOf({ ...base, "live/dev/env.hcl": "inputs = {\n" }, { base })).toEqual([
      expect.stringMatching(/^error syntax live\/dev\/env.hcl/),
    ]);
  });

  test("of keys gets moves that are tried on every unit", async () => {
    const keyedBy = (key) =>
      `variable "names" {\n  type = list(string)\n}\nresource "terraform_data" "a" {\n  for_each = { for name in var.names : ${key} => name }\n  input    = each.value\n}\n`;
    const old = { ...base, [MODULE]: keyedBy("name"), "live/dev/env.hcl": naming('["b"]') };
    const { findings } = await reportOn({ ...old, [MODULE]: keyedBy('"x-${name}"') }, { base: old });
    const moves = findings.flatMap(({ fix }) => fix?.edits ?? []).map(({ text }) => text);
    expect(moves.join()).toContain('terraform_data.a["x-a"]');
    expect(moves.join()).toContain('terraform_data.a["x-b"]');
  });
});

test.each([
  ["a scaffold", { ".boilerplate/terragrunt.hcl": "inputs = {\n{{ range .Variables }}\n}\n" }],
  [
    "a template",
    withUnit('inputs = { policy = templatefile("a.hcl", { n = 1 }) }\n', {
      "live/prod/app/a.hcl": "${n} %{ if true }x%{ endif }",
    }),
  ],
])("%s need not be HCL", async (_, files) => {
  expect(await resultOf(files)).toEqual([]);
});

test("a unit that cannot be checked is listed with the cause", async () => {
  const tree = memoryTree(withUnit("", { [DEV]: 'terraform { source = get_env("SOURCE") }\n' }));
  const { deployments, unchecked } = await listDeployments(tree, { paths: ["."], varFiles: [] });
  expect(deployments.map(({ name }) => name)).toEqual([aName("live/prod/app")]);
  expect(unchecked.map(({ directory, reason }) => [directory, plainText(reason)])).toEqual([
    ["live/dev/app", 'the source depends on `get_env("SOURCE")`'],
  ]);
});

describe("secrets", () => {
  const SECRET = "hunter2hunter2";
  const shown = (report) => reportJson(report) + [...report.sources.values()].join();
  const reportWith = (files, untracked) =>
    analyze({ ...memoryTree(files), isUntracked: (path) => path === untracked }, { paths: ["."], varFiles: [] });

  test.each([
    ["an input", `inputs = {\n  names = ["z"]\n  token = "${SECRET}"\n}\n`],
    ["a local", `locals { token = "${SECRET}" }\ninputs = { names = ["z"], token = "a-\${local.token}" }\n`],
  ])("%s that goes to a sensitive variable is blanked out", async (_, unit) => {
    const report = await reportOn(
      withUnit(unit, { "modules/app/a.tf": 'variable "token" {\n  sensitive = true\n}\n' }),
    );
    expect(report.sources.has(PROD)).toBe(true);
    expect(shown(report)).not.toContain(SECRET);
  });

  test.each([
    ["included", include("local"), "live/local.hcl", naming(`["${SECRET}"]`)],
    [
      "included, with a repeated key",
      include("local"),
      "live/local.hcl",
      naming(`{ for a in [1, 2] : "${SECRET}" => a }`),
    ],
    ["read", 'inputs = read_terragrunt_config("a.hcl").inputs\n', "live/prod/app/a.hcl", naming(`["${SECRET}"]`)],
    ["decoded", naming('yamldecode(file("a.yaml"))'), "live/prod/app/a.yaml", `[${SECRET}]`],
    ["loaded", "", "live/prod/app/terraform.tfvars", `names = ["${SECRET}"]\n`],
  ])("nothing is shown of an untracked file that is %s", async (_, unit, path, text) => {
    expect(shown(await reportWith(withUnit(unit, { [path]: text }), path))).not.toContain(SECRET);
  });

  test.each([
    ["does not parse", `inputs = {\n  token = "${SECRET}"\n  oops\n}\n`],
    ["does not evaluate", `terraform { source = local.absent }\ninputs = { token = "${SECRET}" }\n`],
  ])("no line is shown of a unit that %s", async (_, unit) => {
    const report = await reportOn({ [PROD]: unit });
    expect(report.findings.map(({ headline }) => plainText(headline))).toHaveLength(1);
    expect(shown(report)).not.toContain(SECRET);
  });
});
