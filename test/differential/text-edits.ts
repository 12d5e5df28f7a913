import { parseConfig } from "../../src/hcl/parser/parse";

export const bodyOf = (text) => parseConfig("", text);

export const replaced = (text, { start, end }, replacement) => text.slice(0, start) + replacement + text.slice(end);

/** The text without these blocks and attributes, none of which may hold another. A line that is emptied stays. */
export function without(text, nodes) {
  return nodes
    .toSorted((a, b) => b.range.start - a.range.start)
    .reduce((rest, { range }) => replaced(rest, range, ""), text);
}
