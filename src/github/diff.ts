/** Whole lines of a file at the head, both ends included. */
export interface Span {
  readonly path: string;
  readonly line: number;
  readonly endLine: number;
}

/** Where GitHub accepts comments. */
export interface Diff {
  /** Both ends of a comment must lie in one hunk. */
  readonly hunks: readonly Span[];
  /** The hunks, cut wherever lines were removed: a suggestion across a removed line cannot be committed. */
  readonly stretches: readonly Span[];
  readonly added: readonly Span[];
  /** The text of a span inside one hunk, as GitHub has it. */
  linesAt(span: Span): readonly string[];
}

export interface ChangedFile {
  readonly filename: string;
  /** Missing for binary files and very large diffs, which therefore take no comments. */
  readonly patch?: string;
}

export function diffOf(files: readonly ChangedFile[]): Diff {
  const hunks = files.flatMap(({ filename, patch = "" }) => hunksIn(filename, patch));
  const runs = (breaks: string): Span[] =>
    hunks.flatMap(({ path, newStart, lines }) => runsOf(path, newStart, lines, breaks));
  const linesAt = ({ path, line, endLine }: Span): string[] => {
    const hunk = hunks.findLast((candidate) => candidate.path === path && candidate.newStart <= line);
    if (!hunk) return [];
    const atHead = hunk.lines.filter((text) => !/^[-\\]/.test(text));
    const wanted = atHead.slice(line - hunk.newStart, endLine - hunk.newStart + 1);
    return wanted.map((text) => text.slice(1).replace(/^\uFEFF|\r$/g, ""));
  };
  return { hunks: runs(""), stretches: runs("-"), added: runs("- "), linesAt };
}

/** The counts in a hunk's header are not read, so a patch that has lost a blank line at its end still takes comments. */
function hunksIn(path: string, patch: string): { path: string; newStart: number; lines: string[] }[] {
  return patch.split(/\n(?=@@ )/).flatMap((hunk) => {
    const [header = "", ...lines] = hunk.replace(/\n$/, "").split("\n");
    const start = /^@@ -\S+ \+(\d+)/.exec(header)?.[1];
    return start === undefined ? [] : [{ path, newStart: Number(start), lines }];
  });
}

export function intersection(a: Span, b: Span): Span | undefined {
  const [line, endLine] = [Math.max(a.line, b.line), Math.min(a.endLine, b.endLine)];
  return a.path === b.path && line <= endLine ? { path: a.path, line, endLine } : undefined;
}

export function sameSpan(a: Span, b: Span): boolean {
  return a.path === b.path && a.line === b.line && a.endLine === b.endLine;
}

/** The runs of a hunk's lines at the head that no line with a sign in `breaks` interrupts. */
function runsOf(path: string, firstLine: number, lines: readonly string[], breaks: string): Span[] {
  const runs: Span[] = [];
  let start = firstLine;
  let next = firstLine;
  for (const sign of lines.map((line) => line.charAt(0) || " ")) {
    const end = next - 1;
    if (sign === " " || sign === "+") next += 1;
    if (!breaks.includes(sign)) continue;
    runs.push({ path, line: start, endLine: end });
    start = next;
  }
  return [...runs, { path, line: start, endLine: next - 1 }].filter(({ line, endLine }) => line <= endLine);
}
