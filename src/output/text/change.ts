import { listOf, prose } from "../../base/prose";
import type { AddedIgnore, LoopChange, Report } from "../../report/report";
import { visible } from "../visible";
import { shownEnvironment } from "../wording";
import { location } from "./finding";
import { proseLine, widthOf, type Terminal } from "./terminal";

/** What a change does besides its findings, as sections of lines. */
export function changeSections({ addedIgnores = [], changes = [] }: Report, terminal: Terminal): string[][] {
  const section = (title: string, lines: readonly string[]): string[] => [
    terminal.paint("bold", title),
    ...lines.map((line) => `  ${line}`),
  ];
  const ignores = addedIgnores.map((ignore) => ignoreLine(ignore, terminal));
  return [
    ...(ignores.length > 0 ? [section("Ignore comments that this change adds", ignores)] : []),
    ...(changes.length > 0 ? [section("Instances that this change affects", changeTable(changes, terminal))] : []),
  ];
}

function ignoreLine({ place, rules, reason }: AddedIgnore, terminal: Terminal): string {
  const why = reason ? prose`: ${reason}` : prose`, with no reason given`;
  return proseLine(prose`${location(place)} ignores ${listOf(rules)}${why}`, terminal);
}

/** The counts come first, since an address can be wider than the terminal. */
function changeTable(changes: readonly LoopChange[], terminal: Terminal): string[] {
  const named = changes.some(({ environment }) => environment !== ".");
  const widest = changes.reduce((width, { address }) => Math.max(width, widthOf(visible(address))), "Loop".length);
  const names = (loop: string, environment: string): string =>
    named ? `${loop}${" ".repeat(widest - widthOf(loop))}  ${environment}` : loop;
  const rows = changes.map(({ address, environment, added, removed, moved }) => {
    const lost = String(removed).padStart("Removed".length);
    return [
      String(added).padStart("Added".length),
      removed > 0 ? terminal.paint("red", lost) : lost,
      String(moved).padStart("Moved".length),
      names(visible(address), visible(shownEnvironment(environment))),
    ].join("  ");
  });
  return [terminal.paint("dim", `Added  Removed  Moved  ${names("Loop", "Environment")}`), ...rows];
}
