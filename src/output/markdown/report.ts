import { counted, listOf, type Prose } from "../../base/prose";
import type { Finding } from "../../report/finding";
import { gatingFindings, type FailOn, type Report } from "../../report/report";
import { coverageOf } from "../coverage";
import { existingNote, IGNORES_TITLE, noModuleNote } from "../wording";
import { ignoreItem, planBlocks } from "./change";
import { findingBlocks, findingItem, findingTitle } from "./finding";
import { blockBytes, blocksWithin, folded, joinBlocks, listBlocks, markdownProse } from "./text";

/** Room for the lines that say what was left out. */
const OMISSION_BYTES = 300;
/** Findings come first, so each list about the change gets only this much of the room. */
const CHANGE_LIST_SHARE = 0.15;
const FINDINGS_AT_FIRST_SIGHT = 10;
const ITEMS_AT_FIRST_SIGHT = 5;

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

/** What a reviewer needs at first sight comes first: the verdict, a line for each finding, the plan and the gaps. */
export function reportMarkdown(report: Report, options: MarkdownOptions = {}): string {
  const { scope = [], notes = [], failOn, filesUrl, maxBytes = Infinity } = options;
  const opening = [
    title(report, scope),
    ...outcome(report, failOn),
    ...notes.map((note) => `> ${markdownProse(note)}`),
  ];
  const overview = overviewBlocks(report, filesUrl, maxBytes * CHANGE_LIST_SHARE);
  const footer = coverage(report);
  const room = maxBytes - blockBytes(joinBlocks([...opening, ...overview, footer])) - OMISSION_BYTES;
  const { list, sections, isListNeeded } = entries(report, options, room);
  const body = overview.length > 0 || isListNeeded ? [...list, ...overview, ...sections] : sections;
  return `${joinBlocks([...opening, ...body, footer])}\n`;
}

/** What a change does besides its findings. Each part keeps within `bytes`. */
function overviewBlocks(report: Report, filesUrl: string | undefined, bytes: number): string[] {
  const { checked, unchecked } = coverageOf(report);
  const listed = (items: readonly string[]): string[] => listBlocks(items, bytes, ITEMS_AT_FIRST_SIGHT);
  const [read = [], gaps = []] = [checked, unchecked].map(({ items }) =>
    listed(items.map((item) => `- ${markdownProse(item)}`)),
  );
  const ignores = listed((report.addedIgnores ?? []).map((ignore) => ignoreItem(ignore, filesUrl)));
  return [
    ...planBlocks(report.changes ?? [], bytes),
    ...(gaps.length > 0 ? [`### ${unchecked.title}`, ...gaps] : []),
    ...(ignores.length > 0 ? [`### ${IGNORES_TITLE}`, ...ignores] : []),
    ...(read.length > 0 ? [folded(`${checked.title} that were checked`, read)] : []),
  ];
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

interface Entries {
  readonly list: readonly string[];
  /** The findings that are shown in full. */
  readonly sections: readonly string[];
  /** False for one finding that is shown in full. */
  readonly isListNeeded: boolean;
}

/** The list of all findings has the first claim on the room. What is left goes to showing them in full, worst first. */
function entries({ findings, sources }: Report, { filesUrl, commented }: MarkdownOptions, room: number): Entries {
  const all = findings.map((finding) => findingItem(finding, filesUrl));
  const items = blocksWithin(all, room);
  const uncommented = findings.filter(({ fingerprint }) => !commented?.has(fingerprint));
  let spare = room - blockBytes(joinBlocks(items));
  const sections: string[] = [];
  for (const finding of uncommented.slice(0, items.length)) {
    const section = joinBlocks([`### ${findingTitle(finding)}`, ...findingBlocks(finding, { sources, filesUrl })]);
    if (blockBytes(section) > spare) continue;
    sections.push(section);
    spare -= blockBytes(section);
  }
  const pointers = [
    ...(uncommented.length < findings.length ? [whereCommented(uncommented.length > 0)] : []),
    ...(sections.length < uncommented.length ? ["The JSON report has the details that did not fit here."] : []),
  ];
  return {
    list: [...listBlocks(all, room, FINDINGS_AT_FIRST_SIGHT), ...(pointers.length > 0 ? [pointers.join(" ")] : [])],
    sections,
    isListNeeded: findings.length > Math.min(sections.length, 1),
  };
}

function whereCommented(someAreNot: boolean): string {
  return someAreNot
    ? "Those that have no open review comment are in full below."
    : "The details are in the review comments.";
}

function coverage(report: Report): string {
  const { modules, loops } = report;
  if (modules === 0) return noModuleNote(report);
  const predicted =
    loops.total > 0 ? `, and predicted the outcome of ${loops.decided} of ${counted(loops.total, "loop")}` : "";
  return `<sub>Checked ${counted(modules, "module")}${predicted}.${existingNote(report)}</sub>`;
}
