import type { Matcher, RE2JS } from "re2js";
import { re2js } from "../base/libraries";
import { prose } from "../base/prose";
import { DYNAMIC, OPAQUE, STRING, elementType, listType, objectType, tupleType, type Type } from "../values/type";
import { nullOf, object, sequence, string, tuple, type Value } from "../values/value";
import { textOf } from "./arguments";
import { checkCharacters, checkElements } from "./limits";
import { giveUp, reject } from "./rejection";
import { TEXT, onText, type Call, type Family } from "./signature";
import { joinWithin } from "./strings";

/** A loop calls a function with one pattern many times. */
const compiled = new Map<string, RE2JS>();

function compile(pattern: string, argument: number): RE2JS {
  const library = re2js();
  try {
    const regex = compiled.get(pattern) ?? library.RE2JS.compile(pattern);
    compiled.set(pattern, regex);
    return regex;
  } catch (error) {
    // Go lets two groups share a name, and knows more names of character classes.
    if (/duplicate/.test(String(error)) || /\\p/i.test(pattern)) giveUp();
    return reject(prose`this is not a valid RE2 regular expression`, argument);
  }
}

/** Go skips an empty match right after another match. */
function* matchesOf(regex: RE2JS, text: string): Generator<Matcher> {
  const matcher = regex.matcher(text);
  let previousEnd = -1;
  for (let at = 0, count = 1; at <= text.length && matcher.find(at); count++) {
    checkElements(count);
    const end = matcher.end();
    if (end !== previousEnd) yield matcher;
    previousEnd = end;
    at = end > matcher.start() ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
}

function matchType(pattern: Value): Type {
  if (pattern.kind !== "string") return pattern.kind === "unknown" ? DYNAMIC : OPAQUE;
  const regex = compile(pattern.value, 0);
  const [count, names] = [regex.groupCount(), Object.keys(regex.namedGroups())];
  if (names.length === 0) return count === 0 ? STRING : tupleType(Array<Type>(count).fill(STRING));
  if (names.length < count) reject(prose`the pattern mixes named and unnamed groups`, 0);
  return objectType(names.map((name) => [name, STRING]));
}

function matchValue(match: Matcher, type: Type): Value {
  const group = (id: number | string): Value => {
    const text = match.group(id);
    return text === null ? nullOf(STRING) : string(text);
  };
  if (type.kind === "tuple") return tuple(type.elements.map((_, i) => group(i + 1)));
  return type.kind === "object" ? object([...type.attributes.keys()].map((name) => [name, group(name)])) : group(0);
}

function regex({ type }: Call, pattern: Value, text: Value): Value {
  const [match] = matchesOf(compile(textOf(pattern), 0), textOf(text));
  return match ? matchValue(match, type) : reject(prose`the pattern matches no part of the string`);
}

function regexall({ type }: Call, pattern: Value, text: Value): Value {
  const matches = matchesOf(compile(textOf(pattern), 0), textOf(text));
  return sequence(
    type,
    Array.from(matches, (match) => matchValue(match, elementType(type))),
  );
}

/** A name runs as far as it can, so `$1_x` is the group called `1_x`. One that does not exist is empty. */
const GROUP_REFERENCE = /\$(?:\$|([\p{L}\p{Nd}_]+)|\{([\p{L}\p{Nd}_]+)\})/gu;

function expand(template: string, match: Matcher): string {
  return template.replace(GROUP_REFERENCE, (_, bare?: string, braced?: string) => {
    const name = bare ?? braced;
    if (name === undefined) return "$";
    const group = /^(0|[1-9]\d*)$/.test(name) ? Number(name) : match.pattern().namedGroups()[name];
    return typeof group === "number" && group <= match.groupCount() ? (match.group(group) ?? "") : "";
  });
}

function replace(text: string, search: string, replacement: string): string {
  if (search.length < 2 || !search.startsWith("/") || !search.endsWith("/")) {
    return joinWithin(search === "" ? ["", ...Array.from(text), ""] : text.split(search), replacement);
  }
  let result = "";
  let copied = 0;
  for (const match of matchesOf(compile(search.slice(1, -1), 1), text)) {
    result += text.slice(copied, match.start()) + expand(replacement, match);
    copied = match.end();
    checkCharacters(result.length);
  }
  return result + text.slice(copied);
}

export const regexes: Family = {
  regex: { parameters: [TEXT, TEXT], returns: matchType, run: regex },
  regexall: { parameters: [TEXT, TEXT], returns: (pattern) => listType(matchType(pattern)), run: regexall },
  replace: onText(3, replace),
};
