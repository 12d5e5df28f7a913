import type { Expression, Template, TemplateFor, TemplateIf } from "../ast";
import { leadingSpace, withoutTrailingSpace } from "../characters";
import { fail } from "./failure";
import type { Scanner } from "./scanner";
import type { Piece, Sequence, Text } from "./template-piece";

/** Nests the pieces of the template that began at `start` and has just been read. */
export function templateOf(scanner: Scanner, pieces: readonly Piece[], start: number): Expression {
  const range = scanner.rangeFrom(start);
  if (pieces.every((piece) => piece.kind === "text")) return { kind: "literal", value: joined(pieces), range };
  const { parts, closer } = section(scanner, pieces.values());
  if (closer) fail(`This ${closer.kind} has nothing to close.`, scanner.range(closer.start, closer.end));
  return { kind: "template", parts, passthrough: pieces.length === 1, range };
}

interface Section {
  readonly parts: Expression[];
  /** The `else`, `endif` or `endfor` that ended it. */
  readonly closer?: Sequence;
}

function section(scanner: Scanner, pieces: Iterator<Piece, undefined>): Section {
  const parts: Expression[] = [];
  for (;;) {
    const run: Text[] = [];
    let piece = pieces.next().value;
    for (; piece?.kind === "text"; piece = pieces.next().value) run.push(piece);
    const first = run[0];
    const value = joined(run);
    if (first && value !== "") {
      parts.push({ kind: "literal", value, range: scanner.range(first.start, (run.at(-1) ?? first).end) });
    }
    if (piece?.kind === "interpolation") parts.push(piece.expression);
    else if (piece?.kind === "if") parts.push(templateIf(scanner, pieces, piece));
    else if (piece?.kind === "for") parts.push(templateFor(scanner, pieces, piece));
    else return { parts, closer: piece };
  }
}

function templateIf(scanner: Scanner, pieces: Iterator<Piece, undefined>, open: Sequence & { kind: "if" }): TemplateIf {
  const [whenTrue, middle] = branch(scanner, pieces, open, ["endif", "else"]);
  const [whenFalse, close] =
    middle.kind === "else"
      ? branch(scanner, pieces, middle, ["endif"])
      : [inner(scanner, [], middle.start, middle.start), middle];
  return {
    kind: "template-if",
    condition: open.condition,
    whenTrue,
    whenFalse,
    range: scanner.range(open.start, close.end),
  };
}

function templateFor(
  scanner: Scanner,
  pieces: Iterator<Piece, undefined>,
  open: Sequence & { kind: "for" },
): TemplateFor {
  const [body, close] = branch(scanner, pieces, open, ["endfor"]);
  return { kind: "template-for", ...open.header, body, range: scanner.range(open.start, close.end) };
}

function branch(
  scanner: Scanner,
  pieces: Iterator<Piece, undefined>,
  open: Sequence,
  closers: readonly Sequence["kind"][],
): [Template, Sequence] {
  scanner.descend(open.start);
  const { parts, closer } = section(scanner, pieces);
  scanner.ascend();
  if (!closer || !closers.includes(closer.kind)) {
    const range = closer ? scanner.range(closer.start, closer.end) : scanner.rangeFrom(scanner.end - 1);
    fail(`Expected ${closers.join(" or ")}, to close the ${open.kind} before it.`, range);
  }
  return [inner(scanner, parts, open.end, closer.start), closer];
}

function inner(scanner: Scanner, parts: readonly Expression[], start: number, end: number): Template {
  return { kind: "template", parts, passthrough: false, range: scanner.range(start, end) };
}

function joined(run: readonly Text[]): string {
  let value = "";
  for (const text of run) value += text.value;
  return value.normalize();
}

export function trimAtTildes(pieces: readonly Piece[]): void {
  pieces.forEach((piece, index) => {
    if (piece.kind === "text") return;
    const before = piece.trimsBefore ? pieces[index - 1] : undefined;
    const after = piece.trimsAfter ? pieces[index + 1] : undefined;
    if (before?.kind === "text") before.value = withoutTrailingSpace(before.value);
    if (after?.kind === "text") after.value = after.value.slice(leadingSpace(after.value));
  });
}

/** For `<<-`. As in HCL it follows the tildes, so a line whose newline was trimmed runs on into the next. */
export function removeIndent(pieces: readonly Piece[]): void {
  const lines: Text[] = [];
  let indent = Infinity;
  let startsLine = true;
  for (const piece of pieces) {
    if (piece.kind !== "text") {
      if (startsLine) return;
      continue;
    }
    const endsLine = piece.value.endsWith("\n");
    const space = leadingSpace(piece.value);
    const blank = endsLine && space === piece.value.length;
    if (startsLine && !blank) {
      lines.push(piece);
      indent = Math.min(indent, space);
    }
    startsLine = endsLine;
  }
  for (const line of lines) line.value = line.value.slice(indent);
}
