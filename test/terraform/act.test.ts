import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { builtPath } from "../support/built";

const PROJECT = join(import.meta.dirname, "../..");

function executable(variable: string) {
  const path = process.env[variable];
  if (!path) throw new Error(`Set ${variable} to the path of the executable.`);
  return path;
}

const LOOPBACK_ONLY = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

/** Every address in the job is loopback, and a namespace makes sure of it. Ubuntu 24.04 lets only root make one. */
function isolated(command: string[]) {
  const [program, ...args] = LOOPBACK_ONLY;
  return spawnSync(program, [...args, "true"]).status === 0 ? [...LOOPBACK_ONLY, ...command] : command;
}

/** Runs a workflow that uses the action. */
function underAct(event: string) {
  const scratch = mkdtempSync(join(tmpdir(), "tfloop-act-"));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const action = join(scratch, "action");
  cpSync(dirname(builtPath("action.js")), join(action, "dist"), { recursive: true });
  cpSync(join(PROJECT, "action.yml"), join(action, "action.yml"));

  const job = join(scratch, "driver/job.mjs");
  const entryPoints = [join(import.meta.dirname, "act-job.ts")];
  buildSync({ entryPoints, outfile: job, bundle: true, format: "esm", platform: "node", packages: "external" });
  symlinkSync(join(PROJECT, "node_modules"), join(scratch, "driver/node_modules"));

  const command = [process.execPath, job, executable("TFLOOP_ACT"), event, action, scratch];
  symlinkSync(executable("TFLOOP_NODE24"), join(scratch, "driver/node"));
  const PATH = [join(scratch, "driver"), process.env.PATH].join(delimiter);
  const [program, ...args] = isolated(command);
  const result = JSON.parse(execFileSync(program, args, { env: { PATH }, encoding: "utf8" }));
  expect(result.violations).toEqual([]);
  expect(result.log).toMatch(/dist\/action\.js v24\./);
  return result;
}

test("action.yml reviews a pull request on Node 24", () => {
  const { exitCode, log, threads } = underAct("pull_request");
  expect(log).toContain("errors=1 warnings=0");
  expect(threads).toMatchObject([{ path: "new/main.tf", body: expect.stringContaining("```suggestion") }]);
  expect(exitCode).toBe(1);
});

test("action.yml audits on a dispatch on Node 24", () => {
  const { exitCode, log, threads } = underAct("workflow_dispatch");
  expect(log).toContain("errors=2 warnings=0");
  expect(log).toContain('"path": "old/main.tf"');
  expect(log).toContain("## tfloop: 2 errors");
  expect(threads).toEqual([]);
  expect(exitCode).toBe(1);
});
