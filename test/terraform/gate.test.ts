import { execFile } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { GATE_CHANGES, headOf } from "../analysis/change/gate-changes";

const changes = Object.entries(GATE_CHANGES).filter(([, { terraform }]) => terraform);

test.each(changes)("Terraform agrees with the verdict when %s", async (_, change) => {
  const { error, root = ".", flags = [], target, isNew } = change.terraform;
  const directory = await mkdtemp(join(tmpdir(), "tfloop-gate-"));
  onTestFinished(() => rm(directory, { recursive: true }));
  const terraform = (...args: string[]) =>
    promisify(execFile)("terraform", [...args, "-no-color"], { cwd: join(directory, root) });
  const apply = (...args: string[]) => terraform("apply", "-auto-approve", "-input=false", ...flags, ...args);
  const checkOut = async (files) => {
    for (const path of Object.keys(change.base)) await rm(join(directory, path), { force: true });
    for (const [path, text] of Object.entries<string>(files)) {
      await mkdir(dirname(join(directory, path)), { recursive: true });
      await writeFile(join(directory, path), text);
    }
  };

  if (!isNew) {
    await checkOut(change.base);
    if (target) await apply(`-target=${target}`);
    await apply();
  }
  await checkOut(headOf(change));
  const plan = async () => {
    await terraform("get");
    if (isNew && target) await apply(`-target=${target}`);
    await terraform("plan", "-input=false", ...flags);
    return "The head plans.";
  };
  expect(await plan().catch(({ stderr }) => stderr.replace(/\s+/g, " "))).toContain(error ?? "The head plans.");
  expect(change.verdict.some((finding) => finding.startsWith("error"))).toBe(error !== undefined);
});
