import { expect, test } from "vitest";
import { Baseline } from "../../../src/analysis/change/baseline";
import { dataReadersIn } from "../../../src/analysis/change/data-reach";
import { Revision } from "../../../src/analysis/check/revision";
import { memoryTree } from "../../../src/files/overlay-tree";
import { Loader } from "../../../src/project/loader";

test.each([
  ['file("${path.module}/team.json")', "README.md", false],
  ['file("${path.module}/team.json")', "app/team.json", true],
  ['file("${path.module}/team.json")', "other/team.json", false],
  ['file("${path.root}/../other/team.json")', "other/team.json", true],
  ['file("./team.json")', "app/team.json", true],
  ['file("./team.json")', "other/team.json", false],
  ['fileset(path.module, "*.json")', "app/team.json", true],
  ['fileset(path.module, "*.json")', "other/team.json", false],
  ['templatefile("plain.tpl", {})', "app/team.json", false],
  ['templatefile("${var.name}.tpl", {})', "app/team.json", true],
  ['file("envs/${var.name}.tfvars.json")', "app/envs/prod.tfvars.json", true],
  ['file("${var.name}.json")', "app/envs/prod.tfvars.json", false],
  ['file("${var.name}.json")', "teams/data.json", true],
  ['file("${var.name}.json")', "teams/data.yaml", false],
  ['file("teams/${var.name}")', "README.md", true],
  ["file(local.path)", "README.md", true],
  ['fileset("../teams", "*.json")', "teams/new/data.json", true],
  ['fileset("../teams", "*.json")', "README.md", false],
  ['fileset("../teams", "../users/*.json")', "users/ann.json", true],
  ['fileset("${path.module}/..", "*.json")', "data.json", true],
  ['templatefile("${path.module}/plain.tpl", {})', "app/team.json", false],
  ['templatefile("${path.module}/reading.tpl", {})', "app/team.json", true],
  ['templatestring(file("reading.tpl"), {})', "app/team.json", true],
])("whether %s may read %s", (code, changed, expected) => {
  const files = {
    "app/main.tf": `locals {\n  data = ${code}\n}\n`,
    "app/plain.tpl": "${name}",
    "app/reading.tpl": '${file("team.json")}',
  };
  const head = new Revision(new Loader(memoryTree({ ...files, [changed]: "{}" })), { paths: ["."], varFiles: [] });
  const baseline = new Baseline(head, { base: memoryTree(files), paths: [changed], renames: new Map() });
  expect(dataReadersIn(baseline).under("app")).toBe(expected);
});

test.each([
  ["one/team.json", ["one"]],
  ["shared/own.json", ["one", "two", "shared"]],
  ["shared/team.json", ["shared"]],
])("a module's path starts from each root that calls it, so %s is read under %j", (changed, expected) => {
  const files = {
    "shared/main.tf": 'locals {\n  data = [file("team.json"), file("${path.module}/own.json")]\n}\n',
    "one/main.tf": 'module "m" {\n  source = "../shared"\n}\n',
    "two/main.tf": 'module "m" {\n  source = "../shared"\n}\n',
  };
  const head = new Revision(new Loader(memoryTree({ ...files, [changed]: "{}" })), { paths: ["."], varFiles: [] });
  const baseline = new Baseline(head, { base: memoryTree(files), paths: [changed], renames: new Map() });
  expect(["one", "two", "shared"].filter(dataReadersIn(baseline).under)).toEqual(expected);
});

test.each([
  ["app/teams/config.json", true],
  ["app/README.md", false],
  ["app/.vscode/settings.json", false],
  ["other/config.json", false],
])("whether a remote module may be given %s", (changed, expected) => {
  const files = { "app/main.tf": 'module "m" {\n  source = "acme/teams/aws"\n  dir    = "teams"\n}\n' };
  const head = new Revision(new Loader(memoryTree({ ...files, [changed]: "{}" })), { paths: ["."], varFiles: [] });
  const baseline = new Baseline(head, { base: memoryTree(files), paths: [changed], renames: new Map() });
  expect(dataReadersIn(baseline).under("app")).toBe(expected);
});
