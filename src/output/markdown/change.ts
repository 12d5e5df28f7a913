import { listOf } from "../../base/prose";
import type { AddedIgnore, LoopChange, Report } from "../../report/report";
import { shownEnvironment } from "../wording";
import { blocksWithin, inlineCode, markdownProse, placeLink } from "./text";

const MAX_ROWS = 50;

/** What a change does besides its findings. Each list keeps within `bytes`. */
export function changeBlocks(report: Report, filesUrl: string | undefined, bytes: number): string[] {
  const { addedIgnores = [], changes = [] } = report;
  const ignores = addedIgnores.map((ignore) => ignoreItem(ignore, filesUrl));
  return [
    ...(ignores.length > 0 ? ["### Ignore comments that this change adds", ...listed([], ignores, bytes)] : []),
    ...(changes.length > 0 ? ["### Instances that this change affects", ...changeTable(changes, bytes)] : []),
  ];
}

function ignoreItem({ place, rules, reason }: AddedIgnore, filesUrl: string | undefined): string {
  const why = reason ? `: ${inlineCode(reason)}` : ", with no reason given";
  return `- ${placeLink(place, filesUrl)} ignores ${markdownProse(listOf(rules))}${why}`;
}

function changeTable(changes: readonly LoopChange[], bytes: number): string[] {
  const named = changes.some(({ environment }) => environment !== ".");
  const row = (loop: string, environment: string, ...counts: string[]): string =>
    // A bar ends a cell even inside a code span.
    `| ${[loop, ...(named ? [environment] : []), ...counts].map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  const header = [row("Loop", "Environment", "Added", "Removed", "Moved"), row(":--", ":--", "--:", "--:", "--:")];
  const rows = changes
    .toSorted((a, b) => b.removed - a.removed)
    .map(({ address, environment, added, removed, moved }) =>
      row(
        inlineCode(address),
        inlineCode(shownEnvironment(environment)),
        String(added),
        removed > 0 ? `**${removed}**` : "0",
        String(moved),
      ),
    );
  return listed(header, rows, bytes);
}

function listed(header: readonly string[], rows: readonly string[], bytes: number): string[] {
  const shown = blocksWithin(rows.slice(0, MAX_ROWS), bytes);
  const omitted = rows.length - shown.length;
  return [[...header, ...shown].join("\n"), ...(omitted > 0 ? [`The JSON report has ${omitted} more.`] : [])];
}
