import { expect, test } from "vitest";
import { fixAll } from "../../src/analysis";
import { memoryTree } from "../../src/files/overlay-tree";
import { changeBetween, fixed, SETTINGS } from "../plan/fixing";
import { data, file, variable } from "../plan/sources";
import { cases, needsNoProvider, textsIn } from "../support/cases";
import { scratchRoot } from "./scratch-root";

// The repaired module is the base, and the change brings in the fault. A case with a provider cannot be applied.
for (const { name, safety, good, bad } of cases.filter(needsNoProvider)) {
  if (!bad || !safety) continue;
  const [base, head] = [textsIn(good.directory), textsIn(bad.directory)];
  for (const change of [undefined, changeBetween(base, head)]) {
    const { files } = await fixAll(memoryTree(head), SETTINGS, { unsafe: false, change });
    if (files.size === 0) continue;

    test(`the safe fix of ${name} ${change ? "with" : "without"} a base replaces and destroys nothing`, async () => {
      const root = await scratchRoot();
      await root.write(base);
      await root.apply();
      await root.write({ ...head, ...Object.fromEntries(files) });
      expect((await root.plannedActions()).filter((action) => /^\S*delete/.test(action))).toEqual([]);
    });
  }
}

test.each([
  ["a null map", "map(string)", "var.given", "null", '{ a = "1" }'],
  ["a null in a set", "list(string)", "toset(var.given)", '["a", null]', '["", "b"]'],
  ["lists that overlap", "list(string)", '{ for s in concat(["a"], var.given) : s => s }', '["a"]', '["c", "b"]'],
  [
    "values to group",
    "list(object({ team = string, name = string }))",
    "{ for u in var.given : u.team => [u.name] }",
    '[{ team = "x", name = "a" }, { team = "x", name = "b" }]',
    '[{ team = "y", name = "c" }]',
  ],
])("the safe fix for %s changes nothing in a state that it cannot see", async (_, type, loop, faulty, unseen) => {
  const base = {
    "main.tf": file(variable("given", `type = ${type}`), data("each", `for_each = ${loop}`, "[each.key, each.value]")),
  };
  const head = { ...base, "staging.tfvars": `given = ${faulty}\n` };
  const { files } = await fixed(head, { base, unsafe: false });
  expect(Object.keys(files)).toEqual(["main.tf"]);

  const root = await scratchRoot();
  await root.write(base);
  await root.apply(`-var=given=${unseen}`);
  await root.write(files);
  expect(await root.plannedActions(`-var=given=${unseen}`)).toEqual([]);
});
