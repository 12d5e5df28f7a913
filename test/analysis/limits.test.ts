import { expect, test, vi } from "vitest";
import { analyze } from "../../src/analysis";
import { plainText } from "../../src/base/prose";
import { gatingFindings } from "../../src/report/report";
import { memoryTree } from "../../src/files/overlay-tree";
import { tfloop } from "../cli/run";
import { scratch } from "../cli/scratch";
import { PAST_LIMITS, locals } from "./past-limits";
import { LOOKUP, reportOn } from "./support";

vi.setConfig({ testTimeout: 180_000 });

const OTHER = { "other/main.tf": LOOKUP.replace("default = []", 'default = ["z"]') };

test.each(PAST_LIMITS)("past the limit on %s, memory stays bounded and the other modules are checked", (_, files) => {
  const env = { NODE_OPTIONS: "--max-old-space-size=1200" };
  const { findings } = JSON.parse(tfloop(scratch({ ...files, ...OTHER }), ["check", "--format", "json"], env).stdout);
  expect([...new Set(findings.map(({ rule, severity }) => `${severity} ${rule}`))]).toEqual([
    "error limit",
    "error missing-key",
  ]);
});

test("an internal error names its module, gates, and hides nothing else", async () => {
  const tree = memoryTree({ "bad/main.tf": 'resource "aws_vpc" "x" {\n}\n', ...OTHER });
  const read = (path) => (path === "bad/.terraform.lock.hcl" ? JSON.parse("{") : tree.read(path));
  const report = await analyze({ ...tree, read }, { paths: ["."], varFiles: [] });
  const { findings } = report;
  expect(gatingFindings(report, "never").map(({ rule }) => rule)).toEqual(["internal-error"]);
  expect(findings.map(({ rule, gates, headline }) => [rule, gates, plainText(headline)])[0]).toEqual([
    "internal-error",
    true,
    "tfloop failed on `bad`",
  ]);
  expect(findings.map(({ rule }) => rule)).toContain("missing-key");
});

test("a join of two collections of 3,000 is well within the limits", async () => {
  const names = Array.from({ length: 3000 }, (_, i) => `n${i} = ${i}`).join("\n");
  const main = `locals {\n  all = {\n${names}\n}\n}
resource "terraform_data" "x" {
  for_each = { for name, n in local.all : name => n if contains(keys(local.all), name) }
  input    = [length(values(local.all)), each.value]
}\n`;
  expect(await reportOn({ "main.tf": main })).toMatchObject({ findings: [], loops: { total: 1, decided: 1 } });
});

test("a chain of 5,000 locals is followed from either end", async () => {
  const chain = locals(5000, (i) => `s${i} = ${i < 4999 ? `distinct(concat(local.s${i + 1}, []))` : '["z"]'}`);
  const main = chain + LOOKUP.replace("= var.names", "= toset(local.s0)");
  expect((await reportOn({ "main.tf": main })).findings.map(({ rule }) => rule)).toEqual(["missing-key"]);
});
