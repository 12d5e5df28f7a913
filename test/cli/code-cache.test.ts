import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builtPath } from "../support/built";
import { CLEAN, ENV } from "./run";
import { scratch } from "./scratch";

const PASSED = { status: 0, stdout: expect.stringContaining("No findings in 1 module"), stderr: "" };

/** A copy of the build that has never run. */
function installation(text = CLEAN) {
  const dist = scratch();
  cpSync(builtPath("."), dist, { recursive: true, filter: (path) => !path.endsWith(".cache") });
  const cwd = scratch({ "main.tf": text });
  return {
    bundle: join(dist, "cli-main.js"),
    cache: join(dist, "cli-main.js.cache"),
    run: (args = ["check"]) =>
      spawnSync(process.execPath, [join(dist, "cli.js"), ...args], { cwd, env: ENV, encoding: "utf8" }),
  };
}

test("the first check writes the cache, and the next takes it as it is", () => {
  const { cache, run } = installation();
  run(["--version"]);
  run(["check", "--help"]);
  run(["check", "missing"]);
  expect(existsSync(cache)).toBe(false);

  expect(run()).toMatchObject(PASSED);
  const { mtimeMs } = statSync(cache);
  expect(run()).toMatchObject(PASSED);
  expect(statSync(cache).mtimeMs).toBe(mtimeMs);
});

test("so does the next after a check that loaded HashiCorp's parser", () => {
  const { cache, run } = installation("resource {{");
  expect(run().stdout).toContain("error[syntax]");
  const { mtimeMs } = statSync(cache);
  run();
  expect(statSync(cache).mtimeMs).toBe(mtimeMs);
});

test.each([
  ["empty", () => Buffer.alloc(0)],
  ["cut short", (whole: Buffer) => whole.subarray(0, whole.length >> 1)],
  ["overwritten in the middle", (whole: Buffer) => Buffer.from(whole).fill(0xff, 1000, 50_000)],
])("a cache that is %s is replaced", (_, damage) => {
  const { cache, run } = installation();
  run();
  const damaged = damage(readFileSync(cache));
  writeFileSync(cache, damaged);

  expect(run()).toMatchObject(PASSED);
  expect(readFileSync(cache).equals(damaged)).toBe(false);
});

test("an upgrade of the same length runs its own code", () => {
  const { bundle, run } = installation();
  run();
  writeFileSync(bundle, readFileSync(bundle, "utf8").replaceAll("Decided", "Settled"));
  expect(run().stdout).toContain("Settled 1 of 1");
});

test("a check passes where no cache can be kept", () => {
  const { cache, run } = installation();
  mkdirSync(cache);
  expect(run()).toMatchObject(PASSED);
});
