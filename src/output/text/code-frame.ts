import type { Place } from "../../base/range";
import { visible } from "../visible";
import { widthOf, type Style, type Terminal } from "./terminal";

const MAX_LINES = 7;
const LONGEST_LINE = 200;
const LEAD_IN = 40;

export interface Frame {
  readonly terminal: Terminal;
  /** The width of the widest line number. */
  readonly digits: number;
}

export function gutter({ terminal, digits }: Frame, mark: string, line?: number): string {
  return terminal.paint("dim", `${String(line ?? "").padStart(digits)} ${mark}`);
}

export function shownSource(text: string): string {
  return visible(text.replaceAll("\t", "  "));
}

/** The lines of a place: one is underlined, and several get a bar beside them. */
export function codeFrame(place: Place, source: string, style: Style, frame: Frame): string[] {
  // A range that takes in a line break ends at the start of a line that it does not cover.
  const endsOnBreak = place.endLine > place.line && place.endColumn === 1;
  const lines = source
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/, endsOnBreak ? place.endLine - 1 : place.endLine)
    .slice(place.line - 1);
  if (lines.length > 1) return barred(lines, place.line, style, frame);
  const [line = ""] = lines;
  return underlined(line, endsOnBreak ? { ...place, endColumn: line.length + 1 } : place, style, frame);
}

function underlined(line: string, place: Place, style: Style, frame: Frame): string[] {
  const from = line.length > LONGEST_LINE ? Math.max(0, place.column - 1 - LEAD_IN) : 0;
  const to = from + LONGEST_LINE;
  const upTo = (offset: number): string => (from > 0 ? "…" : "") + shownSource(line.slice(from, Math.min(offset, to)));
  const start = widthOf(upTo(place.column - 1));
  const carets = "^".repeat(Math.max(1, widthOf(upTo(place.endColumn - 1)) - start));
  return [
    `${gutter(frame, "│", place.line)} ${upTo(to)}${line.length > to ? "…" : ""}`,
    `${gutter(frame, "│")} ${" ".repeat(start)}${frame.terminal.paint(style, carets)}`,
  ];
}

function barred(lines: readonly string[], first: number, style: Style, frame: Frame): string[] {
  const row = (line: string, index: number): string => {
    const bar = frame.terminal.paint(style, index === 0 ? "╭" : index === lines.length - 1 ? "╰" : "│");
    const text = shownSource(line.slice(0, LONGEST_LINE)) + (line.length > LONGEST_LINE ? "…" : "");
    return `${gutter(frame, "│", first + index)} ${bar} ${text}`.trimEnd();
  };
  if (lines.length <= MAX_LINES) return lines.map(row);
  return [
    ...lines.slice(0, MAX_LINES - 2).map(row),
    `${gutter(frame, "┆")} ${frame.terminal.paint(style, "┆")}`,
    row(lines.at(-1) ?? "", lines.length - 1),
  ];
}
