import { counted, listOf, prose } from "../../base/prose";
import type { AddedIgnore, ChangedBlock, Report } from "../../report/report";
import { PLAN_LIMITS, PLAN_TITLE, plansOf } from "../plan";
import { IGNORES_TITLE } from "../wording";
import { location } from "./finding";
import { paragraph, proseLine, type Terminal } from "./terminal";

/** What a change does besides its findings, as sections of lines. */
export function changeSections({ addedIgnores = [], changes = [] }: Report, terminal: Terminal): string[][] {
  const section = (title: string, lines: readonly string[]): string[] => [
    terminal.paint("bold", title),
    ...lines.map((line) => `  ${line}`),
  ];
  const ignores = addedIgnores.map((ignore) => ignoreLine(ignore, terminal));
  return [
    ...(ignores.length > 0 ? [section(IGNORES_TITLE, ignores)] : []),
    ...(changes.length > 0 ? [planSection(changes, terminal)] : []),
  ];
}

function ignoreLine({ place, rules, reason }: AddedIgnore, terminal: Terminal): string {
  const why = reason ? prose`: ${reason}` : prose`, with no reason given`;
  return proseLine(prose`${location(place)} ignores ${listOf(rules)}${why}`, terminal);
}

function planSection(changes: readonly ChangedBlock[], terminal: Terminal): string[] {
  const { plans, omitted } = plansOf(changes);
  return [
    terminal.paint("bold", PLAN_TITLE),
    ...plans.flatMap(({ heading, lines }) => [
      ...paragraph(heading, terminal, "  "),
      ...lines.map(({ action, text }) => `    ${action === "destroy" ? terminal.paint("red", text) : text}`),
    ]),
    ...(omitted > 0 ? [`  The JSON report has ${counted(omitted, "more deployment")}.`] : []),
    ...paragraph([PLAN_LIMITS], terminal, "  ").map((line) => terminal.paint("dim", line)),
  ];
}
