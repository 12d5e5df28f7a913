import * as core from "@actions/core";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { plainText } from "../base/prose";
import { reportJson } from "../output/json";
import { reportMarkdown, type MarkdownOptions } from "../output/markdown/report";
import { plainFinding } from "../output/plain-finding";
import { visibleLines } from "../output/visible";
import type { Finding, Severity } from "../report/finding";
import type { Report } from "../report/report";
import type { ConfigError } from "../settings/config-problem";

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
