import { describe, expect, test } from "vitest";
import { analyze, explain, fixAll } from "../src/analysis";
import { formatHcl } from "../src/hcl/format";
import { memoryTree } from "../src/files/overlay-tree";
import { cases, textsIn } from "./support/cases";

const SETTINGS = { paths: ["."], varFiles: [] };

/** The lines of the top-level block in which Terraform failed. The cases are formatted. */
function blockAround(text, line) {
  const lines = text.split("\n");
  const first = lines.findLastIndex((each, index) => index < line && /^\w/.test(each)) + 1;
  return [first, lines.findIndex((each, index) => index >= line - 1 && each.startsWith("}")) + 1 || lines.length];
}

describe.each(cases)("$name", ({ kind, rule, readsData, safety, good, bad }) => {
  test("the repaired module is quiet", async () => {
    const { findings } = await analyze(memoryTree(textsIn(good.directory)), SETTINGS);
    expect(findings.filter(({ severity }) => severity !== "notice")).toEqual([]);
  });

  if (!readsData) {
    test("the repaired module expands as in Terraform", async () => {
      const { instances } = await explain(memoryTree(textsIn(good.directory)), SETTINGS);
      expect(instances.toSorted()).toEqual(good.verdict.instances);
    });
  }
  if (!bad) return;

  test(`the fault is reported as ${rule}`, async () => {
    const files = textsIn(bad.directory);
    const own = (await analyze(memoryTree(files), SETTINGS)).findings.filter((finding) => finding.rule === rule);
    expect(own.map(({ severity }) => severity === "error")).toContain(kind === "error");

    const blocks = bad.verdict.errors
      .filter(({ file }) => file)
      .map(({ file, line }) => [file, ...blockAround(files[file], line)]);
    const places = own.flatMap(({ place, related }) => [place, ...related.map((each) => each.place)]);
    const isWhereTerraformFails = ({ path, line }) =>
      blocks.some(([file, first, last]) => file === path && first <= line && line <= last);
    if (blocks.length > 0) expect(places.some(isWhereTerraformFails)).toBe(true);
  });

  test(safety ? `the fix is ${safety}` : "there is no fix", async () => {
    const { findings } = await analyze(memoryTree(textsIn(bad.directory)), SETTINGS);
    expect(findings.flatMap(({ fix }) => fix?.safety ?? [])).toEqual(safety ? [safety] : []);
  });
  if (!safety) return;

  test("the fix leaves formatted code with the instances of the repair", async () => {
    const files = textsIn(bad.directory);
    const fixed = await fixAll(memoryTree(files), SETTINGS, { unsafe: true });
    expect(fixed.report.findings.filter((finding) => finding.severity === "error" || finding.rule === rule)).toEqual(
      [],
    );
    for (const text of fixed.files.values()) expect(formatHcl(text)).toBe(text);
    const { instances } = await explain(memoryTree({ ...files, ...Object.fromEntries(fixed.files) }), SETTINGS);
    if (!readsData) expect(instances).toHaveLength(good.verdict.instances.length);
  });
});
