/** Optimising the WebAssembly of HashiCorp's parser takes a second, which a few files never earn back. */
export const WASM_FLAGS = ["--no-wasm-dynamic-tiering", "--no-wasm-tier-up"];
