import { describe, expect, test } from "vitest";
import { plainText } from "../../../src/base/prose";
import { uncheckedSentences } from "../../../src/output/coverage";
import { applyEdits } from "../../../src/report/fix";
import { catalogue, gitSource, keyedBy, REGISTRY, registryCall } from "../../support/remote/catalogue";
import { call, LOOKUP, reportOn, resultOf } from "../support";

const remote = { download: true };
const NAMES = 'names = ["a", "b"]';
const NET = { "1.0.0": keyedBy("index"), "1.1.0": keyedBy("index"), "2.0.0": keyedBy("name") };
const root = (...calls) => ({ "main.tf": calls.join("") });
const bump = (from, to) =>
  reportOn(root(registryCall("net", to, NAMES)), { remote, base: root(registryCall("net", from, NAMES)) });
const notChecked = ({ unchecked }) => uncheckedSentences(unchecked).map((sentence) => plainText(sentence));

describe("a version bump", () => {
  test("that gives other keys gets moved blocks in the caller", async () => {
    await catalogue({ net: NET });
    const { findings } = await bump("~> 1.0", "~> 2.0");
    expect(findings).toMatchObject([{ rule: "instance-churn", place: { path: "main.tf" } }]);
    const [edit, ...others] = findings[0].fix.edits;
    expect([edit.path, others]).toEqual(["main.tf", []]);
    expect(edit.text).toContain(
      'from = module.net.terraform_data.item["1"]\n  to   = module.net.terraform_data.item["b"]',
    );
  });

  test("that keeps the keys, or moves them itself, is quiet", async () => {
    const moves = ["a", "b"].map(
      (key, index) => `moved {\n  from = terraform_data.item["${index}"]\n  to = terraform_data.item["${key}"]\n}\n`,
    );
    await catalogue({ net: { ...NET, "3.0.0": { ...keyedBy("name"), "moved.tf": moves.join("") } } });
    expect((await bump("1.0.0", "1.1.0")).findings).toEqual([]);
    expect((await bump("1.0.0", "3.0.0")).findings).toEqual([]);
  });

  test("brings a new failure, and does not make an old one new", async () => {
    const [lax, strict] = [{ "main.tf": LOOKUP.replace("a = 1", "a = 1, b = 2") }, { "main.tf": LOOKUP }];
    await catalogue({ net: { "1.0.0": lax, "2.0.0": strict, "2.1.0": { "main.tf": `\n${LOOKUP}` } } });
    expect((await bump("1.0.0", "2.0.0")).findings).toMatchObject([{ rule: "missing-key", gates: true }]);
    expect(await bump("2.0.0", "2.1.0")).toMatchObject({ findings: [], existing: 1 });
  });

  test.each([
    ["1.0.0", "9.0.0"],
    ["9.0.0", "2.0.0"],
  ])("from %s to %s, of which one is missing, leaves both opaque and says so", async (from, to) => {
    await catalogue({ net: NET });
    const report = await bump(from, to);
    expect(report).toMatchObject({ findings: [], changes: [] });
    expect(report.unchecked).toMatchObject([{ version: "9.0.0", cause: "no-matching-version", calls: ["module.net"] }]);
  });
});

describe("a fault inside a package", () => {
  test("is shown at the call, with its way through a package that the package calls", async () => {
    const inner = call(gitSource("sizes", "1.0.0"), "names = local.lower");
    const outer = `variable "zones" {}\nlocals {\n  lower = [for zone in var.zones : lower(zone)]\n}\n${inner}`;
    await catalogue({ net: { "1.0.0": { "main.tf": outer } }, sizes: { "1.0.0": { "main.tf": LOOKUP } } });
    const { findings } = await reportOn(root(registryCall("net", "1.0.0", 'zones = ["B"]')), { remote });
    expect(findings).toMatchObject([{ severity: "error", place: { path: "main.tf", line: 1 }, fix: undefined }]);
    expect(plainText(findings[0].detail)).toMatch(
      /`zones` goes through `local.lower`.* to `module.m.terraform_data.item`, at line 10 of its `main.tf`/,
    );
    expect(findings[0].related.map(({ place }) => place.path)).toEqual(["main.tf"]);
  });

  test("is one finding, however many resources the input fails in", async () => {
    const uses = ["a", "b"].map(
      (name) => `resource "terraform_data" "${name}" {\n  count = 1\n  input = element(var.zones, count.index)\n}\n`,
    );
    await catalogue({ net: { "1.0.0": { "main.tf": `variable "zones" {}\n${uses.join("")}` } } });
    const files = root(registryCall("net", "1.0.0", "zones = []"));
    expect(await resultOf(files, { remote })).toEqual(["error value-shape main.tf:1"]);
  });

  test("that the caller's values do not meet is not reported", async () => {
    await catalogue({ net: { "1.0.0": { "main.tf": LOOKUP } } });
    const report = await reportOn(root(registryCall("net", "1.0.0", 'names = ["a"]')), { remote });
    expect(report).toMatchObject({ findings: [], unchecked: [] });
  });

  test("that keeps us from reading it fails nothing, and is named", async () => {
    await catalogue({ net: { "1.0.0": { "main.tf": "resource {{" } } });
    const report = await reportOn(root(registryCall("net", "1.0.0")), { remote });
    expect(report).toMatchObject({ findings: [], unchecked: [{ cause: "syntax", path: "main.tf" }] });
  });
});

test("a loop over a package's unknown output is not told to edit the package", async () => {
  const output = 'resource "terraform_data" "a" {}\noutput "ids" {\n  value = [terraform_data.a.id]\n}\n';
  await catalogue({ net: { "1.0.0": { "main.tf": output } } });
  const loop = 'resource "terraform_data" "b" {\n  for_each = toset(module.net.ids)\n}\n';
  const { findings } = await reportOn(root(loop, registryCall("net", "1.0.0")), { remote });
  expect(findings).toMatchObject([{ rule: "unknown-keys", place: { line: 2 } }]);
  expect(plainText(findings[0].hint)).toMatch(/^Key the loop by names/);
});

describe("requests", () => {
  const pinned = root(registryCall("net", "1.0.0", NAMES), call(gitSource("net", "2.0.0"), NAMES));

  test("are none for pinned modules with a warm cache", async () => {
    const { asked } = await catalogue({ net: NET });
    await reportOn(pinned, { remote });
    expect(asked()).not.toEqual([]);
    expect((await reportOn(pinned, { remote })).unchecked).toEqual([]);
    expect(asked()).toEqual([]);
  });

  test("are none with downloads off, and the report says what that leaves out", async () => {
    const { asked } = await catalogue({ net: NET });
    const report = await reportOn(pinned, { remote: { download: false } });
    expect(notChecked(report)).toEqual([expect.stringMatching(/acme\/net\/any.*acme\/net\.git.*--download/)]);
    expect(asked()).toEqual([]);
  });

  test("are made only for the roots that the change reaches, and once for both sides", async () => {
    const { asked } = await catalogue({ net: NET, other: NET });
    const base = {
      "a/main.tf": registryCall("net", "~> 1.0", NAMES),
      "b/main.tf": registryCall("other", "1.0.0", NAMES),
    };
    await reportOn({ ...base, "a/main.tf": registryCall("net", "~> 1.0", 'names = ["a"]') }, { remote, base });
    expect(asked().filter((url) => url.endsWith("/versions"))).toEqual(["/v1/modules/acme/net/any/versions"]);
  });

  test("do not go to a host that only the change names", async () => {
    const { asked } = await catalogue({ net: NET });
    const report = await reportOn(root(registryCall("net", "1.0.0", NAMES)), { remote, base: root("") });
    expect(notChecked(report)).toEqual([expect.stringContaining(`${REGISTRY} was not asked`)]);
    expect(asked()).toEqual([]);
  });
});

describe("with downloads off and a warm cache", () => {
  const severities = async (version, more, after = "") => {
    const files = root(registryCall("net", version, more), after);
    await catalogue({ net: NET });
    const first = await reportOn(files, { remote });
    const second = await reportOn(files, { remote: { download: false } });
    return [first, second].map(({ findings }) => findings.map(({ severity }) => severity).join());
  };

  test.each([
    ["a variable that it lacks", `${NAMES}\n  added = 1`, ""],
    ["an output that it lacks", NAMES, 'output "added" {\n  value = module.net.added\n}\n'],
    ["a fault inside it", 'names = ["a", "a"]', ""],
  ])("%s is only a warning for a module that may have moved on", async (_, more, after) => {
    expect(await severities("~> 2.0", more, after)).toEqual(["error", "warning"]);
  });

  test.each([
    ["a pinned module", "2.0.0", `${NAMES}\n  added = 1`],
    ["the call's own loop", "~> 2.0", `${NAMES}\n  for_each = ["a"]`],
  ])("an error in %s stands", async (_, version, more) => {
    expect(await severities(version, more)).toEqual(["error", "error"]);
  });
});

test("an argument that a new version drops is removed with its line, and no hint edits the package", async () => {
  await catalogue({ net: NET });
  const files = root(registryCall("net", "2.0.0", `${NAMES}\n  legacy = 1`));
  const [{ hint, fix }] = (await reportOn(files, { remote })).findings;
  expect(plainText(hint)).toBe("Remove the argument, or use another version of the module.");
  expect(applyEdits(files["main.tf"], fix.edits)).toBe(registryCall("net", "2.0.0", NAMES));
});
