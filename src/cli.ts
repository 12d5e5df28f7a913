#!/usr/bin/env node
import { join } from "node:path";
import { loadBundle } from "./cli/code-cache";
import { tuneForShortRuns } from "./cli/tuning";

tuneForShortRuns();

const bundle = loadBundle(join(import.meta.dirname, "cli-main.js"));
const { main } = bundle.exports as typeof import("./cli/main");

void main(process.argv).then((exitCode) => {
  // Setting the code, where exit() would not wait, lets a pipe take all of the output.
  process.exitCode = exitCode;
  // The cache holds the functions that have run, and --help runs few.
  if (process.argv[2] === "check") bundle.saveCache();
});
