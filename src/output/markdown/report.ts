import { counted, listOf, type Prose } from "../../base/prose";
import type { Finding } from "../../report/finding";
import { gatingFindings, type FailOn, type Report } from "../../report/report";
import { coverageLists, type CoverageList } from "../coverage";
import { changeBlocks } from "./change";
import { findingBlocks, findingItem, findingTitle } from "./finding";
import { blockBytes, blocksWithin, joinBlocks, markdownProse } from "./text";

/** Room for the lines that say what was left out. */
const OMISSION_BYTES = 200;
/** Findings come first, so each list about the change gets only this much of the room. */
const CHANGE_LIST_SHARE = 0.15;

export interface MarkdownOptions {
  /** Where the analysed commit's files can be read. Without it, places are not links. */
  readonly filesUrl?: string;
  /** With it, the summary says whether the check passes. */
  readonly failOn?: FailOn;
  /** The paths and var files that tell this run from others. */
  readonly scope?: readonly string[];
  /** What the reader should know about the run. */
  readonly notes?: readonly Prose[];
  /** Fingerprints of the findings that have a review comment, and so need only a line here. */
  readonly commented?: ReadonlySet<string>;
  readonly maxBytes?: number;
}

export function reportMarkdown(report: Report, options: MarkdownOptions = {}): string {
  const opening = [
    title(report, options.scope ?? []),
    ...outcome(report, options.failOn),
    ...(options.notes ?? []).map((note) => `> ${markdownProse(note)}`),
  ];
  const { maxBytes = Infinity } = options;
  const share = maxBytes * CHANGE_LIST_SHARE;
  const closing = [
    ...changeBlocks(report, options.filesUrl, share),
    ...coverageLists(report).flatMap((list) => listBlocks(list, share)),
    coverage(report),
  ];
  const room = maxBytes - blockBytes(joinBlocks([...opening, ...closing])) - OMISSION_BYTES;
  return `${joinBlocks([...opening, ...entries(report, options, room), ...closing])}\n`;
}

/** "2 errors and 1 warning", or undefined when there are neither. */
export function tally(findings: readonly Finding[], adjective: string = ""): string | undefined {
  const parts = (["error", "warning"] as const).flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count === 0 ? [] : [counted(count, `${adjective} ${severity}`.trim())];
  });
  return parts.length === 0 ? undefined : parts.join(" and ");
}

function title({ findings, existing }: Report, scope: readonly string[]): string {
  const result =
    existing === undefined
      ? (tally(findings) ?? "no errors or warnings")
      : (tally(findings, "new") ?? "no new errors or warnings");
  return `## tfloop${scope.length > 0 ? ` (${markdownProse(listOf(scope))})` : ""}: ${result}`;
}

function outcome(report: Report, failOn: FailOn | undefined): string[] {
  if (failOn === undefined || tally(report.findings) === undefined) return [];
  return [`The check ${gatingFindings(report, failOn).length > 0 ? "fails" : "passes"} with \`fail-on: ${failOn}\`.`];
}

/** A list of all findings comes first. The room that is left goes to showing them in full, worst first. */
function entries({ findings, sources }: Report, { filesUrl, commented }: MarkdownOptions, room: number): string[] {
  const items = blocksWithin(
    findings.map((finding) => findingItem(finding, filesUrl)),
    room,
  );
  const uncommented = findings.filter(({ fingerprint }) => !commented?.has(fingerprint));
  let spare = room - blockBytes(joinBlocks(items));
  const sections: string[] = [];
  for (const finding of uncommented.slice(0, items.length)) {
    const section = joinBlocks([`### ${findingTitle(finding)}`, ...findingBlocks(finding, { sources, filesUrl })]);
    if (blockBytes(section) > spare) continue;
    sections.push(section);
    spare -= blockBytes(section);
  }
  if (findings.length === sections.length && sections.length <= 1) return sections;

  const omitted = findings.length - items.length;
  const list = omitted > 0 ? [...items, `- ${omitted} more did not fit here.`] : items;
  const pointers = [
    ...(uncommented.length < findings.length ? [whereCommented(uncommented.length > 0)] : []),
    ...(sections.length < uncommented.length ? ["The JSON report has the details that did not fit here."] : []),
  ];
  return [list.join("\n"), ...(pointers.length > 0 ? [pointers.join(" ")] : []), ...sections];
}

function whereCommented(someAreNot: boolean): string {
  return someAreNot
    ? "Those that have no open review comment follow in full."
    : "The details are in the review comments.";
}

function listBlocks(list: CoverageList, room: number): string[] {
  const items = blocksWithin(
    list.items.map((item) => `- ${markdownProse(item)}`),
    room,
  );
  const omitted = list.items.length - items.length;
  return [`### ${list.title}`, [...items, ...(omitted > 0 ? [`- ${omitted} more did not fit here.`] : [])].join("\n")];
}

function coverage({ modules, loops, existing }: Report): string {
  if (modules === 0) return existing === undefined ? "No Terraform module was found." : "The change reaches no module.";
  const checked = `Checked ${counted(modules, "module")}, and predicted the outcome of ${loops.decided} of ${counted(loops.total, "loop")}.`;
  const old = existing ? ` Not shown: ${counted(existing, "finding")} that the base already had.` : "";
  return `<sub>${checked}${old}</sub>`;
}
