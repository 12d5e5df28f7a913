import { expect, test } from "vitest";
import { explain } from "../../../src/analysis";
import { plainText } from "../../../src/base/prose";
import { memoryTree } from "../../../src/files/overlay-tree";
import { uncheckedSentences } from "../../../src/output/coverage";
import { relocateExplanation } from "../../../src/output/relocate";
import { catalogue, gitSource, keyedBy, REGISTRY } from "../../support/remote/catalogue";
import { call, reportOn } from "../support";

const remote = { download: true };
const NET = { "1.0.0": keyedBy("index"), "2.0.0": keyedBy("name") };
const tfr = (version, name = "net") => `tfr://${REGISTRY}/acme/${name}/any?version=${version}`;
const unit = (source, names = '["a", "b"]', directory = "live/app") => ({
  [`${directory}/terragrunt.hcl`]: `terraform {\n  source = "${source}"\n}\ninputs = {\n  names = ${names}\n}\n`,
});
const notChecked = ({ unchecked }) => uncheckedSentences(unchecked).map((sentence) => plainText(sentence));
const explained = (files, download = true) =>
  explain(memoryTree(files), { paths: ["live/app"], varFiles: [], remote: { download } });

test.each([tfr("2.0.0"), gitSource("net", "2.0.0", "//.")])("a unit runs the module at %s", async (source) => {
  await catalogue({ net: NET });
  await expect(explained(unit(source), false)).rejects.toThrow("has not been downloaded");
  expect((await explained(unit(source))).instances).toEqual(['terraform_data.item["a"]', 'terraform_data.item["b"]']);
});

test.each([
  [tfr("2.0.0"), `tfr://${REGISTRY}/acme/net/any//main.tf`],
  [
    gitSource("net", "2.0.0", "//.").replace("https://", "https://me:secret@"),
    "git::https://git.example.com/acme/net.git//main.tf",
  ],
])("explain names a file of %s by that source, and says why its loop fails", async (source, path) => {
  await catalogue({ net: NET });
  const [loop] = relocateExplanation(await explained(unit(source, '["a", "a"]')), (each) => `../${each}`).loops;
  expect(loop).toMatchObject({ outcome: "fails", place: { path, line: 5 } });
  expect(plainText(loop.reason)).toContain('"a"');
});

test("the calls in a unit's module are followed, within its package and beyond", async () => {
  const files = {
    "app/main.tf": `variable "names" { type = any }\n${call("../shared", "names = var.names")}`,
    "shared/main.tf": `variable "names" {}\n${call(gitSource("net", "2.0.0"), "names = var.names")}`,
  };
  await catalogue({ net: NET, stack: { "1.0.0": files } });
  const { instances } = await explained(unit(gitSource("stack", "1.0.0", "//app"), '["a"]'));
  expect(instances).toEqual(['module.m.module.m.terraform_data.item["a"]']);
});

test("a version that gives other keys is reported in the unit", async () => {
  await catalogue({ net: NET });
  const { findings } = await reportOn(unit(tfr("2.0.0")), { remote, base: unit(tfr("1.0.0")) });
  expect(findings).toMatchObject([{ rule: "instance-churn", place: { path: "live/app/terragrunt.hcl" } }]);
  expect(findings[0].fix?.edits.filter(({ path }) => !path.startsWith("live/app/")) ?? []).toEqual([]);
});

test.each([
  ["1.0.0", "9.0.0", "has no version that matches"],
  ["9.0.0", "2.0.0", "at the base could not be downloaded"],
])("a unit that goes from %s to %s is not checked, and the report says why", async (from, to, why) => {
  await catalogue({ net: NET });
  const report = await reportOn(unit(tfr(to)), { remote, base: unit(tfr(from)) });
  expect(report).toMatchObject({ findings: [], changes: [] });
  expect(notChecked(report)).toEqual([expect.stringContaining(why)]);
});

test("a module that we cannot read fails nothing, and is named", async () => {
  await catalogue({ net: { "1.0.0": { "main.tf": "resource {{" } } });
  const report = await reportOn(unit(tfr("1.0.0")), { remote });
  expect(report).toMatchObject({ findings: [], unchecked: [{ cause: "syntax", path: "live/app/terragrunt.hcl" }] });
});

test("only the units that a change reaches are downloaded", async () => {
  const { asked } = await catalogue({ net: NET, other: NET });
  const base = { ...unit(tfr("2.0.0")), ...unit(tfr("2.0.0", "other"), undefined, "live/other") };
  const report = await reportOn({ ...base, ...unit(tfr("2.0.0"), '["a", "b", "c"]') }, { remote, base });
  expect(report).toMatchObject({ unchecked: [], changes: [{ address: "terraform_data.item" }] });
  expect(asked().filter((url) => url.includes("other"))).toEqual([]);
});

test.each([
  ["extra.tf", call(gitSource("other", "1.0.0")).replace('"m"', '"extra"')],
  ["override.tf", call(gitSource("other", "1.0.0"))],
])("a call in the unit's %s is not trusted for lying over a trusted package", async (name, text) => {
  const files = { "main.tf": call("./inner"), "inner/main.tf": "" };
  const { asked } = await catalogue({ net: { "1.0.0": files }, other: NET });
  const base = unit(tfr("1.0.0"));
  const report = await reportOn({ ...base, [`live/app/${name}`]: text }, { remote, base });
  expect(report.unchecked).toContainEqual(expect.objectContaining({ cause: "not-trusted" }));
  expect(asked().filter((url) => url.includes("other"))).toEqual([]);
});
