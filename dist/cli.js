#!/usr/bin/env node
"use strict";
var __defProp = Object.defineProperty;
var __defNormalProp = (obj, key, value) => key in obj ? __defProp(obj, key, { enumerable: true, configurable: true, writable: true, value }) : obj[key] = value;
var __publicField = (obj, key, value) => __defNormalProp(obj, typeof key !== "symbol" ? key + "" : key, value);

// src/cli.ts
var import_node_path2 = require("path");

// src/cli/code-cache.ts
var import_node_fs = require("fs");
var import_node_module = require("module");
var import_node_path = require("path");
var import_node_vm = require("vm");
var import_node_zlib = require("zlib");
var CHECKSUM_BYTES = 4;
var CodeCache = class {
  constructor() {
    __publicField(this, "unsaved", /* @__PURE__ */ new Map());
  }
  /** Gives the bundle's exports. The libraries that it requires by an alias are loaded in the same way. */
  load(path) {
    const module2 = { exports: {} };
    const nodeRequire = (0, import_node_module.createRequire)(path);
    const require2 = (name) => name.startsWith("#") ? this.load(nodeRequire.resolve(name)) : nodeRequire(name);
    const run = this.compile(path).runInThisContext();
    run(module2.exports, Object.assign(require2, { resolve: nodeRequire.resolve }), module2, path, (0, import_node_path.dirname)(path));
    return module2.exports;
  }
  /** Keeps the bytecode of the functions that have run, for each bundle that had none. */
  save() {
    for (const [path, contents] of this.unsaved) {
      ifPossible(() => {
        (0, import_node_fs.writeFileSync)(path, "");
        (0, import_node_fs.writeFileSync)(path, contents());
      });
    }
  }
  compile(path) {
    var _a;
    const source = (0, import_node_fs.readFileSync)(path);
    const identity = (0, import_node_zlib.crc32)(source, (0, import_node_zlib.crc32)(process.execPath + process.version));
    const checksumOf = (bytecode2) => Buffer.from(Uint32Array.of((0, import_node_zlib.crc32)(bytecode2, identity)).buffer);
    const cachePath = `${path}.cache`;
    const stored = (_a = ifPossible(() => (0, import_node_fs.readFileSync)(cachePath))) != null ? _a : Buffer.of();
    const [checksum, bytecode] = [stored.subarray(0, CHECKSUM_BYTES), stored.subarray(CHECKSUM_BYTES)];
    const cachedData = checksum.equals(checksumOf(bytecode)) ? bytecode : void 0;
    const script = new import_node_vm.Script(import_node_module.Module.wrap(source.toString()), { filename: path, cachedData });
    if (!cachedData || script.cachedDataRejected) {
      this.unsaved.set(cachePath, () => {
        const fresh = script.createCachedData();
        return Buffer.concat([checksumOf(fresh), fresh]);
      });
    }
    return script;
  }
};
function ifPossible(step) {
  try {
    return step();
  } catch {
    return void 0;
  }
}

// src/cli/exit.ts
var EXIT = { passed: 0, findings: 1, couldNotRun: 2 };
async function exitWhenWritten(exitCode) {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((written) => stream.write("", written));
  }
  setImmediate(() => process.exit(exitCode));
}

// src/cli/tuning.ts
var import_node_v8 = require("v8");

// src/hcl/parser/wasm-flags.ts
var WASM_FLAGS = ["--no-wasm-dynamic-tiering", "--no-wasm-tier-up"];

// src/cli/tuning.ts
var NODE_20_FLAGS = [
  // Compile to cheap machine code early.
  "--baseline-batch-compilation-threshold=256",
  // Optimise a little later, and in pieces small enough to be ready before the run ends.
  "--interrupt-budget=200000",
  "--max-inlined-bytecode-size=60",
  "--max-inlined-bytecode-size-cumulative=150",
  // Collect garbage less often.
  "--semi-space-growth-factor=8",
  // The same code builds values that last and values that do not, so guessing which only undoes optimised code.
  "--no-allocation-site-pretenuring"
];
var HEAP_FLAGS = ["--heap-growing-percent=60"];
function tuneForShortRuns() {
  process.getBuiltinModule("node:child_process");
  process.getBuiltinModule("node:crypto");
  (0, import_node_v8.setFlagsFromString)(
    [...WASM_FLAGS, ...HEAP_FLAGS, ...process.versions.v8.startsWith("11.") ? NODE_20_FLAGS : []].join(" ")
  );
}

// src/cli/node-version.ts
if (!("getBuiltinModule" in process)) {
  process.stderr.write(
    `error: tfloop needs Node 20.20, or 22.3 or later, and ${process.execPath} is ${process.version}.
` + (process.env.PRE_COMMIT ? 'To have pre-commit install one, give the hook `language_version: "24.15.0"`.\n' : "")
  );
  process.exit(EXIT.couldNotRun);
}

// src/cli.ts
tuneForShortRuns();
var cache = new CodeCache();
var { main } = cache.load((0, import_node_path2.join)(__dirname, "cli-main.js"));
void main(process.argv, () => cache.save()).then(exitWhenWritten);
