import { describe, expect, test } from "vitest";
import { FAILING, FAILING_IN_OPENTOFU, inRegions, PLANNING, PLANNING_IN_OPENTOFU } from "../rules/loop-places/cases";
import { filesOf, unmarked, type Source } from "../support/rule";
import { scratchRoot } from "./scratch-root";

describe.each([
  ["terraform", FAILING, PLANNING],
  ["tofu", FAILING_IN_OPENTOFU, PLANNING_IN_OPENTOFU],
])("%s", (program, failing, planning) => {
  async function plan(source: Source, flags: readonly string[] = []) {
    const root = await scratchRoot(program);
    await root.write(unmarked(filesOf(source)));
    return root.terraform("plan", "-input=false", "-no-color", ...flags);
  }

  test.each(Object.entries(failing))("rejects %s", async (_, { source, flags, error }) => {
    expect(await plan(source, flags).catch(({ stderr }) => stderr.replace(/\s+/g, " "))).toContain(error);
  });

  test.each(Object.entries(planning))("plans %s", async (_, source) => {
    await expect(plan(source)).resolves.toMatch(/Plan:|No changes|Changes to Outputs/);
  });
});

test("tofu cannot destroy a resource whose provider instance goes with it", async () => {
  const root = await scratchRoot("tofu");
  await root.write({ "main.tf": inRegions('["east", "west"]', '["east", "west"]') });
  await root.apply();
  await root.write({ "main.tf": inRegions('["east"]', '["east"]') });
  await expect(root.plannedActions()).rejects.toThrow("Provider instance not present");
});
