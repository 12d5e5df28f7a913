import { setFlagsFromString } from "node:v8";

const FLAGS = [
  // Compile to cheap machine code early.
  "--baseline-batch-compilation-threshold=256",
  // Optimise a little later, and in pieces small enough to be ready before the run ends.
  "--interrupt-budget=200000",
  "--max-inlined-bytecode-size=60",
  "--max-inlined-bytecode-size-cumulative=150",
  // Collect garbage less often.
  "--semi-space-growth-factor=8",
];

/** Node 20's defaults suit a server, and slow a run of a second or two. Later versions lack some of these flags. */
export function tuneForShortRuns(): void {
  if (!process.versions.v8.startsWith("11.")) return;
  // A changed flag voids the bytecode that Node ships for its own modules, so the largest that we need loads first.
  process.getBuiltinModule("node:child_process");
  setFlagsFromString(FLAGS.join(" "));
}
