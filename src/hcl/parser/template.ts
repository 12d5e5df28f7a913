import type { Expression } from "../ast";
import { BACKSLASH, identifierEnd, leadingSpace, NEWLINE, QUOTE, withoutTrailingSpace } from "../characters";
import { fail } from "./failure";
import type { Scanner } from "./scanner";
import { markedPiece, type Piece, type Text } from "./template-piece";
import { removeIndent, templateOf, trimAtTildes } from "./template-tree";

const QUOTED_TEXT = /[^"\\$%\r\n]*/y;
const LINE_TEXT = /[^$%\r\n]*(?:\r?\n)?/y;
const ESCAPE = /\\(?:[nrt"\\]|u[\da-fA-F]{4}|U[\da-fA-F]{8})/y;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

export function quotedTemplate(scanner: Scanner): Expression {
  const start = scanner.at;
  scanner.advance(1);
  const plainEnd = matchEnd(QUOTED_TEXT, scanner);
  if (scanner.text.charCodeAt(plainEnd) === QUOTE) {
    const value = scanner.takeText(plainEnd).normalize();
    scanner.advance(1);
    return { kind: "literal", value, range: scanner.rangeFrom(start) };
  }
  const pieces: Piece[] = [];
  while (scanner.text.charCodeAt(scanner.at) !== QUOTE) pieces.push(markedPiece(scanner) ?? quotedText(scanner));
  scanner.advance(1);
  trimAtTildes(pieces);
  return templateOf(scanner, pieces, start);
}

export function heredocTemplate(scanner: Scanner): Expression {
  const start = scanner.at;
  const indented = scanner.takeSymbol("<<-");
  if (!indented && !scanner.takeSymbol("<<")) scanner.unexpected("an expression");
  const marker = heredocMarker(scanner);
  const opening = scanner.range(start, start + (indented ? 3 : 2) + marker.length);
  const pieces: Piece[] = [];
  for (;;) {
    if (scanner.at === scanner.text.length)
      fail("This heredoc needs its marker on a line that ends in a newline.", opening);
    const piece =
      markedPiece(scanner) ?? lineText(scanner) ?? scanner.unexpected("a newline after the carriage return");
    if (piece.kind === "text" && isMarkerLine(scanner.text, piece, marker)) {
      // The newline is left to end the argument.
      scanner.at = piece.end - 1;
      scanner.end = piece.start + leadingSpace(piece.value) + marker.length;
      break;
    }
    pieces.push(piece);
  }
  trimAtTildes(pieces);
  if (indented) removeIndent(pieces);
  return templateOf(scanner, pieces, start);
}

/** A template that is the whole text. */
export function bareTemplate(scanner: Scanner): Expression {
  const { text, at: start } = scanner;
  const pieces: Piece[] = [];
  // From a lone carriage return on, HCL takes everything as plain text.
  while (scanner.at < text.length)
    pieces.push(markedPiece(scanner) ?? lineText(scanner) ?? textUpTo(scanner, text.length));
  trimAtTildes(pieces);
  return templateOf(scanner, pieces, start);
}

function heredocMarker(scanner: Scanner): string {
  const { text, at } = scanner;
  const marker = text.slice(at, identifierEnd(text, at));
  if (marker === "") scanner.unexpected("the heredoc's marker");
  scanner.advance(marker.length + (text.startsWith("\r\n", at + marker.length) ? 1 : 0));
  if (text.charCodeAt(scanner.at) !== NEWLINE) scanner.unexpected("a newline straight after the heredoc's marker");
  scanner.advance(1);
  return marker;
}

function isMarkerLine(text: string, { value, start }: Text, marker: string): boolean {
  if (text.charCodeAt(start - 1) !== NEWLINE || !value.endsWith("\n") || !value.includes(marker)) return false;
  return withoutTrailingSpace(value).slice(leadingSpace(value)) === marker;
}

function lineText(scanner: Scanner): Text | undefined {
  const end = matchEnd(LINE_TEXT, scanner);
  return end > scanner.at ? textUpTo(scanner, end) : undefined;
}

function quotedText(scanner: Scanner): Text {
  const start = scanner.at;
  let value = scanner.takeText(matchEnd(QUOTED_TEXT, scanner));
  while (scanner.text.charCodeAt(scanner.at) === BACKSLASH) {
    value += escape(scanner);
    value += scanner.takeText(matchEnd(QUOTED_TEXT, scanner));
  }
  if (scanner.at === start) scanner.unexpected("a closing quote");
  return { kind: "text", value, start, end: scanner.end };
}

function escape(scanner: Scanner): string {
  const start = scanner.at;
  const end = matchEnd(ESCAPE, scanner);
  if (end <= start) scanner.unexpected('an escape: \\n, \\r, \\t, \\", \\\\, \\uNNNN or \\UNNNNNNNN');
  const written = scanner.takeText(end);
  const simple = ESCAPED[written.charAt(1)];
  if (simple !== undefined) return simple;
  const code = Number.parseInt(written.slice(2), 16);
  if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
    fail("No character has this code.", scanner.rangeFrom(start));
  return String.fromCodePoint(code);
}

function textUpTo(scanner: Scanner, end: number): Text {
  return { kind: "text", start: scanner.at, value: scanner.takeText(end), end };
}

/** Zero where the pattern does not match at the cursor. */
function matchEnd(pattern: RegExp, scanner: Scanner): number {
  pattern.lastIndex = scanner.at;
  pattern.test(scanner.text);
  return pattern.lastIndex;
}
