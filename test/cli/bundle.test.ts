import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builtPath } from "../support/built";
import { CLEAN, ENV, FAULTY, loopOver } from "./run";
import { scratch } from "./scratch";

/** Runs a copy of the build under a package.json that would make it an ES module. */
function runCopy(cwd: string, ...args: string[]) {
  const copy = join(scratch({ "package.json": '{ "type": "module" }' }), "a dist #1");
  cpSync(builtPath("."), copy, { recursive: true });
  return spawnSync(process.execPath, [join(copy, "cli.js"), ...args], { cwd, env: ENV, encoding: "utf8" });
}

test("a copy words a syntax error through hcl2json", () => {
  const { status, stdout } = runCopy(scratch({ "main.tf": "locals {\n  a =\n}\n" }), "check");
  expect(stdout).toContain("Invalid expression");
  expect(status).toBe(1);
});

test("a copy verifies and applies a fix", () => {
  const directory = scratch({ "main.tf": FAULTY });
  expect(runCopy(directory, "check", "--fix", "--unsafe-fixes").status).toBe(0);
  expect(readFileSync(join(directory, "main.tf"), "utf8")).toBe(CLEAN);
});

test("a copy finds the provider tables", () => {
  const main = `resource "aws_vpc" "main" {}\n\n${loopOver("toset([aws_vpc.main.arn])")}`;
  expect(runCopy(scratch({ "main.tf": main }), "check").stdout).toContain("error[unknown-keys]");
});

test("two builds are the same, and hold no path of the machine", () => {
  const project = join(import.meta.dirname, "../..");
  const again = scratch();
  execFileSync(process.execPath, [join(project, "scripts/build.js"), again], { cwd: again });
  expect(readdirSync(again)).toEqual(readdirSync(builtPath(".")).filter((name) => !name.endsWith(".cache")));
  for (const name of readdirSync(again).filter((file) => /\.(js|txt)$/.test(file))) {
    const content = readFileSync(join(again, name), "utf8");
    expect(content === readFileSync(builtPath(name), "utf8"), name).toBe(true);
    expect(content.includes(join(project, "node_modules")), name).toBe(false);
  }
});

test("the licences cover the packages, hcl2json and the provider tables", () => {
  const licenses = readFileSync(builtPath("licenses.txt"), "utf8");
  for (const credit of [
    "commander ",
    "@actions/core ",
    "@cdktf/hcl2json",
    "terraform-provider-aws",
    "Mozilla Public License Version 2.0",
  ]) {
    expect(licenses).toContain(credit);
  }
});
