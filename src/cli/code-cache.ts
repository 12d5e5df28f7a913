import { readFileSync, writeFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

const CHECKSUM_BYTES = 4;

interface Bundle {
  readonly exports: unknown;
  /** Keeps the bytecode of the functions that have run, unless the cache is current. */
  saveCache(): void;
}

/**
 * Loads a CommonJS bundle with the bytecode of an earlier run, since compiling it takes longer than checking a module.
 * The cache lies beside the bundle, where only those who could change the code itself can write.
 */
export function loadBundle(path: string): Bundle {
  const source = readFileSync(path);
  const cachePath = `${path}.cache`;
  // V8 would run the bytecode of any source of the same length, and crash on a damaged one.
  const identity = crc32(source, crc32(process.execPath + process.version));
  const checksumOf = (bytecode: Buffer): Buffer => Buffer.from(Uint32Array.of(crc32(bytecode, identity)).buffer);

  const stored = ifPossible(() => readFileSync(cachePath));
  const bytecode = stored?.subarray(CHECKSUM_BYTES);
  const isIntact = bytecode && stored?.subarray(0, CHECKSUM_BYTES).equals(checksumOf(bytecode));
  const script = new Script(Module.wrap(source.toString()), {
    filename: path,
    cachedData: isIntact ? bytecode : undefined,
  });

  const module = { exports: {} };
  const wrapper = script.runInThisContext() as (...commonJsGlobals: unknown[]) => void;
  wrapper(module.exports, createRequire(path), module, path, dirname(path));

  return {
    exports: module.exports,
    saveCache() {
      if (script.cachedDataRejected === false) return;
      ifPossible(() => {
        // Opening it first spares a read-only installation the work.
        writeFileSync(cachePath, "");
        const fresh = script.createCachedData();
        writeFileSync(cachePath, Buffer.concat([checksumOf(fresh), fresh]));
      });
    },
  };
}

/** Without a cache the run is only slower. */
function ifPossible<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
