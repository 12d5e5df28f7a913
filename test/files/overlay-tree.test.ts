import { expect, test } from "vitest";
import { diskTree } from "../../src/files/disk-tree";
import { memoryTree, overlayTree } from "../../src/files/overlay-tree";
import { scratchDirectory } from "./scratch";

test("a memory tree has the directories that its files need", () => {
  const tree = memoryTree({ "z.tf": "", "a/b/c.tf": "c" });
  expect(tree.list(".")).toEqual([
    { name: "a", kind: "directory" },
    { name: "z.tf", kind: "file" },
  ]);
  expect(tree.list("a/b")).toEqual([{ name: "c.tf", kind: "file" }]);
  expect([tree.read("z.tf"), tree.read("a"), tree.list("z.tf"), tree.read("../z.tf"), tree.read("/z.tf")]).toEqual([
    "",
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
  expect(memoryTree({}).list(".")).toEqual([]);
});

test("an overlay replaces and adds files, and leaves its base alone", () => {
  const base = memoryTree({ "b.tf": "b", "c.tf": "c" });
  const tree = overlayTree(
    base,
    new Map([
      ["b.tf", "new"],
      ["a.tf", "a"],
    ]),
  );
  expect(tree.list(".")?.map(({ name }) => tree.read(name))).toEqual(["a", "new", "c"]);
  expect(base.read("b.tf")).toBe("b");
});

test.each(["shared/a.tf", "linked/a.tf", "b.tf"])("a change to %s shows through every link", (path) => {
  const base = diskTree(
    scratchDirectory({ "shared/a.tf": "old", linked: { link: "shared" }, "b.tf": { link: "shared/a.tf" } }),
  );
  const tree = overlayTree(base, new Map([[path, "new"]]));
  expect(["shared/a.tf", "linked/a.tf", "b.tf"].map(tree.read)).toEqual(["new", "new", "new"]);
});
