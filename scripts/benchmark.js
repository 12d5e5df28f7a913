// Measures the build. Usage: benchmark.js FOLDER [--runs N] [--only NAME] [--against DIST]
// FOLDER holds git checkouts, named as their repositories are. TFLint is $TFLINT, or else `tflint` on PATH.
// DIST is the dist/ of another build, whose action is timed beside this one.
import { parseArgs } from "node:util";
import { moduleCache, review } from "./benchmark/action.js";
import { growth } from "./benchmark/growth.js";
import { againstPeer, oneFileChange, oneModule } from "./benchmark/repositories.js";

const MEASUREMENTS = {
  peer: againstPeer,
  change: oneFileChange,
  start: oneModule,
  growth,
  action: review,
  modules: moduleCache,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "5" }, only: { type: "string" }, against: { type: "string" } },
});
const [folder] = positionals;
const runs = Number(values.runs);
if (folder === undefined || !(runs >= 1) || (values.only && !Object.hasOwn(MEASUREMENTS, values.only))) {
  console.error(
    `Usage: benchmark.js FOLDER [--runs N] [--only ${Object.keys(MEASUREMENTS).join("|")}] [--against DIST]`,
  );
  process.exit(2);
}

for (const [name, measure] of Object.entries(MEASUREMENTS)) {
  if (name === (values.only ?? name)) console.table(await measure({ folder, runs, against: values.against }));
}
