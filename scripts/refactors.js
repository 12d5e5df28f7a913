// Compares tfloop with real Terraform on random refactors, with state. It uses $TERRAFORM, or else `terraform` on PATH,
// and needs no provider. --show prints the files of one refactor.
//
//   npm run refactors -- [--seed N] [--first N] [--count N] [--show N]
import { parseArgs } from "node:util";
import { withHarness, wholeNumber } from "./harness.js";

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    first: { type: "string", default: "0" },
    count: { type: "string", default: "500" },
    show: { type: "string" },
  },
});
const [seed, first, count] = ["seed", "first", "count"].map((name) => wholeNumber(values, name));

await withHarness("test/refactors/compare.ts", async ({ compare, refactor }) => {
  if (values.show !== undefined) {
    const { base, head } = refactor(seed, wholeNumber(values, "show"));
    for (const [side, files] of Object.entries({ base, head }))
      for (const [path, text] of Object.entries(files)) console.log(`# ${side}/${path}\n${text}`);
    return;
  }
  const { tally, disagreements, unmoved } = await compare(seed, first, count);
  for (const line of [...unmoved, ...disagreements]) console.log(line);
  console.table(tally);
  if (disagreements.length > 0) process.exitCode = 1;
});
