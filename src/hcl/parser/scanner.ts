import { interned } from "../../base/interned";
import type { Range } from "../../base/range";
import type { Name } from "../ast";
import { END, HASH, identifierEnd, NEWLINE, RETURN, SLASH, SPACE, STAR, TAB } from "../characters";
import { MAX_NESTING } from "../limits";
import { fail, failTooDeep } from "./failure";

/** A cursor over HCL text. It makes no tokens: the grammar looks at the next character and takes what it expects. */
export class Scanner {
  /** The next character to read. */
  at: number;
  /** Just past the last thing taken. `at` may have moved on over space. */
  end: number;
  /** A newline ends an item in bodies and objects, and is space inside all other brackets. */
  private newlinesMatter = true;
  private depth = 0;
  /** The grammar looks at one character many times. */
  private next = END;
  private peekedAt = -1;

  /** `offset` is zero for a whole file. For a string that was decoded from JSON, it is where the string begins. */
  constructor(
    private readonly path: string,
    readonly text: string,
    private readonly offset: number = 0,
  ) {
    this.at = this.end = offset === 0 && text.startsWith("\uFEFF") ? 1 : 0;
  }

  /** Moves over space and comments, and returns the character code that follows. */
  peek(): number {
    if (this.at !== this.peekedAt) {
      this.next = this.skipSpace();
      this.peekedAt = this.at;
    }
    return this.next;
  }

  private skipSpace(): number {
    const { text } = this;
    const { length } = text;
    for (let at = this.at; at < length; at += 1) {
      const code = text.charCodeAt(at);
      if (code === SPACE || code === TAB || (code === NEWLINE && !this.newlinesMatter)) continue;
      if (code === RETURN && text.charCodeAt(at + 1) === NEWLINE) continue;
      if (code === HASH || (code === SLASH && text.charCodeAt(at + 1) === SLASH)) {
        const newline = text.indexOf("\n", at);
        if (newline === -1) break;
        at = newline - 1;
      } else if (code === SLASH && text.charCodeAt(at + 1) === STAR) {
        const close = text.indexOf("*/", at + 2);
        if (close === -1) fail("This comment is never closed.", this.range(at, at + 2));
        at = close + 1;
      } else {
        this.at = at;
        return code;
      }
    }
    this.at = text.length;
    return END;
  }

  /** Where the next thing begins. */
  start(): number {
    this.peek();
    return this.at;
  }

  /** The code of the character after the one that `peek` returned. */
  following(): number {
    return this.text.charCodeAt(this.at + 1);
  }

  advance(length: number): void {
    this.end = this.at += length;
  }

  take(code: number): boolean {
    if (this.peek() !== code) return false;
    this.advance(1);
    return true;
  }

  takeSymbol(symbol: string): boolean {
    if (this.peek() !== symbol.charCodeAt(0) || !this.text.startsWith(symbol, this.at)) return false;
    this.advance(symbol.length);
    return true;
  }

  takeKeyword(word: string): boolean {
    const start = this.start();
    if (!this.text.startsWith(word, start) || identifierEnd(this.text, start) !== start + word.length) return false;
    this.advance(word.length);
    return true;
  }

  /** Takes the characters of a string up to `end`. */
  takeText(end: number): string {
    const text = this.text.slice(this.at, end);
    this.at = this.end = end;
    return text;
  }

  expect(code: number, expected: string): void {
    if (!this.take(code)) this.unexpected(expected);
  }

  identifier(expected: string): string {
    const start = this.start();
    const end = identifierEnd(this.text, start);
    if (end === start) this.unexpected(expected);
    this.at = this.end = end;
    return interned(this.text.slice(start, end));
  }

  name(expected: string): Name {
    const start = this.start();
    return { name: this.identifier(expected), range: this.rangeFrom(start) };
  }

  /** Sets whether newlines matter, and returns the setting to restore after the closing bracket. */
  setNewlines(matter: boolean): boolean {
    const before = this.newlinesMatter;
    this.newlinesMatter = matter;
    this.peekedAt = -1;
    return before;
  }

  descend(at: number = this.at): void {
    if (++this.depth > MAX_NESTING) failTooDeep(this.characterAt(at));
  }

  ascend(): void {
    this.depth -= 1;
  }

  range(start: number, end: number): Range {
    return { path: this.path, start: start + this.offset, end: end + this.offset };
  }

  /** From `start` to the end of the last thing taken. */
  rangeFrom(start: number): Range {
    const { path, offset } = this;
    return { path, start: start + offset, end: this.end + offset };
  }

  unexpected(expected: string): never {
    fail(
      `Expected ${expected}${this.at < this.text.length ? "" : ", but the text ends here"}.`,
      this.characterAt(this.at),
    );
  }

  private characterAt(at: number): Range {
    return this.range(at, Math.min(at + 1, this.text.length));
  }
}
