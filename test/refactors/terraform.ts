// Real plans for many roots at once. Each is a module of one root, since starting Terraform is most of the cost.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Files } from "../support/rule";

export interface Planned {
  readonly address: string;
  readonly from?: string;
  readonly actions: readonly string[];
  readonly isImported: boolean;
}

/** A root's plan, or Terraform's reason to refuse one. */
export type Plan = readonly Planned[] | string;

const IMPORT = /^import \{[^]*?^\}/gm;

/** Applies the bases, and lets `use` plan any heads against them. */
export async function withApplied<T>(
  bases: readonly Files[],
  use: (plan: (heads: readonly Files[]) => Plan[]) => Promise<T>,
) {
  const directory = mkdtempSync(join(tmpdir(), "tfloop-refactors-"));
  const terraform = (...args: string[]) =>
    spawnSync(process.env.TERRAFORM ?? "terraform", args, { cwd: directory, encoding: "utf8", maxBuffer: Infinity });

  function write(roots: readonly Files[]) {
    const own = roots.map((files, n) => {
      rmSync(join(directory, `c${n}`), { recursive: true, force: true });
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(directory, `c${n}`, path)), { recursive: true });
        writeFileSync(join(directory, `c${n}`, path), text.replace(IMPORT, ""));
      }
      // Only a root may import.
      const imports = (files["main.tf"].match(IMPORT) ?? []).map((block) => block.replace("to = ", `$&module.c${n}.`));
      return [`module "c${n}" {\n  source = "./c${n}"\n  prefix = "p"\n}`, ...imports].join("\n");
    });
    own.forEach((text, n) => writeFileSync(join(directory, `c${n}.tf`), `${text}\n`));
    terraform("get", "-no-color");
  }

  function plan(heads: readonly Files[], refused = new Map<number, string>()): Plan[] {
    write(heads.map((files, n) => (refused.has(n) ? bases[n] : files)));
    const { status, stdout, stderr } = terraform("plan", "-no-color", "-input=false", "-refresh=false", "-out=plan");
    if (status !== 0) {
      const size = refused.size;
      for (const error of stderr.split(/^(?=Error: )/m)) {
        const n = /\bc(\d+)[./]/.exec(error)?.[1];
        if (n) refused.set(Number(n), error);
      }
      if (refused.size === size) throw new Error(`Terraform failed, and named no case:\n${stdout}${stderr}`);
      return plan(heads, refused);
    }
    const changes = JSON.parse(terraform("show", "-json", "plan").stdout).resource_changes ?? [];
    return heads.map((_, n) => {
      const prefix = `module.c${n}.`;
      const own = changes.filter(({ address }) => address.startsWith(prefix));
      return (
        refused.get(n) ??
        own.map(({ address, previous_address: from, change }) => ({
          address: address.slice(prefix.length),
          from: from?.slice(prefix.length),
          actions: change.actions,
          isImported: change.importing !== undefined,
        }))
      );
    });
  }

  try {
    write(bases);
    const { status, stderr, error } = terraform("apply", "-auto-approve", "-no-color", "-input=false");
    if (status !== 0) throw new Error(`Terraform did not apply the bases: ${error?.message ?? stderr}`);
    return await use(plan);
  } finally {
    rmSync(directory, { recursive: true });
  }
}
