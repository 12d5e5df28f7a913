import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const project = join(import.meta.dirname, "..");

/** Node 20 cannot run TypeScript. The bundle lies under node_modules so that it finds the packages. */
export async function withHarness(entry, use, format = "cjs") {
  const cache = join(project, "node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const directory = mkdtempSync(join(cache, "harness-"));
  try {
    const outfile = join(directory, format === "cjs" ? "harness.cjs" : "harness.mjs");
    const entryPoints = [join(project, entry)];
    const define = { "import.meta.dirname": "__dirname" };
    await build({ entryPoints, outfile, define, bundle: true, packages: "external", format, platform: "node" });
    cpSync(join(project, "package.json"), join(directory, "package.json"));
    cpSync(join(project, "src/providers/tables"), join(directory, "tables"), { recursive: true });
    await use(await import(pathToFileURL(outfile)));
  } finally {
    rmSync(directory, { recursive: true });
  }
}

export function wholeNumber(values, name) {
  if (!/^\d+$/.test(values[name])) throw new Error(`--${name} takes a whole number`);
  return Number(values[name]);
}
