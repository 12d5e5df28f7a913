// Compares tfloop with real Terraform on generated roots. It uses $TERRAFORM, or else `terraform` on PATH, and needs no
// provider. Each disagreement is shrunk and printed. With --keep it is also added to test/differential/regressions.jsonl.
//
//   npm run differential -- [--seed N] [--expressions N] [--modules N] [--failures N] [--misses] [--no-shrink] [--keep]
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { wholeNumber, withHarness } from "./harness.js";

const project = join(import.meta.dirname, "..");

function print(title, { files, hidden, terraform }) {
  console.log(`\n=== ${title}; hidden: ${JSON.stringify(hidden ?? {})}; Terraform: ${JSON.stringify(terraform)}`);
  for (const [path, text] of Object.entries(files)) if (text.trim()) console.log(`# ${path}\n${text.trim()}`);
}

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    expressions: { type: "string", default: "500" },
    modules: { type: "string", default: "100" },
    failures: { type: "string", default: "100" },
    misses: { type: "boolean" },
    "no-shrink": { type: "boolean" },
    keep: { type: "boolean" },
  },
});

await withHarness("test/differential/compare.ts", async ({ compare }) => {
  for (const kind of ["expressions", "modules", "failures"].filter((name) => wholeNumber(values, name) > 0)) {
    const { tally, disagreements, misses } = await compare(
      kind,
      wholeNumber(values, "seed"),
      wholeNumber(values, kind),
      {
        shrinks: !values["no-shrink"],
        listsMisses: values.misses,
      },
    );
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
