import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare } from "../differential/compare";

test.each([
  ["expressions", 240],
  ["modules", 60],
  ["failures", 60],
])("generated %s get no false error and no wrong keys", async (kind, count) => {
  const { tally, disagreements } = await compare(kind, 1, count);
  expect(disagreements).toEqual([]);
  // Saying nothing would agree too.
  expect(tally["same keys"]["all inputs"] + tally["failure found"]["all inputs"]).toBeGreaterThan(count * 0.85);
});

test("the recorded expressions are what Terraform answers", () => {
  const script = join(import.meta.dirname, "../../scripts/record-expressions.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, "--check"], { encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
});
