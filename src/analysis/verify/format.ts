import { diffLines } from "diff";
import { contains, lineBreaksIn, type Range } from "../../base/range";
import type { Block } from "../../hcl/ast";
import { formatHcl } from "../../hcl/format";
import { applyEdits, type Edit } from "../../report/fix";

/** Applies a proposal's edits to one file, with the file's line endings, indented and aligned like the rest of it. */
export function formatted(original: string, edits: readonly Edit[], blocks: readonly Block[]): string {
  const ending = /\r?\n/.exec(original)?.[0] ?? "\n";
  const unit = /\{\r?\n([ \t]+)\S/.exec(original)?.[1] ?? "  ";
  const native = edits.map((edit) => ({ ...edit, text: edit.text.replace(/\r?\n/g, ending) }));
  const merged = blocks.reduce((all, { range }) => withBlockFormatted(all, range, original, unit), native);
  if (!merged.some((edit) => native.includes(edit))) return applyEdits(original, merged);
  if (formatHcl(original, unit) === original) return formatHcl(applyEdits(original, native), unit);

  // In an unformatted file, only the blocks that were formatted and the lines that the fix adds are ours to format.
  const raw = applyEdits(original, merged);
  const aligned = formatHcl(raw, unit).split("\n");
  const added = linesAddedBy(merged, original);
  return raw
    .split("\n")
    .map((line, number) => (added.has(number) ? (aligned[number] ?? line) : line))
    .join("\n");
}

/** Replaces the edits inside a formatted block with one that leaves it formatted. */
function withBlockFormatted(edits: Edit[], block: Range, original: string, unit: string): Edit[] {
  const inside = edits.filter((edit) => contains(block, edit) && edit.end > block.start && edit.start < block.end);
  const text = original.slice(block.start, block.end);
  if (inside.length === 0 || formatHcl(text, unit) !== text) return edits;
  const local = inside.map((edit) => ({ ...edit, start: edit.start - block.start, end: edit.end - block.start }));
  return [
    ...edits.filter((edit) => !inside.includes(edit)),
    { ...block, text: formatHcl(applyEdits(text, local), unit) },
  ];
}

function linesAddedBy(edits: readonly Edit[], original: string): Set<number> {
  const lines = new Set<number>();
  let [line, offset] = [0, 0];
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    line += lineBreaksIn(original.slice(offset, start));
    for (let left = lineBreaksIn(text); left > 0; left--) lines.add(++line);
    offset = end;
  }
  return lines;
}

/** A block that goes in before another of its type starts at its own header, although the two headers are alike. */
function insertion(path: string, offset: number, text: string, original: string): Edit {
  const header = /(?<=\n)[^\n]*\{\r?\n$/.exec(text)?.[0] ?? "";
  const start = original.endsWith(header, offset) ? offset - header.length : offset;
  const isAtLineStart = start === 0 || original[start - 1] === "\n";
  return start < offset && isAtLineStart
    ? { path, start, end: start, text: header + text.slice(0, -header.length) }
    : { path, start: offset, end: offset, text };
}

/** How many characters two texts share at their start. */
export function sameAtStart(a: string, b: string): number {
  let count = 0;
  while (count < a.length && a.charCodeAt(count) === b.charCodeAt(count)) count += 1;
  return count;
}

/** The whole-line edits that turn one text into the other. */
export function editsBetween(path: string, original: string, result: string): Edit[] {
  const edits: { path: string; start: number; end: number; text: string }[] = [];
  const same = sameAtStart(original, result);
  let offset = same === 0 ? 0 : original.lastIndexOf("\n", same - 1) + 1;
  const growth = result.length - original.length;
  if (growth > 0 && result.endsWith(`\n${original.slice(offset)}`))
    return [insertion(path, offset, result.slice(offset, offset + growth), original)];
  for (const { value, added, removed } of diffLines(original.slice(offset), result.slice(offset))) {
    if (added || removed) {
      const last = edits.at(-1);
      const edit = last?.end === offset ? last : { path, start: offset, end: offset, text: "" };
      if (edit !== last) edits.push(edit);
      if (added) edit.text += value;
      else edit.end += value.length;
    }
    if (!added) offset += value.length;
  }
  return edits;
}
