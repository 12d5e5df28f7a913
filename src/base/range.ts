/** A span of a file's text, as offsets into its JavaScript string. Paths are relative to the tree and use `/`. */
export interface Range {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

/** A span as people count it: lines and columns start at 1, and `endColumn` is just past the last character. */
export interface Place {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export function contains(outer: Range, inner: Range): boolean {
  return inner.end <= outer.end && outer.start <= inner.start && outer.path === inner.path;
}

export function placeOf(range: Range, text: string): Place {
  const [line, column] = lineAndColumn(text, range.start);
  const [endLine, endColumn] = lineAndColumn(text, range.end);
  return { path: range.path, line, column, endLine, endColumn };
}

export function lineBreaksIn(text: string): number {
  return text.split("\n").length - 1;
}

function lineAndColumn(text: string, offset: number): [number, number] {
  let line = 1;
  let lineStart = text.startsWith("\uFEFF") ? Math.min(1, offset) : 0;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) {
    line += 1;
    lineStart = at + 1;
  }
  return [line, offset - lineStart + 1];
}
