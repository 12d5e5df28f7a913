import { analyze, fixAll, type Settings } from "../analysis";
import { UsageError } from "../base/usage-error";
import type { Change } from "../files/file-tree";
import { startHcl2json } from "../hcl/parser/hcl2json";
import { reportJson } from "../output/json";
import { reportMarkdown } from "../output/markdown/report";
import { relocateFinding, relocateReport } from "../output/relocate";
import { reportSarif } from "../output/sarif";
import { appliedText, reportText } from "../output/text/report";
import { visibleLines } from "../output/visible";
import { gatingFindings, type FailOn, type Report } from "../report/report";
import { EXIT, type ExitCode } from "./exit";
import { changeSince, configuredSettings, openWorkingCopy, type WorkingCopy, type FileOptions } from "./working-copy";
import { terminalOf, withProgress } from "./terminal";
import { writeFiles } from "./write-files";

export const CHECK_FORMATS = ["text", "json", "sarif", "markdown"] as const;

export interface CheckOptions extends FileOptions {
  readonly base?: string;
  readonly failOn: FailOn;
  readonly format: (typeof CHECK_FORMATS)[number];
  readonly fix?: true;
  readonly unsafeFixes?: true;
}

export async function runCheck(paths: readonly [string, ...string[]], options: CheckOptions): Promise<ExitCode> {
  if (options.unsafeFixes && !options.fix) throw new UsageError("--unsafe-fixes works only together with --fix.");
  // HashiCorp's parser will read the changed files, and can load while git finds them.
  if (options.base !== undefined) startHcl2json();
  const copy = openWorkingCopy(paths, options);
  const change = options.base === undefined ? undefined : changeSince(copy, options.base);
  const settings = await configuredSettings(copy, change);
  const report = options.fix
    ? await fix(copy, settings, change, options)
    : await withProgress(process.stderr, (onProgress) => analyze(copy.tree, { ...settings, onProgress }, change));
  // Code scanning takes paths from the top of the repository, wherever the command ran.
  const keepsPaths = options.format === "sarif" && copy.repository !== undefined;
  process.stdout.write(formatted(keepsPaths ? report : relocateReport(report, copy.relocate), options));
  return gatingFindings(report, options.failOn).length > 0 ? EXIT.findings : EXIT.passed;
}

/** Rewrites the files, says so, and returns what is left to report. */
async function fix(
  { tree, relocate }: WorkingCopy,
  settings: Settings,
  change: Change | undefined,
  options: CheckOptions,
): Promise<Report> {
  const { files, applied, report } = await withProgress(process.stderr, (onProgress) =>
    fixAll(tree, { ...settings, onProgress }, { unsafe: options.unsafeFixes ?? false, change }),
  );
  writeFiles(new Map([...files].map(([path, text]) => [relocate(path), text])));
  // The other formats keep standard output for the one document.
  const stream = options.format === "text" ? process.stdout : process.stderr;
  const shown = applied.map((finding) => relocateFinding(finding, relocate));
  stream.write(`${appliedText(shown, report.findings, terminalOf(stream))}\n`);
  return report;
}

function formatted(report: Report, { format, failOn }: CheckOptions): string {
  switch (format) {
    case "text":
      return reportText(report, terminalOf(process.stdout));
    case "json":
      return reportJson(report);
    case "sarif":
      return reportSarif(report);
    case "markdown":
      return visibleLines(reportMarkdown(report, { failOn }));
  }
}
