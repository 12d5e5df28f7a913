// Compares tfloop with real Terraform on generated roots. It uses $TERRAFORM, or else `terraform` on PATH, and needs no
// provider. Each disagreement is shrunk and printed. With --keep it is also added to test/differential/regressions.jsonl.
//
//   npm run differential -- [--seed N] [--expressions N] [--modules N] [--misses] [--no-shrink] [--keep]
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const project = join(import.meta.dirname, "..");

/** Node 20 cannot run TypeScript. The bundle lies under node_modules so that it finds the packages. */
async function withHarness(use) {
  const cache = join(project, "node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const directory = mkdtempSync(join(cache, "differential-"));
  try {
    const outfile = join(directory, "harness.cjs");
    const entryPoints = [join(project, "test/differential/compare.ts")];
    const define = { "import.meta.dirname": "__dirname" };
    await build({ entryPoints, outfile, define, bundle: true, packages: "external", format: "cjs", platform: "node" });
    cpSync(join(project, "package.json"), join(directory, "package.json"));
    cpSync(join(project, "src/providers/tables"), join(directory, "tables"), { recursive: true });
    await use(await import(pathToFileURL(outfile)));
  } finally {
    rmSync(directory, { recursive: true });
  }
}

function wholeNumber(name) {
  if (!/^\d+$/.test(values[name])) throw new Error(`--${name} takes a whole number`);
  return Number(values[name]);
}

function print(title, { files, hidden, terraform }) {
  console.log(`\n=== ${title}; hidden: ${JSON.stringify(hidden ?? {})}; Terraform: ${JSON.stringify(terraform)}`);
  for (const [path, text] of Object.entries(files)) if (text.trim()) console.log(`# ${path}\n${text.trim()}`);
}

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    expressions: { type: "string", default: "500" },
    modules: { type: "string", default: "100" },
    misses: { type: "boolean" },
    "no-shrink": { type: "boolean" },
    keep: { type: "boolean" },
  },
});

await withHarness(async ({ compare }) => {
  for (const kind of ["expressions", "modules"].filter((name) => wholeNumber(name) > 0)) {
    const { tally, disagreements, misses } = await compare(kind, wholeNumber("seed"), wholeNumber(kind), {
      shrinks: !values["no-shrink"],
      listsMisses: values.misses,
    });
    if (values.misses) misses.forEach((miss) => print("missed", miss));
    for (const { claim, ...regression } of disagreements) {
      print(claim, regression);
      if (values.keep)
        appendFileSync(join(project, "test/differential/regressions.jsonl"), `${JSON.stringify(regression)}\n`);
      process.exitCode = 1;
    }
    console.log(`\n${values[kind]} ${kind}, seed ${values.seed}`);
    console.table(tally);
  }
});
