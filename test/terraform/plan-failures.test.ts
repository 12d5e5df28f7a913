import { expect, test } from "vitest";
import { FAILING, PLANNING } from "../rules/plan-failure/reductions";
import { filesOf, unmarked, type Source } from "../support/rule";
import { scratchRoot } from "./scratch-root";

async function plan(source: Source) {
  const root = await scratchRoot();
  await root.write(unmarked(filesOf(source)));
  return root.terraform("plan", "-input=false", "-no-color");
}

test.each(Object.entries(FAILING))("Terraform rejects %s", async (_, { source, terraform }) => {
  await expect(plan(source)).rejects.toThrow(terraform);
});

test.each(Object.entries(PLANNING))("Terraform plans %s", async (_, source) => {
  await expect(plan(source)).resolves.toMatch(/Plan:|No changes|Changes to Outputs/);
});
