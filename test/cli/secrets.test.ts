import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commitAll, loopOver, tfloop } from "./run";
import { scratch } from "./scratch";

const CODE = { "main.tf": `variable "names" {}\n${loopOver("var.names")}` };
const VALUES = 'names = ["hunter2"]\n';

function shows(directory, ...args) {
  const { status, stdout } = tfloop(directory, ["check", ...args]);
  expect(status).toBe(1);
  return stdout.includes("hunter2");
}

test("a var file is secret only while a repository holds it untracked", () => {
  const directory = scratch(CODE);
  commitAll(directory);
  writeFileSync(join(directory, "terraform.tfvars"), VALUES);
  expect(shows(directory)).toBe(false);
  commitAll(directory);
  expect(shows(directory)).toBe(true);
  rmSync(join(directory, ".git"), { recursive: true });
  expect(shows(directory)).toBe(true);
});

test.skipIf(process.platform === "win32")("a tracked link does not make an ignored file public", () => {
  const directory = scratch({ ...CODE, ".gitignore": "private\n", "private/values": VALUES });
  symlinkSync("private/values", join(directory, "terraform.tfvars"));
  commitAll(directory);
  expect(shows(directory)).toBe(false);
});

test("an untracked var file of another repository is secret", () => {
  const other = scratch({ ".gitignore": "*.tfvars\n", "prod.tfvars": VALUES });
  commitAll(other);
  expect(shows(scratch(CODE), "--var-file", join(other, "prod.tfvars"))).toBe(false);
});
