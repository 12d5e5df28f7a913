/** A line as `terraform fmt` sees it. A heredoc or a block comment stays with the line on which it starts. */
interface Line {
  /** Without its indentation or line ending. */
  text: string;
  ending: string;
  /** Brackets opened, less those closed. */
  net: number;
  /** Offsets in `text` of an `=` that takes part in alignment, and of a comment after code. */
  assign?: number;
  comment?: number;
}

const CODE =
  /(?:#|\/\/)[^\r\n]*|\/\*[^]*?\*\/|<<-?([\p{L}_][\p{L}\p{N}_-]*)\r?\n(?:[^]*?\n)??[ \t]*\1(?=[ \t]*(?:\r?\n|$))|[=!<>]=|=>|\r\n|[\w.]+| +|[^]/uy;
const STRING = /\\.|\$\$\{|%%\{|[$%]\{|[^"\\$%\r\n]+|[^]/y;

/** Indents and aligns valid HCL as `terraform fmt` does. The spaces between other tokens, and the lines, stay. */
export function formatHcl(source: string, unit: string = "  "): string {
  const mark = source.startsWith("\uFEFF") ? "\uFEFF" : "";
  const lines = scan(source.slice(mark.length));
  indent(lines, unit);
  align(lines, "assign");
  align(lines, "comment");
  return mark + lines.map(({ text, ending }) => text + ending).join("");
}

function scan(source: string): Line[] {
  const lines: Line[] = [];
  const open: string[] = [];
  let line: Line = { text: "", ending: "", net: 0 };
  let netAtAssign = 0;
  let endsInComment = false;
  const finish = (ending: string): void => {
    // A value that runs over lines takes no part in alignment.
    if (line.assign !== undefined && line.net !== netAtAssign)
      insert(line, line.text.slice(0, line.assign).trimEnd().length, line.assign, " ");
    lines.push({
      ...line,
      text: endsInComment ? line.text : line.text.trimEnd(),
      ending,
      assign: line.net === netAtAssign ? line.assign : undefined,
    });
    line = { text: "", ending: "", net: 0 };
    endsInComment = false;
  };

  for (let at = 0; at < source.length;) {
    const inString = open.at(-1) === '"';
    const pattern = inString ? STRING : CODE;
    pattern.lastIndex = at;
    const token = pattern.exec(source)?.[0] ?? source.slice(at);
    at += token.length;
    if (token === "\n" || token === "\r\n") {
      finish(token);
      continue;
    }
    if (token === '"') {
      if (inString) open.pop();
      else open.push(token);
    } else if (inString ? /^[$%]\{$/.test(token) : /^[[({]$/.test(token)) {
      open.push(token);
      line.net += 1;
    } else if (!inString && /^[\])}]$/.test(token)) {
      open.pop();
      line.net -= 1;
    } else if (!inString && token === "=" && line.assign === undefined && line.text) {
      line.assign = line.text.length;
      netAtAssign = line.net;
    } else if (!inString && /^(#|\/\/)/.test(token)) {
      if (line.text) line.comment = line.text.length;
      endsInComment = true;
    }
    if (line.text || token.trim()) line.text += token;
  }
  finish("");
  return lines;
}

function indent(lines: readonly Line[], unit: string): void {
  const levels: number[] = [];
  for (const line of lines) {
    for (let closed = -line.net; closed > 0 && levels.length > 0;) {
      const opened = levels.pop() ?? 0;
      if (opened > closed) levels.push(opened - closed);
      closed -= opened;
    }
    if (line.text) insert(line, 0, 0, unit.repeat(levels.length));
    if (line.net > 0) levels.push(line.net);
  }
}

function align(lines: readonly Line[], cell: "assign" | "comment"): void {
  const leadOf = (line: Line): string => line.text.slice(0, line[cell]).trimEnd();
  let chain: Line[] = [];
  for (const line of [...lines, undefined]) {
    if (line?.[cell] !== undefined) {
      chain.push(line);
      continue;
    }
    const widest = chain.reduce((most, member) => Math.max(most, width(leadOf(member))), 0);
    for (const member of chain) {
      const lead = leadOf(member);
      insert(member, lead.length, member[cell] ?? 0, " ".repeat(widest - width(lead) + 1));
    }
    chain = [];
  }
}

/** Replaces the space between two offsets, and keeps the line's cells pointing at their tokens. */
function insert(line: Line, start: number, end: number, space: string): void {
  line.text = line.text.slice(0, start) + space + line.text.slice(end);
  for (const cell of ["assign", "comment"] as const) {
    const offset = line[cell];
    if (offset !== undefined && offset >= end) line[cell] = offset + space.length - (end - start);
  }
}

function width(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : [...new Intl.Segmenter().segment(text)].length;
}
