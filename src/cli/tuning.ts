import { setFlagsFromString } from "node:v8";

/** Compile to cheap machine code early, optimise late, and collect garbage less often. */
const FLAGS = "--baseline-batch-compilation-threshold=256 --interrupt-budget=700000 --semi-space-growth-factor=8";

/** Node 20's defaults suit a server, and slow a run of a second or two. Later versions lack some of these flags. */
export function tuneForShortRuns(): void {
  if (!process.versions.v8.startsWith("11.")) return;
  // A changed flag voids the bytecode that Node ships for its own modules, so the largest that we need loads first.
  process.getBuiltinModule("node:child_process");
  setFlagsFromString(FLAGS);
}
