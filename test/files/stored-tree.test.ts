import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { diskTree } from "../../src/files/disk-tree";
import { gitTree } from "../../src/files/git-tree";
import { commit, run, scratchDirectory, scratchRepository, write } from "./scratch";

describe.each([
  ["on disk", diskTree],
  ["in git", (top: string) => gitTree(top, "HEAD")],
])("%s", (_, open) => {
  test("text is as stored, and entries are sorted", () => {
    const tree = open(scratchRepository({ "b.tf": "\uFEFFé\r\n", "a/c.yaml": "c", "a.tf": "", "B.tf": "" }));
    expect(["b.tf", "a/c.yaml", "a.tf"].map(tree.read)).toEqual(["\uFEFFé\r\n", "c", ""]);
    expect(tree.list(".")?.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
      "B.tf file",
      "a directory",
      "a.tf file",
      "b.tf file",
    ]);
  });

  test("what is missing, or of the other kind, is undefined", () => {
    const tree = open(scratchRepository({ "a/b.tf": "b" }));
    expect([tree.read("a"), tree.read("c"), tree.read("a/b.tf/c"), tree.list("a/b.tf"), tree.list("c")]).toEqual(
      Array(5).fill(undefined),
    );
  });

  test.each(["a b.tf", "é😀.tf", "a\nb.tf", "a\tb.tf", '"a\\b".tf', "-a.tf", ":a*.tf", "__proto__"])(
    "a file may be named %j",
    (name) => {
      const tree = open(scratchRepository({ [`${name}/${name}`]: "text" }));
      expect(tree.list(name)).toEqual([{ name, kind: "file" }]);
      expect(tree.read(`${name}/${name}`)).toBe("text");
    },
  );

  test("links inside the tree are followed", () => {
    const tree = open(
      scratchRepository({
        "shared/deep/a.tf": "a",
        "shared/b.tf": "b",
        "env/deep": { link: "../shared/deep" },
        "env/b.tf": { link: "deep/../b.tf" },
      }),
    );
    expect(tree.list("env")).toEqual([
      { name: "b.tf", kind: "file", target: "shared/b.tf" },
      { name: "deep", kind: "directory", target: "shared/deep" },
    ]);
    expect([tree.read("env/b.tf"), tree.read("env/deep/a.tf")]).toEqual(["b", "a"]);
    expect(tree.list("env/deep")).toEqual([{ name: "a.tf", kind: "file" }]);
  });

  test("nothing outside the tree or in .git exists", () => {
    const outside = scratchDirectory({ "a.tf": "outside" });
    const sibling = `../${outside.split("/").at(-1)}`;
    const links = {
      absolute: { link: outside },
      relative: { link: sibling },
      config: { link: ".git/config" },
      loop: { link: "loop" },
      dangling: { link: "none" },
    };
    const tree = open(scratchRepository(links));
    expect(tree.list(".")).toEqual([]);
    for (const path of [
      "absolute/a.tf",
      "relative/a.tf",
      `${sibling}/a.tf`,
      `${outside}/a.tf`,
      "config",
      ".git/config",
      "loop",
    ]) {
      expect(tree.read(path), path).toBeUndefined();
    }
    expect([tree.list(".git"), tree.list("..")]).toEqual([undefined, undefined]);
  });

  test("an LFS pointer has no text", () => {
    const tree = open(
      scratchRepository({ "a.json": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n" }),
    );
    expect(tree.list(".")).toEqual([{ name: "a.json", kind: "file" }]);
    expect(tree.read("a.json")).toBeUndefined();
  });

  test("a submodule has no content", () => {
    const top = scratchRepository({});
    run(top, "-c", "protocol.file.allow=always", "submodule", "add", scratchRepository({ "a.tf": "a" }), "vendor");
    commit(top, {});
    const tree = open(top);
    expect(tree.list(".")).toContainEqual({ name: "vendor", kind: "directory" });
    expect([tree.list("vendor"), tree.read("vendor/a.tf")]).toEqual([undefined, undefined]);
  });
});

test("a disk tree may start at the root, and follows absolute links that stay inside it", () => {
  const top = scratchDirectory({ "a.tf": "a" });
  write(top, { "b/c.tf": { link: join(top, "a.tf") } });
  expect(diskTree(top).read("b/c.tf")).toBe("a");
  expect(diskTree("/").read(`${top.slice(1)}/b/c.tf`)).toBe("a");
});

test("a git tree shows its revision and not the work tree", () => {
  const top = scratchRepository({ "a.tf": "first" });
  commit(top, { "a.tf": "second" });
  write(top, { "a.tf": "third" });
  expect(gitTree(top, "HEAD~").read("a.tf")).toBe("first");
});

test("a blob that git lacks is an error for that file alone", () => {
  const top = scratchRepository({ "a.tf": "a", "b.tf": "b" });
  const id = run(top, "rev-parse", "HEAD:a.tf");
  write(top, { [`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`]: null });
  const tree = gitTree(top, "HEAD");
  expect(tree.read("b.tf")).toBe("b");
  expect(() => tree.read("a.tf")).toThrow("git lacks the content of a.tf");
});
