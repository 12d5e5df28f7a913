import { expect, test } from "vitest";
import { diffOf } from "../../src/github/diff";

test("a patch that has lost its last, blank line keeps its hunks", () => {
  const patch = "@@ -1,2 +1,2 @@\n-a\n+b\n c\n@@ -8,2 +8,3 @@ locals {\n x\n+y";
  const { hunks, added } = diffOf([{ filename: "main.tf", patch }]);
  expect(hunks.map(({ line, endLine }) => [line, endLine])).toEqual([
    [1, 2],
    [8, 9],
  ]);
  expect(added.map(({ line }) => line)).toEqual([1, 9]);
});
