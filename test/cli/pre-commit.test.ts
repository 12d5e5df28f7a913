import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CLEAN, ENV, FAULTY, tfloop } from "./run";
import { scratch } from "./scratch";

test("the hook runs for a commit that only deletes files", () => {
  const hooks = parse(readFileSync(join(import.meta.dirname, "../../.pre-commit-hooks.yaml"), "utf8"));
  expect(hooks).toMatchObject([{ id: "tfloop", always_run: true, pass_filenames: false }]);
});

test.each([
  [CLEAN, 0],
  [FAULTY, 1],
])("before the first commit, everything is new to --base HEAD (%#)", (text, status) => {
  const cwd = scratch({ "main.tf": text });
  execFileSync("git", ["init", "--quiet"], { cwd, env: ENV });
  execFileSync("git", ["add", "."], { cwd, env: ENV });
  expect(tfloop(cwd, ["check", "--base", "HEAD"])).toMatchObject({ status, stderr: "" });
});

test("a Node that is too old is named, and is not taken for findings", () => {
  const cwd = scratch({ "main.tf": CLEAN, "old-node.cjs": "delete process.getBuiltinModule;" });
  expect(tfloop(cwd, ["check"], { NODE_OPTIONS: "--require ./old-node.cjs", PRE_COMMIT: "1" })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/needs Node 20\.20.*\n.*language_version/),
  });
});
