#!/usr/bin/env node
"use strict";

// src/cli.ts
var import_node_path2 = require("node:path");

// src/cli/code-cache.ts
var import_node_fs = require("node:fs");
var import_node_module = require("node:module");
var import_node_path = require("node:path");
var import_node_vm = require("node:vm");
var import_node_zlib = require("node:zlib");
var CHECKSUM_BYTES = 4;
function loadBundle(path) {
  const source = (0, import_node_fs.readFileSync)(path);
  const cachePath = `${path}.cache`;
  const identity = (0, import_node_zlib.crc32)(source, (0, import_node_zlib.crc32)(process.execPath + process.version));
  const checksumOf = (bytecode2) => Buffer.from(Uint32Array.of((0, import_node_zlib.crc32)(bytecode2, identity)).buffer);
  const stored = ifPossible(() => (0, import_node_fs.readFileSync)(cachePath));
  const bytecode = stored?.subarray(CHECKSUM_BYTES);
  const isIntact = bytecode && stored?.subarray(0, CHECKSUM_BYTES).equals(checksumOf(bytecode));
  const script = new import_node_vm.Script(import_node_module.Module.wrap(source.toString()), {
    filename: path,
    cachedData: isIntact ? bytecode : void 0
  });
  const module2 = { exports: {} };
  const wrapper = script.runInThisContext();
  wrapper(module2.exports, (0, import_node_module.createRequire)(path), module2, path, (0, import_node_path.dirname)(path));
  return {
    exports: module2.exports,
    saveCache() {
      if (script.cachedDataRejected === false) return;
      ifPossible(() => {
        (0, import_node_fs.writeFileSync)(cachePath, "");
        const fresh = script.createCachedData();
        (0, import_node_fs.writeFileSync)(cachePath, Buffer.concat([checksumOf(fresh), fresh]));
      });
    }
  };
}
function ifPossible(step) {
  try {
    return step();
  } catch {
    return void 0;
  }
}

// src/cli/tuning.ts
var import_node_v8 = require("node:v8");
var FLAGS = "--baseline-batch-compilation-threshold=256 --interrupt-budget=700000 --semi-space-growth-factor=8";
function tuneForShortRuns() {
  if (!process.versions.v8.startsWith("11.")) return;
  process.getBuiltinModule("node:child_process");
  (0, import_node_v8.setFlagsFromString)(FLAGS);
}

// src/cli.ts
tuneForShortRuns();
var bundle = loadBundle((0, import_node_path2.join)(__dirname, "cli-main.js"));
var { main } = bundle.exports;
void main(process.argv).then((exitCode) => {
  process.exitCode = exitCode;
  if (process.argv[2] === "check") bundle.saveCache();
});
