import { prose } from "../base/prose";
import { opaqueFrom, pendingFrom, unknownFrom } from "../values/pending";
import { BOOL, STRING, listType } from "../values/type";
import { bool, string, type Value } from "../values/value";
import { integerOf, textList, textOf, textsOf } from "./arguments";
import { graphemes } from "./graphemes";
import { checkCharacters, checkElements } from "./limits";
import { reject } from "./rejection";
import { NUMERIC, TEXT, TEXTS, onText, type Call, type Family, type Signature } from "./signature";

/** Go maps one code point to one, with no regard to its neighbours: "ß" has no upper case, and "Σ" one lower case. */
function mapCase(text: string, change: (text: string) => string): string {
  if (!/\P{ASCII}/u.test(text)) return change(text);
  return text.replace(/[A-Za-z]+|\P{ASCII}/gu, (part) => {
    const changed = change(part);
    return changed.length === part.length ? changed : part;
  });
}

const upper = (text: string): string => mapCase(text, (part) => part.toUpperCase());
const lower = (text: string): string => mapCase(text, (part) => (part === "İ" ? "i" : part.toLowerCase()));

/** A word starts after white space, or after any ASCII character but a letter, a digit or an underscore. */
const WORD_START = /(?<=^|\p{White_Space}|[^\w\P{ASCII}])\p{Ll}/gu;

function trim(text: string, isCut: (character: string) => boolean): string {
  const characters = Array.from(text);
  const isKept = (character: string): boolean => !isCut(character);
  return characters.slice(Math.max(characters.findIndex(isKept), 0), characters.findLastIndex(isKept) + 1).join("");
}

function chomp(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n" || text[end - 1] === "\r") end -= 1;
  return text.slice(0, end);
}

function substr(_: Call, text: Value, offset: Value, length: Value): Value {
  const [start, count] = [integerOf(offset, 1), integerOf(length, 2)];
  const rest = graphemes(textOf(text)).slice(start);
  // Terraform reads a length of 0 as "all the rest" when the offset is negative.
  return string((count < 0 || (count === 0 && start < 0) ? rest : rest.slice(0, count)).join(""));
}

export function joinWithin(parts: readonly string[], separator: string): string {
  checkCharacters(parts.reduce((sum, part) => sum + part.length, (parts.length - 1) * separator.length));
  return parts.join(separator);
}

function split(_: Call, separator: Value, text: Value): Value {
  const parts = textOf(separator) === "" ? Array.from(textOf(text)) : textOf(text).split(textOf(separator));
  checkElements(parts.length);
  return textList(parts);
}

function indent(_: Call, width: Value, text: Value): Value {
  const spaces = integerOf(width, 0);
  if (spaces < 0) reject(prose`the number of spaces must not be negative`, 0);
  checkCharacters(spaces);
  return string(joinWithin(textOf(text).split("\n"), `\n${" ".repeat(spaces)}`));
}

/** The known start of an unknown string can decide it. */
function startswith(_: Call, text: Value, start: Value): Value {
  const wanted = textOf(start);
  if (text.kind === "string") return bool(text.value.startsWith(wanted));
  if (text.kind !== "unknown") return pendingFrom([text], BOOL);
  const { prefix = "" } = text;
  if (Buffer.byteLength(prefix) >= Buffer.byteLength(wanted)) return bool(prefix.startsWith(wanted));
  return text.vague ? opaqueFrom([], BOOL) : unknownFrom([text], BOOL);
}

function testing(test: (text: string, part: string) => boolean): Signature {
  return { parameters: [TEXT, TEXT], returns: BOOL, run: (_, text, part) => bool(test(textOf(text), textOf(part))) };
}

export const strings: Family = {
  upper: onText(1, upper),
  lower: onText(1, lower),
  title: onText(1, (text) => text.replace(WORD_START, upper)),
  strrev: onText(1, (text) => graphemes(text).reverse().join("")),
  chomp: onText(1, chomp),
  trim: onText(2, (text, cut) => trim(text, (character) => cut.includes(character))),
  trimspace: onText(1, (text) => trim(text, (character) => /\p{White_Space}/u.test(character))),
  trimprefix: onText(2, (text, start) => (text.startsWith(start) ? text.slice(start.length) : text)),
  trimsuffix: onText(2, (text, end) => (text.endsWith(end) ? text.slice(0, text.length - end.length) : text)),
  substr: { parameters: [TEXT, NUMERIC, NUMERIC], returns: STRING, run: substr },
  indent: { parameters: [NUMERIC, TEXT], returns: STRING, run: indent },
  split: { parameters: [TEXT, TEXT], returns: listType(STRING), run: split },
  join: {
    parameters: [TEXT],
    rest: TEXTS,
    least: 2,
    returns: STRING,
    run: (_, separator, ...args) =>
      string(
        joinWithin(
          args.flatMap((arg, i) => textsOf(arg, i + 1)),
          textOf(separator),
        ),
      ),
  },
  startswith: { parameters: [{ ...TEXT, sees: "anything" }, TEXT], returns: BOOL, run: startswith },
  endswith: testing((text, end) => text.endsWith(end)),
  strcontains: { ...testing((text, part) => text.includes(part)), mayBeNull: true },
};
