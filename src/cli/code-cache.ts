import { readFileSync, writeFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

const CHECKSUM_BYTES = 4;

/**
 * Loads our bundles with the bytecode of an earlier run, since compiling them takes longer than checking a module.
 * Each cache lies beside its bundle, where only those who could change the code itself can write.
 */
export class CodeCache {
  private readonly unsaved = new Map<string, () => Buffer>();

  /** Gives the bundle's exports. The libraries that it requires by an alias are loaded in the same way. */
  load(path: string): unknown {
    const module = { exports: {} };
    const nodeRequire = createRequire(path);
    const require = (name: string): unknown =>
      name.startsWith("#") ? this.load(nodeRequire.resolve(name)) : nodeRequire(name);
    const run = this.compile(path).runInThisContext() as (...commonJsGlobals: unknown[]) => void;
    run(module.exports, Object.assign(require, { resolve: nodeRequire.resolve }), module, path, dirname(path));
    return module.exports;
  }

  /** Keeps the bytecode of the functions that have run, for each bundle that had none. */
  save(): void {
    for (const [path, contents] of this.unsaved) {
      ifPossible(() => {
        // In a read-only installation this fails, before the costly step.
        writeFileSync(path, "");
        writeFileSync(path, contents());
      });
    }
  }

  private compile(path: string): Script {
    const source = readFileSync(path);
    // V8 would run the bytecode of any source of the same length, and crash on a damaged one.
    const identity = crc32(source, crc32(process.execPath + process.version));
    const checksumOf = (bytecode: Buffer): Buffer => Buffer.from(Uint32Array.of(crc32(bytecode, identity)).buffer);

    const cachePath = `${path}.cache`;
    const stored = ifPossible(() => readFileSync(cachePath)) ?? Buffer.of();
    const [checksum, bytecode] = [stored.subarray(0, CHECKSUM_BYTES), stored.subarray(CHECKSUM_BYTES)];
    const cachedData = checksum.equals(checksumOf(bytecode)) ? bytecode : undefined;
    const script = new Script(Module.wrap(source.toString()), { filename: path, cachedData });

    if (!cachedData || script.cachedDataRejected) {
      this.unsaved.set(cachePath, () => {
        const fresh = script.createCachedData();
        return Buffer.concat([checksumOf(fresh), fresh]);
      });
    }
    return script;
  }
}

/** Without a cache the run is only slower. */
function ifPossible<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
