import { expect, test } from "vitest";
import { Revision } from "../../../src/analysis/check/revision";
import { mayUse, outcomeOf } from "../../../src/analysis/verify/outcomes";
import { memoryTree } from "../../../src/files/overlay-tree";
import { Loader } from "../../../src/project/loader";
import { SETTINGS } from "../../plan/fixing";
import { call, data, file, variable } from "../../plan/sources";

const root = (count: string) => file(variable("copies"), call("m", "./m", `count = ${count}`, ""));
const FILES = {
  "main.tf": root("var.copies"),
  "terraform.tfvars": "copies = 0\n",
  "m/main.tf": file(data("db", undefined, "1")),
};

test.each([
  ["the module itself", { "m/main.tf": file(data("db", undefined, "2")) }, false],
  ["its caller", { "main.tf": root("1") }, true],
  ["a var file", { "terraform.tfvars": "copies = 1\n" }, true],
])("whether a deployment may come to use a module after an edit to %s", (_, edits, expected) => {
  const head = new Revision(new Loader(memoryTree(FILES)), SETTINGS);
  const target = head.targetsIn().find(({ deployment }) => deployment) ?? expect.fail("There is no deployment.");
  outcomeOf(head, target);
  const after = head.withEdits(new Map(Object.entries(edits)));
  expect(mayUse(after, after.counterpartOf(target) ?? expect.fail("It is gone."), ["m"], false)).toBe(expected);
});
