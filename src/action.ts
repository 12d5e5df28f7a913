import { setFlagsFromString } from "node:v8";
import { run } from "./github/run";
import { WASM_FLAGS } from "./hcl/parser/wasm-flags";

setFlagsFromString(WASM_FLAGS.join(" "));
void run();
