export const END = -1;
export const TAB = 0x09;
export const NEWLINE = 0x0a;
export const RETURN = 0x0d;
export const SPACE = 0x20;
export const BANG = 0x21;
export const QUOTE = 0x22;
export const HASH = 0x23;
export const DOLLAR = 0x24;
export const PERCENT = 0x25;
export const AMPERSAND = 0x26;
export const OPEN_PAREN = 0x28;
export const CLOSE_PAREN = 0x29;
export const STAR = 0x2a;
export const PLUS = 0x2b;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const COLON = 0x3a;
export const LESS = 0x3c;
export const EQUALS = 0x3d;
export const GREATER = 0x3e;
export const QUESTION = 0x3f;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const OPEN_BRACE = 0x7b;
export const BAR = 0x7c;
export const CLOSE_BRACE = 0x7d;
export const TILDE = 0x7e;

export function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

const ASCII_IDENTIFIER = /[A-Za-z_][\w-]*(?![\w\-\x80-\uFFFF])/y;
/** Slow to compile, and so kept for the names that need it. */
const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;

/** Where the identifier that begins at `start` ends, which is `start` if none begins there. */
export function identifierEnd(text: string, start: number): number {
  ASCII_IDENTIFIER.lastIndex = start;
  if (ASCII_IDENTIFIER.test(text)) return ASCII_IDENTIFIER.lastIndex;
  IDENTIFIER.lastIndex = start;
  return IDENTIFIER.test(text) ? IDENTIFIER.lastIndex : start;
}

/** JavaScript's own `trim` differs from Terraform's on U+0085 and U+FEFF. */
const WHITE_SPACE = /\p{White_Space}/u;

export function leadingSpace(text: string): number {
  let count = 0;
  while (WHITE_SPACE.test(text.charAt(count))) count += 1;
  return count;
}

export function withoutTrailingSpace(text: string): string {
  let end = text.length;
  while (WHITE_SPACE.test(text.charAt(end - 1))) end -= 1;
  return text.slice(0, end);
}
