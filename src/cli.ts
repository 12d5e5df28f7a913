#!/usr/bin/env node
import { join } from "node:path";
import { CodeCache } from "./cli/code-cache";
import { tuneForShortRuns } from "./cli/tuning";

tuneForShortRuns();

const cache = new CodeCache();
const { main } = cache.load(join(import.meta.dirname, "cli-main.js")) as typeof import("./cli/main");

void main(process.argv).then((exitCode) => {
  // A cache holds the functions that have run, and --help runs few.
  if (process.argv[2] === "check") cache.save();
  // By then a pipe has taken all of the output. Ending here skips freeing the heap.
  process.once("beforeExit", () => process.exit(exitCode));
});
