import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { test } from "vitest";
import { UNIT, UNITS } from "../support/terragrunt";

const run = promisify(execFile);

test.concurrent.for(UNITS)("$name", async ({ files, stack, unit = UNIT, seen }, { expect, onTestFinished }) => {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "tfloop-terragrunt-")));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), text);
  }
  await run("git", ["init", "--quiet"], { cwd: top });
  if (stack) await run("terragrunt", ["stack", "generate"], { cwd: join(top, stack) });
  const plan = ["run", "--non-interactive", "--tf-forward-stdout", "--", "plan", "-json"];
  const { stdout } = await run("terragrunt", plan, { cwd: join(top, unit) });

  const changes = stdout.split("\n").filter((line) => line.includes('"type":"planned_change"'));
  expect(changes.map((line) => JSON.parse(JSON.parse(line).change.resource.resource_key))).toEqual([seen]);
});
