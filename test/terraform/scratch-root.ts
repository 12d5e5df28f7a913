import { execFile } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import type { Files } from "../support/rule";

interface Plan {
  readonly resource_changes?: readonly { address: string; change: { actions: string[] } }[];
  readonly output_changes?: Readonly<Record<string, { actions: string[] }>>;
}

/** A root module for real Terraform, in a directory that lasts as long as the test. */
export async function scratchRoot(program = "terraform") {
  const directory = await mkdtemp(join(tmpdir(), "tfloop-root-"));
  onTestFinished(() => rm(directory, { recursive: true }));
  const terraform = async (...args: string[]) => (await promisify(execFile)(program, args, { cwd: directory })).stdout;

  return {
    terraform,
    async write(files: Files) {
      for (const [path, text] of Object.entries(files)) {
        await mkdir(dirname(join(directory, path)), { recursive: true });
        await writeFile(join(directory, path), text);
      }
      await terraform("get");
    },
    apply: (...flags: string[]) => terraform("apply", "-auto-approve", "-input=false", ...flags),
    /** What a plan would do, as in `delete,create terraform_data.a`. */
    async plannedActions(...flags: string[]) {
      await terraform("plan", "-input=false", "-out=plan", ...flags);
      const plan = JSON.parse(await terraform("show", "-json", "plan")) as Plan;
      return [
        ...(plan.resource_changes ?? []).map(({ address, change }) => `${change.actions.join()} ${address}`),
        ...Object.entries(plan.output_changes ?? {}).map(([name, { actions }]) => `${actions.join()} output.${name}`),
      ].filter((action) => !action.startsWith("no-op "));
    },
  };
}
