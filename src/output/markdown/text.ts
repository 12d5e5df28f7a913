import type { Prose } from "../../base/prose";
import type { Place } from "../../base/range";
import { visible } from "../visible";

const LONGEST_CODE = 500;
const LARGEST_BLOCK_BYTES = 30_000;

export function markdownProse(text: Prose): string {
  // Two code spans with nothing between them would run their backticks together.
  const parts: Prose[number][] = [];
  for (const part of text.filter((part) => part !== "")) {
    const last = parts.at(-1);
    if (typeof last === "object" && typeof part === "object") parts.splice(-1, 1, { code: last.code + part.code });
    else parts.push(part);
  }
  return parts.map((part) => (typeof part === "string" ? words(part) : inlineCode(part.code))).join("");
}

/** Nothing inside a code span is Markdown, HTML or a mention. */
export function inlineCode(text: string): string {
  const whole = visible(text);
  const shown = whole.length > LONGEST_CODE ? `${whole.slice(0, LONGEST_CODE)}…` : whole;
  const runs = new Set(shown.match(/`+/g));
  let ticks = "`";
  while (runs.has(ticks)) ticks += "`";
  const padding = /^[` ]|[` ]$|^$/.test(shown) ? " " : "";
  return `${ticks}${padding}${shown}${padding}${ticks}`;
}

/** GitHub's parser counts a fence only up to 255 backticks, so a longer run would close any fence. */
export function fitsInFence(lines: readonly string[]): boolean {
  const text = lines.join("\n");
  return Buffer.byteLength(text) <= LARGEST_BLOCK_BYTES && !/`{255}/.test(text);
}

export function fenced(language: string, lines: readonly string[]): string {
  const text = lines.join("\n");
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

function words(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/[\\`*[\]<>&~$#|]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&")
    .replaceAll("@", "@\u200B");
}

/** `filesUrl` is where the analysed commit's files can be read: `https://github.com/OWNER/REPO/blob/SHA`. */
export function placeLink({ path, line, endLine }: Place, filesUrl: string | undefined): string {
  const label = inlineCode(`${path}:${line}`);
  if (filesUrl === undefined) return label;
  const lines = endLine > line ? `L${line}-L${endLine}` : `L${line}`;
  return `[${label}](${filesUrl}/${path.split("/").map(encodeSegment).join("/")}#${lines})`;
}

function encodeSegment(segment: string): string {
  return encodeURIComponent(segment).replaceAll("(", "%28").replaceAll(")", "%29");
}

const BETWEEN = "\n\n";

export function blockBytes(block: string): number {
  return Buffer.byteLength(block) + BETWEEN.length;
}

/** The leading blocks that fit. Whole blocks are dropped, so no fence is ever cut open. */
export function blocksWithin(blocks: readonly string[], bytes: number): string[] {
  let used = 0;
  return blocks.filter((block) => (used += blockBytes(block)) <= bytes);
}

export function joinBlocks(blocks: readonly string[]): string {
  return blocks.join(BETWEEN);
}

/** Shown only after a click. `label` is HTML, so it takes none of the user's text. */
export function folded(label: string, blocks: readonly string[]): string {
  return joinBlocks([`<details><summary>${label}</summary>`, ...blocks, "</details>"]);
}

/** A list of the items that fit in `bytes`, of which those past the first `atFirstSight` are folded. */
export function listBlocks(items: readonly string[], bytes: number, atFirstSight: number): string[] {
  const fitting = blocksWithin(items, bytes);
  const omitted = items.length - fitting.length;
  const rows = omitted > 0 ? [...fitting, `- ${omitted} more did not fit here.`] : fitting;
  if (rows.length <= atFirstSight + 1) return rows.length > 0 ? [rows.join("\n")] : [];
  return [
    rows.slice(0, atFirstSight).join("\n"),
    folded(`${items.length - atFirstSight} more`, [rows.slice(atFirstSight).join("\n")]),
  ];
}
