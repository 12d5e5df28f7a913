import type { Expression } from "../ast";
import { CLOSE_BRACE, DOLLAR, OPEN_BRACE, PERCENT, TILDE } from "../characters";
import { forHeader, type ForHeader } from "./collection";
import { expression } from "./expression";
import type { Scanner } from "./scanner";

interface Span {
  readonly start: number;
  readonly end: number;
}

/** A run of plain text. It ends at a newline, `$` or `%`, which is as far as a `~` beside it reaches. */
export interface Text extends Span {
  readonly kind: "text";
  value: string;
}

type Content =
  | { readonly kind: "interpolation"; readonly expression: Expression }
  | { readonly kind: "if"; readonly condition: Expression }
  | { readonly kind: "for"; readonly header: ForHeader }
  | { readonly kind: "else" | "endif" | "endfor" };

/** `${...}` or `%{...}`. */
export type Sequence = Span & Content & { readonly trimsBefore: boolean; readonly trimsAfter: boolean };

export type Piece = Text | Sequence;

/** Reads what begins with `$` or `%`: a sequence, its escaped form, or the character itself. */
export function markedPiece(scanner: Scanner): Piece | undefined {
  const { text, at: start } = scanner;
  const mark = text.charCodeAt(start);
  if (mark !== DOLLAR && mark !== PERCENT) return undefined;
  if (scanner.following() === OPEN_BRACE) return sequence(scanner, mark);
  const escapes = scanner.following() === mark && text.charCodeAt(start + 2) === OPEN_BRACE;
  scanner.advance(escapes ? 3 : 1);
  return { kind: "text", value: text.slice(escapes ? start + 1 : start, scanner.end), start, end: scanner.end };
}

function sequence(scanner: Scanner, mark: number): Sequence {
  const start = scanner.at;
  const trimsBefore = scanner.text.charCodeAt(start + 2) === TILDE;
  scanner.advance(trimsBefore ? 3 : 2);
  const outer = scanner.setNewlines(false);
  const content: Content =
    mark === DOLLAR ? { kind: "interpolation", expression: expression(scanner) } : directive(scanner);
  const trimsAfter = scanner.takeSymbol("~}");
  if (!trimsAfter) scanner.expect(CLOSE_BRACE, "a closing brace");
  scanner.setNewlines(outer);
  return { start, end: scanner.end, trimsBefore, trimsAfter, ...content };
}

function directive(scanner: Scanner): Content {
  if (scanner.takeKeyword("if")) return { kind: "if", condition: expression(scanner) };
  if (scanner.takeKeyword("for")) return { kind: "for", header: forHeader(scanner) };
  const kind = (["else", "endif", "endfor"] as const).find((word) => scanner.takeKeyword(word));
  return kind ? { kind } : scanner.unexpected("if, else, endif, for or endfor");
}
