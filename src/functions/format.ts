import { prose } from "../base/prose";
import { opaqueFrom, pendingFrom, unknownFrom } from "../values/pending";
import { hasKnownLength } from "../values/set";
import { STRING, isSequenceType, isUndecided, listType } from "../values/type";
import { hasUnknown, isPending, list, membersOf, string, type Value } from "../values/value";
import { isPlain, textOf } from "./arguments";
import { formatVerb } from "./format-verb";
import { graphemes } from "./graphemes";
import { checkCharacters } from "./limits";
import { reject } from "./rejection";
import { ANYTHING, TEXT, type Call, type Family } from "./signature";

const VERB = /%(?:%|([-+# 0]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z])?)/g;

function formatText(pattern: string, args: readonly Value[]): string {
  let next = 1;
  let highest = 0;
  let size = 0;
  const text = pattern.replace(
    VERB,
    (whole, ...[flags = "", width, precision, index, letter]: (string | undefined)[]) => {
      if (whole === "%%") return "%";
      if (letter === undefined) reject(prose`the format string has a ${"%"} with no verb after it`, 0);
      const position = index === undefined ? next : Number(index);
      const value = args[position - 1] ?? reject(prose`the format string needs more than the ${args.length} given`, 0);
      next = position + 1;
      highest = Math.max(highest, position);
      const verb = {
        letter,
        flags,
        width: Number(width ?? 0),
        precision: precision === undefined ? undefined : Number(precision),
      };
      const part = formatVerb(verb, value, position);
      checkCharacters((size += part.length));
      return part;
    },
  );
  if (highest < args.length) reject(prose`the format string has no verb for this argument`, highest + 1);
  return text;
}

/** What follows a prefix may combine with its last character, so that one is known only if it is a delimiter. */
function safePrefix(text: string): string {
  return /[-_:;/\\,.(){}[\]|?!~ \t@#$%^&*+"']$/.test(text) ? text : graphemes(text).slice(0, -1).join("");
}

function format(_: Call, pattern: Value, ...args: Value[]): Value {
  if (pattern.kind === "string" && args.every(isPlain)) return string(formatText(pattern.value, args));
  const start = pattern.kind === "string" ? pattern.value.slice(0, Math.max(pattern.value.indexOf("%"), 0)) : "";
  return pendingFrom([pattern, ...args], STRING, { prefix: safePrefix(start) || undefined });
}

const isRepeated = (arg: Value): boolean => arg.kind !== "null" && isSequenceType(arg.type);

function formatlist({ type }: Call, pattern: Value, ...args: Value[]): Value {
  const hasUnknownLength = (arg: Value): boolean =>
    arg.kind === "sequence"
      ? !hasKnownLength(arg)
      : arg.kind === "unknown" && (isRepeated(arg) || arg.type.kind === "dynamic");
  const lengths = new Set(
    args.flatMap((arg) => (arg.kind === "sequence" && hasKnownLength(arg) ? arg.items.length : [])),
  );
  if (lengths.size > 1) reject(prose`the lists differ in length`);
  if (args.some(hasUnknownLength)) return unknownFrom(args, type);
  const mayBeRepeated = (arg: Value): boolean => isPending(arg) && (isRepeated(arg) || isUndecided(arg.type));
  if (args.some(mayBeRepeated)) return opaqueFrom(args, type);

  const [length = 1] = lengths;
  let size = 0;
  const items = Array.from({ length }, (_item, i): Value => {
    const row = args.map((arg) => (isRepeated(arg) ? (membersOf(arg)[i] ?? arg) : arg));
    if (row.some(hasUnknown)) return unknownFrom(row, STRING, { notNull: true });
    if (!row.every(isPlain)) return opaqueFrom(row, STRING);
    const text = formatText(textOf(pattern), row);
    checkCharacters((size += text.length));
    return string(text);
  });
  return list(STRING, items);
}

export const formatting: Family = {
  format: { parameters: [{ ...TEXT, sees: "anything" }], rest: ANYTHING, returns: STRING, run: format },
  formatlist: { parameters: [TEXT], rest: ANYTHING, returns: listType(STRING), run: formatlist },
};
