import { counted, listOf } from "../../base/prose";
import type { AddedIgnore, ChangedBlock } from "../../report/report";
import { PLAN_LIMITS, PLAN_TITLE, plansOf, type Plan } from "../plan";
import { blocksWithin, fenced, fitsInFence, folded, inlineCode, joinBlocks, markdownProse, placeLink } from "./text";

/** Plans that are longer in all, with their headings, give only their totals and what they destroy at first sight. */
const MAX_LINES_UNFOLDED = 8;
const MAX_DESTROYED_NAMED = 3;

export function ignoreItem({ place, rules, reason }: AddedIgnore, filesUrl: string | undefined): string {
  const why = reason ? `: ${inlineCode(reason)}` : ", with no reason given";
  return `- ${placeLink(place, filesUrl)} ignores ${markdownProse(listOf(rules))}${why}`;
}

/** What the change adds, moves and destroys, within about `bytes`. */
export function planBlocks(changes: readonly ChangedBlock[], bytes: number): string[] {
  if (changes.length === 0) return [];
  const { plans, omitted } = plansOf(changes);
  const isShort = plans.flatMap(({ heading, lines }) => [heading, ...lines]).length <= MAX_LINES_UNFOLDED;
  const totals = isShort ? [] : blocksWithin(plans.map(totalItem), bytes / 2);
  const room = bytes - Buffer.byteLength(totals.join("\n"));
  const shown = blocksWithin(
    plans.map((plan) => inFull(plan, room)),
    room,
  );
  const rest = shown.length < plans.length ? "the other deployments" : counted(omitted, "more deployment");
  const pointer = shown.length < plans.length || omitted > 0 ? [`The JSON report has ${rest}.`] : [];
  const addresses = [...shown, ...pointer];
  return [
    `### ${PLAN_TITLE}`,
    ...(isShort ? addresses : [totals.join("\n"), folded("The addresses", addresses)]),
    `<sub>${PLAN_LIMITS}</sub>`,
  ];
}

function totalItem({ heading, destroyed }: Plan): string {
  const names = destroyed.length > 0 ? ` **Destroys** ${markdownProse(listOf(destroyed, MAX_DESTROYED_NAMED))}.` : "";
  return `- ${markdownProse(heading)}${names}`;
}

function inFull({ heading, lines }: Plan, bytes: number): string {
  const texts = lines.map(({ text }) => text);
  const whole = joinBlocks([markdownProse(heading), fenced("diff", texts)]);
  return fitsInFence(texts) && blocksWithin([whole], bytes).length > 0 ? whole : markdownProse(heading);
}
