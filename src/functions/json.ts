import { momoa } from "../base/libraries";
import { memoizedByText } from "../base/memoized";
import { prose, type Prose } from "../base/prose";
import { pendingFrom } from "../values/pending";
import {
  BOOL,
  DYNAMIC,
  NUMBER,
  OPAQUE,
  STRING,
  isMappingType,
  isSequenceType,
  sameType,
  type Type,
} from "../values/type";
import { NULL, bool, isPending, number, object, string, tuple, type Value } from "../values/value";
import { isPlain, textOf } from "./arguments";
import { checkElements } from "./limits";
import { giveUp, reject } from "./rejection";
import { ANYTHING, TEXT, type Call, type Family } from "./signature";

/** Go also escapes what is special in HTML. */
export function jsonString(text: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[<>&\u2028\u2029]/g, escape);
}

export function jsonText(value: Value): string {
  switch (value.kind) {
    case "null":
      return "null";
    case "bool":
      return String(value.value);
    case "string":
      return jsonString(value.value);
    case "number":
      return value.value.isFinite() ? value.value.toString() : reject(prose`JSON cannot hold an infinite number`);
    case "sequence":
      return `[${value.items.map(jsonText).join(",")}]`;
    case "mapping":
      return `{${[...value.entries].map(([key, member]) => `${jsonString(key)}:${jsonText(member)}`).join(",")}}`;
    default:
      return giveUp();
  }
}

function jsonencode(_: Call, value: Value): Value {
  if (isPlain(value)) return string(jsonText(value));
  const { type } = value;
  const opening = isMappingType(type) ? "{" : isSequenceType(type) ? "[" : type.kind === "string" ? '"' : undefined;
  const isNotNull = !isPending(value) || (value.kind === "unknown" && value.notNull);
  return pendingFrom([value], STRING, { prefix: isNotNull ? opening : undefined });
}

/** The parser that gives positions takes 100 bytes of memory for a character. */
const MAX_CHARACTERS_EXPLAINED = 1_000_000;

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s,:"[\]{}]+/g;

/** Terraform stops reading at a closing bracket too many, and says nothing. */
function withoutSurplus(text: string): string {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "[" || token === "{") depth += 1;
    if ((token === "]" || token === "}") && (depth -= 1) < 0) return text.slice(0, index);
  }
  return text;
}

/** The errors of `JSON.parse` do not always have a position. */
function whereInvalid(text: string): Prose {
  if (text.length > MAX_CHARACTERS_EXPLAINED || !text.includes("\n")) return [];
  try {
    momoa().parse(text, { mode: "json" });
    return [];
  } catch (error) {
    const { line } = error as { line?: number };
    return line === undefined ? [] : prose` at line ${line}`;
  }
}

function checkSyntax(text: string): void {
  if (text.startsWith("\uFEFF")) reject(prose`JSON must not start with a byte-order mark`, 0);
  try {
    JSON.parse(withoutSurplus(text));
  } catch {
    if (text.trim() === "") reject(prose`the text is empty, which is not valid JSON`, 0);
    reject(prose`this is not valid JSON${whereInvalid(text)}`, 0);
  }
}

/** `JSON.parse` would round the numbers, so the value is built from the tokens. */
const decodeJson = memoizedByText((text: string): Value => {
  checkSyntax(text);
  const tokens = text.matchAll(TOKEN);
  let count = 0;
  const next = (): string => tokens.next().value?.[0] ?? giveUp();
  const read = (token: string): Value => {
    checkElements((count += 1));
    if (token === "[") {
      const items: Value[] = [];
      for (let start = next(); start !== "]"; start = next()) items.push(read(start));
      return tuple(items);
    }
    if (token !== "{") return scalar(token);
    const entries = new Map<string, Value>();
    for (let start = next(); start !== "}"; start = next()) {
      const [key, member] = [textOf(scalar(start)), read(next())];
      if (!sameType(member.type, (entries.get(key) ?? member).type)) {
        reject(prose`an object has one key twice, with values of different types`, 0);
      }
      entries.set(key, member);
    }
    return object(entries);
  };
  return read(next());
});

function scalar(token: string): Value {
  // Going through UTF-8 replaces half a surrogate pair, as Go does.
  if (token.startsWith('"')) return string(Buffer.from(JSON.parse(token) as string).toString());
  if (token === "true" || token === "false") return bool(token === "true");
  return token === "null" ? NULL : exactNumber(token);
}

/** Numbers print without an exponent, so a vast one would fill the memory. */
export const exactNumber = (text: string): Value => (/e[+-]?\d{5}/i.test(text) ? giveUp() : number(text));

/** The known start of an unknown document can tell its type. */
function decodedType(text: Value): Type {
  if (text.kind !== "unknown") return OPAQUE;
  const start = text.prefix?.trim() ?? "";
  if (start.startsWith('"')) return STRING;
  return /^[tf]/.test(start) ? BOOL : /^[-.\d]/.test(start) ? NUMBER : DYNAMIC;
}

export const json: Family = {
  jsonencode: { parameters: [ANYTHING], returns: STRING, run: jsonencode },
  jsondecode: { parameters: [TEXT], returns: decodedType, mayBeNull: true, run: (_, text) => decodeJson(textOf(text)) },
};
