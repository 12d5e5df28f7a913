import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { version } from "../../package.json";
import { builtPath } from "../support/built";
import { CLEAN, commitAll, ENV, FAULTY, loopOver, tfloop } from "./run";
import { scratch } from "./scratch";

describe("exits with 2 and a message", () => {
  test.each([
    [[], "Usage: tfloop"],
    [["chek"], "Did you mean check?"],
    [["check", "--fail-on", "fatal"], "error, warning, never"],
    [["check", "--unsafe-fixes"], "together with --fix"],
    [["check", "nowhere"], "nowhere does not exist"],
    [["check", ".", ".."], ".. is outside"],
    [["check", "--var-file", "none.tfvars"], "none.tfvars does not exist"],
    [["check", "--var-file", "."], "not a regular file"],
    [["check", "--base", "no-such-ref"], "no-such-ref"],
    [["explain", "nowhere"], "nowhere does not exist"],
    [["explain", ".", "terraform_data.absent"], "terraform_data.absent"],
  ])("for %j", (args, message) => {
    const directory = scratch({ "main.tf": CLEAN });
    commitAll(directory);
    const { status, stdout, stderr } = tfloop(directory, args);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  });

  test("for --base outside a repository", () => {
    const result = tfloop(scratch({ "main.tf": CLEAN }), ["check", "--base", "main"]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("needs a git repository") });
  });

  test.each(["x\n::error::y", "--x\n::error::y"])("that cannot be made a workflow command by %j", (argument) => {
    expect(tfloop(scratch(), ["check", argument]).stderr).toContain("\n\\::error::y");
  });
});

test("--help and --version succeed", () => {
  expect(tfloop(scratch(), ["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(tfloop(scratch(), ["check", "--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("--fix") });
});

test.each([
  [{}, false],
  [{ FORCE_COLOR: "1" }, true],
  [{ FORCE_COLOR: "0" }, false],
  [{ NO_COLOR: "1" }, false],
])("colour in a pipe with %j: %s", (env, coloured) => {
  expect(tfloop(scratch({ "main.tf": FAULTY }), ["check"], env).stdout.includes("\u001b[31m")).toBe(coloured);
});

test("a closed pipe is quiet, and keeps the verdict", async () => {
  const child = spawn(process.execPath, [builtPath("cli.js"), "check"], {
    cwd: scratch({ "main.tf": FAULTY }),
    env: ENV,
  });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect({ stderr, status }).toEqual({ stderr: "", status: 1 });
});

test("a timer that a library left does not hold up the exit", () => {
  const cwd = scratch({ "main.tf": FAULTY, "timer.cjs": 'setTimeout(() => console.error("waited"), 30_000);' });
  expect(tfloop(cwd, ["check"], { NODE_OPTIONS: "--require ./timer.cjs" })).toMatchObject({ status: 1, stderr: "" });
});

test("output larger than a pipe's buffer arrives whole", () => {
  const keys = Array.from({ length: 2000 }, (_, n) => `${"k".repeat(100)}${n}`);
  const directory = scratch({ "app/main.tf": loopOver(`toset(${JSON.stringify(keys)})`) });
  expect(JSON.parse(tfloop(join(directory, "app"), ["explain", "--format", "json"]).stdout).instances).toHaveLength(
    2000,
  );
});
