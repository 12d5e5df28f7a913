import { mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { UsageError } from "../base/usage-error";
import { reportSarif } from "../output/sarif";
import type { Report } from "../report/report";
import { messageOf } from "./failure";

/** The checkout may hold a pull request's symlinks, so none of them is followed. */
export function writeSarifFile(checkout: string, path: string, report: Report): void {
  const file = resolve(realpathSync(checkout), path);
  const directory = dirname(file);
  try {
    mkdirSync(directory, { recursive: true });
    if (!isAbsolute(path) && realpathSync(directory) !== directory) throw new Error("its directory is a symlink");
    rmSync(file, { force: true });
    writeFileSync(file, reportSarif(report));
  } catch (error) {
    throw new UsageError(`Could not write the SARIF file ${path}: ${messageOf(error)}`);
  }
}
