import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, renameSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";

const BUILD_SCRIPT = join(import.meta.dirname, "../../scripts/build.js");

/** A file of a fresh build. The first test that asks builds it, so a run of unit tests builds nothing. */
export function builtPath(file: string): string {
  const dist = join(inject("buildDirectory"), "dist");
  if (!existsSync(dist)) buildInto(dist);
  return join(dist, file);
}

/** Test files run side by side, so a build gets its name only when it is whole, and the first one stays. */
function buildInto(dist: string): void {
  const diagnostic = mkdtempSync(`${dist}-`);
  execFileSync(process.execPath, [BUILD_SCRIPT, diagnostic]);
  try {
    renameSync(diagnostic, dist);
  } catch (error) {
    if (!existsSync(dist)) throw error;
  }
}
