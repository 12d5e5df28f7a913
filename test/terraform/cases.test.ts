import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { fixAll } from "../../src/analysis";
import { memoryTree } from "../../src/files/overlay-tree";
import { cases, needsNoProvider, textsIn } from "../support/cases";

function askTerraform(files) {
  const directory = mkdtempSync(join(tmpdir(), "tfloop-case-"));
  onTestFinished(() => {
    rmSync(directory, { recursive: true });
  });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
  const terraform = (...args) => spawnSync("terraform", args, { cwd: directory, encoding: "utf8" });
  const isFormatted = terraform("fmt", "-check", "-recursive").status === 0;
  if (terraform("init", "-backend=false").status !== 0) return { plans: false, isFormatted };
  const { status, stdout } = terraform("plan", "-json", "-input=false", "-lock=false");
  const events = stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const instances = events.filter(({ type }) => type === "planned_change").map(({ change }) => change.resource.addr);
  return { plans: status === 0, instances: instances.sort(), isFormatted };
}

describe.each(cases.filter(needsNoProvider))("$name", ({ good, bad }) => {
  test("Terraform still gives the recorded verdicts", () => {
    for (const { directory, verdict } of bad ? [good, bad] : [good]) {
      const { plans, instances } = askTerraform(textsIn(directory));
      expect(plans).toBe(verdict.stage === "ok");
      if (plans) expect(instances).toEqual(verdict.instances);
    }
  });
  if (!bad) return;

  test("Terraform plans our fix, with as many instances as the repair", async ({ skip }) => {
    const files = textsIn(bad.directory);
    const fixed = await fixAll(memoryTree(files), { paths: ["."], varFiles: [] }, { unsafe: true });
    if (fixed.files.size === 0) skip("no fix is offered");
    const { plans, instances, isFormatted } = askTerraform({ ...files, ...Object.fromEntries(fixed.files) });
    expect({ plans, count: instances?.length, isFormatted }).toEqual({
      plans: true,
      count: good.verdict.instances.length,
      isFormatted: true,
    });
  });
});
