// Measures the build. Usage: benchmark.js FOLDER [--runs N] [--only NAME] [--shape NAME] [--against DIST]
// FOLDER holds git checkouts, named as their repositories are. TFLint is $TFLINT, or else `tflint` on PATH.
// --shape measures the growth of one generated repository, and nothing else.
// DIST is the dist/ of another build, whose action is timed beside this one.
import { parseArgs } from "node:util";
import { moduleCache, review } from "./benchmark/action.js";
import { commands, growth } from "./benchmark/growth.js";
import { againstPeer, history, oneModule } from "./benchmark/repositories.js";
import { SHAPES } from "./benchmark/shapes.js";

const MEASUREMENTS = {
  peer: againstPeer,
  history,
  start: oneModule,
  growth,
  commands,
  action: review,
  modules: moduleCache,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "5" },
    only: { type: "string" },
    shape: { type: "string" },
    against: { type: "string" },
  },
});
const [folder] = positionals;
const runs = Number(values.runs);
const { shape, against, only = shape && "growth" } = values;
const isAmong = (choices, name) => name === undefined || Object.hasOwn(choices, name);
if (folder === undefined || !(runs >= 1) || !isAmong(MEASUREMENTS, only) || !isAmong(SHAPES, shape)) {
  console.error(`Usage: benchmark.js FOLDER [--runs N] [--only NAME] [--shape NAME] [--against DIST]
  --only   ${Object.keys(MEASUREMENTS).join(", ")}
  --shape  ${Object.keys(SHAPES).join(", ")}`);
  process.exit(2);
}

for (const [name, measure] of Object.entries(MEASUREMENTS)) {
  if (name === (only ?? name)) console.table(await measure({ folder, runs, shape, against }));
}
