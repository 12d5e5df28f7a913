import { setFlagsFromString } from "node:v8";
import { WASM_FLAGS } from "../hcl/parser/wasm-flags";

/**
 * Node 20's defaults suit a server: without these, checking a repository of one module takes 30 to 60% more CPU time.
 * Later versions lack some of the flags.
 */
const NODE_20_FLAGS = [
  // Compile to cheap machine code early.
  "--baseline-batch-compilation-threshold=256",
  // Optimise a little later, and in pieces small enough to be ready before the run ends.
  "--interrupt-budget=200000",
  "--max-inlined-bytecode-size=60",
  "--max-inlined-bytecode-size-cumulative=150",
  // Collect garbage less often.
  "--semi-space-growth-factor=8",
  // The same code builds values that last and values that do not, so guessing which only undoes optimised code.
  "--no-allocation-site-pretenuring",
];

/** With memory to spare, V8 lets the heap reach four times what is in use before it collects. */
const HEAP_FLAGS = ["--heap-growing-percent=60"];

/** Sets every flag before our code is compiled, since cached bytecode holds only under the flags that it was saved with. */
export function tuneForShortRuns(): void {
  // That goes for Node's own modules too, so the large ones that most runs need load first.
  process.getBuiltinModule("node:child_process");
  process.getBuiltinModule("node:crypto");
  setFlagsFromString(
    [...WASM_FLAGS, ...HEAP_FLAGS, ...(process.versions.v8.startsWith("11.") ? NODE_20_FLAGS : [])].join(" "),
  );
}
