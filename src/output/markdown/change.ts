import { counted, listOf } from "../../base/prose";
import type { AddedIgnore, ChangedBlock, Report } from "../../report/report";
import { PLAN_LIMITS, PLAN_TITLE, plansOf } from "../plan";
import { blocksWithin, fenced, fitsInFence, inlineCode, joinBlocks, markdownProse, placeLink } from "./text";

const MAX_ROWS = 50;

/** What a change does besides its findings. Each list keeps within `bytes`. */
export function changeBlocks(report: Report, filesUrl: string | undefined, bytes: number): string[] {
  const { addedIgnores = [], changes = [] } = report;
  const ignores = addedIgnores.map((ignore) => ignoreItem(ignore, filesUrl));
  return [
    ...(ignores.length > 0 ? ["### Ignore comments that this change adds", ...listed(ignores, bytes)] : []),
    ...(changes.length > 0 ? [`### ${PLAN_TITLE}`, ...planBlocks(changes, bytes)] : []),
  ];
}

function ignoreItem({ place, rules, reason }: AddedIgnore, filesUrl: string | undefined): string {
  const why = reason ? `: ${inlineCode(reason)}` : ", with no reason given";
  return `- ${placeLink(place, filesUrl)} ignores ${markdownProse(listOf(rules))}${why}`;
}

function planBlocks(changes: readonly ChangedBlock[], bytes: number): string[] {
  const { plans, omitted } = plansOf(changes);
  const sections = plans.map(({ heading, lines }) => {
    const texts = lines.map(({ text }) => text);
    const whole = joinBlocks([markdownProse(heading), fenced("diff", texts)]);
    return fitsInFence(texts) && blocksWithin([whole], bytes).length > 0 ? whole : markdownProse(heading);
  });
  const shown = blocksWithin(sections, bytes);
  const rest = shown.length < plans.length ? "the other deployments" : counted(omitted, "more deployment");
  const pointer = shown.length < plans.length || omitted > 0 ? [`The JSON report has ${rest}.`] : [];
  return [...shown, ...pointer, `<sub>${PLAN_LIMITS}</sub>`];
}

function listed(rows: readonly string[], bytes: number): string[] {
  const shown = blocksWithin(rows.slice(0, MAX_ROWS), bytes);
  const omitted = rows.length - shown.length;
  return [shown.join("\n"), ...(omitted > 0 ? [`The JSON report has ${omitted} more.`] : [])];
}
