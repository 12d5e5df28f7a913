import { eastAsianWidth } from "get-east-asian-width";
import type { Prose } from "../../base/prose";
import { visible } from "../visible";

export type Style = "bold" | "dim" | "red" | "yellow" | "green" | "blue" | "cyan";

/** What text output needs to know about where it goes. */
export interface Terminal {
  readonly columns: number;
  paint(style: Style, text: string): string;
}

/** How many columns visible text takes. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text.replace(/\p{M}/gu, "")) width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

export function proseLine(text: Prose, terminal: Terminal): string {
  return wordsOf(text, terminal)
    .map((word) => word.painted)
    .join(" ");
}

/** Wraps prose to the terminal, never inside code. A label such as `Hint:` opens the first line. */
export function paragraph(
  text: Prose,
  terminal: Terminal,
  indent: string,
  label?: { readonly text: string; readonly style: Style },
): string[] {
  const opening = label ? [{ painted: terminal.paint(label.style, label.text), width: label.text.length }] : [];
  const lines: Word[] = [];
  for (const word of [...opening, ...wordsOf(text, terminal)]) {
    const line = lines.at(-1);
    if (line && indent.length + line.width + 1 + word.width <= terminal.columns)
      append(line, ` ${word.painted}`, 1 + word.width);
    else lines.push(word);
  }
  return lines.map((line) => indent + line.painted);
}

interface Word {
  painted: string;
  width: number;
}

function wordsOf(text: Prose, terminal: Terminal): Word[] {
  let word: Word = { painted: "", width: 0 };
  const words = [word];
  for (const part of text) {
    if (typeof part === "object") {
      const code = `\`${visible(part.code)}\``;
      append(word, terminal.paint("cyan", code), widthOf(code));
      continue;
    }
    for (const [index, piece] of part.split(/\s+/).map(visible).entries()) {
      if (index > 0) words.push((word = { painted: "", width: 0 }));
      append(word, piece, widthOf(piece));
    }
  }
  return words.filter(({ painted }) => painted !== "");
}

function append(word: Word, painted: string, width: number): void {
  word.painted += painted;
  word.width += width;
}
