import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, explain, fixAll } from "../../src/analysis";
import { piecesOf } from "../../src/analysis/secrets/pieces";
import { VOCABULARY } from "../../src/analysis/secrets/vocabulary";
import { descendants } from "../../src/hcl/walk";
import { PARSERS } from "../../src/hcl/parser/syntax";
import { reportJson } from "../../src/output/json";
import { reportMarkdown } from "../../src/output/markdown/report";
import { reportSarif } from "../../src/output/sarif";
import { reportText } from "../../src/output/text/report";
import { memoryTree } from "../../src/files/overlay-tree";
import { cases, textsIn } from "../support/cases";

const SETTINGS = { paths: ["."], varFiles: [] };
const MARKER = /hunter2|2retnuh|4711|#!/i;
const UNTRACKED = /^local\./;

const treeOf = (files) => ({ ...memoryTree(files), isUntracked: (path) => UNTRACKED.test(path) });

/** Every output, and what every fix adds to a file. */
async function everythingFrom(files, base?) {
  const paths = Object.keys({ ...base, ...files }).filter((path) => base?.[path] !== files[path]);
  const change = base && { base: treeOf(base), paths, renames: new Map() };
  const report = await analyze(treeOf(files), SETTINGS, change);
  const isFixable = report.findings.some(({ fix }) => fix);
  const fixed = isFixable ? (await fixAll(treeOf(files), SETTINGS, { unsafe: true, change })).files : [];
  const text = [
    reportText(report, { columns: 1000, paint: (_, words) => words }),
    reportJson(report),
    reportSarif(report),
    reportMarkdown(report, { failOn: "error" }),
    ...[...fixed].flatMap(([path, after]) => after.split("\n").filter((line) => !files[path].includes(line.trim()))),
  ].join("\n");
  return { text: text.replace(/\b[\da-f]{16}\b/g, ""), report };
}

async function expectNoSecret(files, base?) {
  const { text, report } = await everythingFrom(files, base);
  expect(text.split("\n").filter((line) => MARKER.test(line))).toEqual([]);
  expect(report.findings.map(({ rule }) => rule)).not.toContain("internal-error");
  return report;
}

/** The root's defaults and var file as one var file, with the marker before each string. */
function plantedValues(files) {
  const values = new Map();
  const plant = (name, value, text) => {
    const strings = descendants(value).filter(({ kind, range }) => kind === "literal" && text[range.start] === '"');
    const cuts = [value.range.start, ...strings.map(({ range }) => range.start + 1), value.range.end];
    const parts = cuts.slice(1).map((end, index) => text.slice(cuts[index], end));
    values.set(name, `${name} = ${parts.join("hunter2")}\n`);
  };
  for (const path of Object.keys(files).filter((each) => /^[^/]*\.tf$/.test(each))) {
    for (const { type, labels, body } of PARSERS.hcl(path, files[path]).blocks) {
      const fallback = type === "variable" && body.attributes.get("default");
      if (fallback) plant(labels[0], fallback.value, files[path]);
    }
  }
  const given = files["terraform.tfvars"] ?? "";
  for (const { name, value } of PARSERS.hcl("", given).attributes.values()) plant(name, value, given);
  return [...values.values()].join("");
}

const declaring = (setting) => (files, values) => ({
  ...Object.fromEntries(
    Object.entries(files).map(([path, text]) => [
      path,
      path.includes("/") || text.includes(setting)
        ? text
        : text.replace(/^variable .*\{$/gm, `$&\n  ${setting} = true`),
    ]),
  ),
  "z.auto.tfvars": values,
});

const KINDS = {
  sensitive: declaring("sensitive"),
  ephemeral: declaring("ephemeral"),
  untracked: (files, values) => ({ ...files, "local.auto.tfvars": values }),
};

const planted = cases.flatMap(({ name, bad }) => {
  const files = bad && textsIn(bad.directory);
  const values = files && plantedValues(files);
  return values && MARKER.test(values) ? [{ name, files, values }] : [];
});

test("the marker shows in the cases where it is no secret", async () => {
  const shown = [];
  for (const { files, values } of planted.slice(0, 12))
    shown.push(MARKER.test((await everythingFrom({ ...files, "z.auto.tfvars": values })).text));
  expect(shown.filter(Boolean).length).toBeGreaterThan(2);
});

const each = (collection, input = "1") =>
  `resource "terraform_data" "a" {\n  for_each = ${collection}\n  input    = ${input}\n}\n`;
const counted = (list) =>
  `resource "terraform_data" "a" {\n  count = length(${list})\n  input = ${list}[count.index]\n}\n`;
const VALUES = `s = { text = "hunter2-a.b", list = ["hunter2-a", "hunter2-b"], sign = "#!", map = { hunter2key = 4711 } }\n`;
const DECLARED = 'variable "s" {\n}\n';

describe.each(Object.entries(KINDS))("a value that is %s", (_, hide) => {
  test.each(planted)("stays out of $name", ({ files, values }) => expectNoSecret(hide(files, values)));

  test.each([
    each("[upper(var.s.text)]"),
    each("[var.s.sign]"),
    each('split("-", var.s.text)'),
    each('[strrev(var.s.text), "x${var.s.text}y", var.s.map]'),
    each('{ for item in var.s.list : upper(split("-", item)[0]) => 1 }'),
    each("toset(var.s.list)", "{ b = 1 }[title(each.key)]"),
    each("{ a = var.s.map }", "each.value.hunter"),
    each("{ a = var.s.map }", "[1][values(each.value)[0]]"),
    each("{ a = var.s.text }", "tonumber(each.value)"),
  ])("stays out of what is derived from it: %j", async (code) => {
    const { findings } = await expectNoSecret(hide({ "main.tf": DECLARED + code }, VALUES));
    expect(findings).not.toEqual([]);
  });

  test("stays out of a line that does not parse", async () => {
    const { findings } = await expectNoSecret(hide({ "main.tf": DECLARED + each("var.s") }, 's = "hunter2\\d"\n'));
    expect(findings.map(({ rule }) => rule)).toContain("syntax");
  });
});

const call = (collection) => `module "m" {\n  source   = "./m"\n  for_each = ${collection}\n}\n`;

test.each([
  [counted("var.s.list"), each("toset(var.s.list)", "each.key")],
  [each("toset(var.s.list)", "each.key"), each("{ for item in var.s.list : upper(item) => item }", "each.value")],
  [each("toset(var.s.list)"), 'resource "terraform_data" "a" {\n  count = 2\n  input = 1\n}\n'],
  ["", counted("var.s.list")],
  ["", call("toset(var.s.list)")],
])("untracked keys stay out of moves and loop changes: %j to %j", async (before, after) => {
  const files = (code) => ({
    "main.tf": DECLARED + code,
    "m/main.tf": each('toset(["a"])'),
    "local.auto.tfvars": VALUES,
  });
  expect((await expectNoSecret(files(after), files(before))).changes).not.toEqual([]);
});

test.each([
  ["local.yaml", 'yamldecode(file("local.yaml"))'],
  ["users.yaml", 'sensitive(yamldecode(file("users.yaml")))'],
])("the lines of %s stay out of a report", async (path, read) => {
  const code = `locals {\n  users = ${read}\n}\n${each('toset(["ann"])', "local.users[each.key].password")}`;
  const files = (text) => ({ "main.tf": code, [path]: text });
  const { findings } = await expectNoSecret(files("ann: {hunter2: hunter2}\n"), files("ann: {password: one}\n"));
  expect(findings).toHaveLength(1);
});

test.each([
  "git::https://ci:hunter2@example.com/net.git?ref=v1",
  "git::https://hunter2@example.com/net.git",
  "git@example.com:org/net.git?ref=v1&sshkey=hunter2",
  "s3::https://example.com/net.zip?aws_access_key_secret=hunter2",
])("the credentials in %s stay out of a report and an explanation", async (source) => {
  const code = `module "net" { source = "${source}" }\n${each("module.net.names", "[for n in module.net.names : each.nope]")}`;
  await expectNoSecret({ "main.tf": code });
  expect(JSON.stringify(await explain(treeOf({ "main.tf": code }), SETTINGS))).not.toMatch(MARKER);
  expect((await expectNoSecret({ "main.tf": `module "net" { source = "${source}" ! }\n` })).findings).toHaveLength(1);
});

test("an explanation shows untracked values and hides ephemeral ones", async () => {
  const files = { "main.tf": DECLARED + each("{ a = upper(var.s.text) }") };
  const explained = async (hide) => JSON.stringify(await explain(treeOf(hide(files, VALUES)), SETTINGS));
  expect(await explained(KINDS.untracked)).toMatch(MARKER);
  expect(await explained(KINDS.ephemeral)).not.toMatch(MARKER);
});

test.each(Object.entries(KINDS))("a finding beside a %s value keeps its words and its fingerprint", async (_, hide) => {
  const files = {
    "main.tf": DECLARED + each('toset([for n in ["a"] : "${n}-b"])', "[var.s.text, { c = 1 }[each.key]]"),
  };
  const { findings } = await analyze(treeOf({ ...files, "z.auto.tfvars": VALUES }), SETTINGS);
  const [{ headline, detail, fingerprint }] = findings;
  expect((await expectNoSecret(hide(files, VALUES))).findings).toMatchObject([{ headline, detail, fingerprint }]);
});

const DBS = '[{ name = "a", pw = "hunter2-a" }, { name = "a", pw = "hunter2-b" }]';
const BY_NAME = "{ for db in var.dbs : db.name => db }";
const passing = (collection, value, source = "./secret") =>
  `module "m" {\n  source   = "${source}"\n  for_each = ${collection}\n  pw       = ${value}\n}\n`;

test.each([
  passing(BY_NAME, "each.value.pw"),
  passing(BY_NAME, 'lookup(each.value, "pw", null)'),
  passing(BY_NAME, "each.value.pw", "./relay"),
  passing(DBS.replaceAll("hunter2-", "hunter2-inline-"), "each.value.pw"),
  passing('{ for db in yamldecode(file("dbs.yaml")) : db.name => db }', "each.value.pw"),
  passing("{ for db in var.dbs : db.name => { word = db.pw } }", "each.value.word"),
  each("{ for db in var.dbs : db.name => sensitive(db.pw) }"),
  each(BY_NAME, 'sensitive(each.value["pw"])'),
  `${each(BY_NAME)}output "o" {\n  value     = var.dbs\n  sensitive = true\n}\n`,
])("a tracked value stays out when the loop that takes it to its mark fails: %j", async (code) => {
  const { findings } = await expectNoSecret({
    "main.tf": `variable "dbs" {}\n${code}`,
    "terraform.tfvars": `dbs = ${DBS}\n`,
    "dbs.yaml": "- { name: a, pw: hunter2-c }\n- { name: a, pw: hunter2-d }\n",
    "secret/main.tf": 'variable "pw" {\n  sensitive = true\n}\n',
    "relay/main.tf": 'variable "pw" {}\nmodule "m" {\n  source = "../secret"\n  pw     = var.pw\n}\n',
  });
  expect(findings).not.toEqual([]);
});

test("a secret attribute that a key does not use leaves the key in sight", async () => {
  const code = `variable "pw" {\n  sensitive = true\n}\nlocals {\n  apps = [for n in ["a", "a"] : { name = "\${n}-b", pw = var.pw }]\n}\n`;
  const files = (key) => ({
    "main.tf": code + each(`{ for app in local.apps : upper(${key}) => 1 }`),
    "local.auto.tfvars": 'pw = "hunter2"\n',
  });
  expect(JSON.stringify((await expectNoSecret(files("app.name"))).findings[0].headline)).toContain("A-B");
  expect((await expectNoSecret(files("nonsensitive(app.pw)"))).findings).not.toEqual([]);
});

test("the mask knows every word that our own messages set as code", () => {
  const words = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((path) => /^(rules|repair|functions|eval|plan|analysis).*\.ts$/.test(path))
    .flatMap((path) => [...readFileSync(join("src", path), "utf8").matchAll(/\$\{"([^"]*)"\}/g)])
    .flatMap(([, code]) => [...piecesOf(code)]);
  expect(words).toContain("for_each");
  expect(words.filter((word) => !VOCABULARY.has(word))).toEqual([]);
});
