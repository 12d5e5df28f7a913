import { join } from "node:path";
import { expect, test } from "vitest";
import { fixAll } from "../../src/analysis";
import { memoryTree } from "../../src/files/overlay-tree";
import { SETTINGS } from "../plan/fixing";
import { filesIn } from "../support/pull-request";
import { scratchRoot } from "./scratch-root";

const files = filesIn(join(import.meta.dirname, "../../examples/team-access"));

test.each([
  ["staging", ["platform/ann", "platform/bo"]],
  ["prod", ["platform/ann", "support/bo", "support/cy"]],
])("the README's example fails in %s, and plans after its safe fix", async (environment, keys) => {
  const varFile = `-var-file=envs/${environment}.tfvars`;
  const root = await scratchRoot();
  await root.write(files);
  await expect(root.plannedActions(varFile)).rejects.toThrow("Invalid value for input variable");

  const fixed = await fixAll(memoryTree(files), SETTINGS, { unsafe: false });
  await root.write(Object.fromEntries(fixed.files));
  const grants = (await root.plannedActions(varFile)).filter((action) => action.includes("module.grants"));
  expect(grants).toEqual(keys.map((key) => `create module.grants.terraform_data.grant["${key}"]`));
});
