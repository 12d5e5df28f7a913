import * as core from "@actions/core";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { plainText } from "../base/prose";
import { UsageError } from "../base/usage-error";
import { reportJson } from "../output/json";
import { reportMarkdown, type MarkdownOptions } from "../output/markdown/report";
import { reportSarif } from "../output/sarif";
import { visibleLines } from "../output/visible";
import { plainFinding } from "../output/wording";
import type { Finding, Severity } from "../report/finding";
import type { Report } from "../report/report";
import type { ConfigError } from "../settings/config";
import { messageOf } from "./failures";

/** The runner drops a summary of more than 1 MiB. */
const SUMMARY_BYTES = 1_000_000;

export function setOutputs(report: Report): void {
  const count = (wanted: Severity): number => report.findings.filter(({ severity }) => severity === wanted).length;
  const file = join(mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "tfloop-")), "report.json");
  writeFileSync(file, reportJson(report));
  core.setOutput("errors", count("error"));
  core.setOutput("warnings", count("warning"));
  core.setOutput("report-file", file);
}

export async function writeJobSummary(report: Report, options: MarkdownOptions): Promise<void> {
  await core.summary.addRaw(reportMarkdown(report, { ...options, maxBytes: SUMMARY_BYTES })).write();
}

/** Annotations show in the diff, so notices get none. */
export function annotate(finding: Finding): void {
  const { severity, rule, place } = finding;
  if (severity === "notice") return;
  core[severity](visibleLines(plainFinding(finding)), {
    title: `tfloop: ${rule}`,
    // @actions/core escapes line breaks, and leaves the older form of a command alone.
    file: place.path.replaceAll("##[", "##\\["),
    startLine: place.line,
    endLine: place.endLine,
    ...(place.line === place.endLine && { startColumn: place.column, endColumn: place.endColumn }),
  });
}

export function annotateConfig({ file, problems }: ConfigError): void {
  for (const { line, cause } of problems) {
    core.error(visibleLines(plainText(cause)), { title: "tfloop: configuration", file, startLine: line });
  }
}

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
