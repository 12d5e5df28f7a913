import { prose } from "../base/prose";
import { compareStrings } from "../values/order";
import { opaqueFrom, unknownFrom } from "../values/pending";
import { canonicalText, hasKnownLength } from "../values/set";
import type { Type } from "../values/type";
import { DYNAMIC, NUMBER, OPAQUE, STRING, elementType, listType, looseType, tupleType } from "../values/type";
import { hasUnknown, isWhollyKnown, list, membersOf, nullOf, sequence, type Value } from "../values/value";
import { decimalOf, integerOf, textList, textsOf } from "./arguments";
import { LISTS, SEQUENCES, expectKind, reject } from "./rejection";
import { ANY, CONTAINER, NUMERIC, TEXTS, type Call, type Family } from "./signature";

/** The member at a position that wraps around, in both directions. */
function wrapped<T>(members: readonly T[], index: Value): T {
  integerOf(index, 1);
  const member = members.at(decimalOf(index).mod(members.length).toNumber());
  return member ?? reject(prose`it cannot take an element of an empty list`, 0);
}

function elementTypeAt(source: Value, index: Value): Type {
  expectKind(source, LISTS, 0);
  const { type } = source;
  if (type.kind === "tuple" && index.kind === "number") return wrapped(type.elements, index);
  return type.kind === "tuple" && index.kind === "unknown" ? DYNAMIC : elementType(type);
}

function sliceType(source: Value, start: Value, end: Value): Type {
  expectKind(source, LISTS, 0);
  const { type } = source;
  const knownLength = source.kind === "sequence" ? source.items.length : Infinity;
  const length = type.kind === "tuple" ? type.elements.length : knownLength;
  const [from, to] = [start, end].map((bound, i) => {
    if (bound.kind !== "number") return undefined;
    const position = integerOf(bound, i + 1);
    if (position < 0) reject(prose`a position must not be negative`, i + 1);
    return position > length ? reject(prose`this position is past the end of a list of ${length}`, i + 1) : position;
  });
  const hasBounds = from !== undefined && to !== undefined;
  if (hasBounds && from > to) reject(prose`the start must not come after the end`, 1);
  if (type.kind === "list") return type;
  if (type.kind === "tuple" && hasBounds) return tupleType(type.elements.slice(from, to));
  return start.kind === "unknown" || end.kind === "unknown" ? DYNAMIC : looseType("list", elementType(type));
}

function reverseType(source: Value): Type {
  expectKind(source, SEQUENCES, 0);
  const { type } = source;
  if (type.kind === "tuple") return tupleType(type.elements.toReversed());
  if (type.kind === "set") return listType(type.element);
  return type.kind === "list" ? type : looseType("list", OPAQUE);
}

function reverse({ type }: Call, source: Value): Value {
  const isOrderHidden = source.kind === "sequence" && !hasKnownLength(source);
  return isOrderHidden ? opaqueFrom([source], type) : sequence(type, membersOf(source).toReversed());
}

function oneType(source: Value): Type {
  expectKind(source, SEQUENCES, 0);
  const { type } = source;
  if (type.kind !== "tuple") return type.kind === "list" && type.loose ? OPAQUE : elementType(type);
  checkAtMostOne(type.elements.length);
  return type.elements[0] ?? DYNAMIC;
}

function one({ type }: Call, source: Value): Value {
  if (source.kind === "sequence" && !hasKnownLength(source)) return unknownFrom([source], type);
  const members = membersOf(source);
  checkAtMostOne(members.length);
  return members[0] ?? nullOf(type);
}

function checkAtMostOne(length: number): void {
  if (length > 1) reject(prose`it takes at most one element, and this has ${length}`, 0);
}

function chunklist({ type }: Call, source: Value, size: Value): Value {
  const members = membersOf(source);
  const step = integerOf(size, 1) || members.length;
  if (step < 0) reject(prose`the size must not be negative`, 1);
  const chunks: Value[] = [];
  for (let at = 0; at < members.length; at += step) chunks.push(sequence(source.type, members.slice(at, at + step)));
  return sequence(type, chunks);
}

function distinct({ type }: Call, source: Value): Value {
  const seen = new Set<string>();
  const isNew = (text: string): boolean => !seen.has(text) && Boolean(seen.add(text));
  return sequence(
    type,
    membersOf(source).filter((member) => isNew(canonicalText(member))),
  );
}

/** Any member may move, but the length stays. */
function sort({ type }: Call, source: Value): Value {
  if (isWhollyKnown(source)) return textList(textsOf(source, 0).sort(compareStrings));
  if (source.kind === "unknown") return unknownFrom([source], type, { min: source.min, max: source.max });
  if (source.kind === "opaque") return opaqueFrom([source], type);
  const member = hasUnknown(source) ? unknownFrom([source], STRING) : opaqueFrom([source], STRING);
  return list(
    STRING,
    membersOf(source).map(() => member),
  );
}

export const lists: Family = {
  element: {
    parameters: [CONTAINER, NUMERIC],
    returns: elementTypeAt,
    mayBeNull: true,
    run: (_, source, index) => wrapped(membersOf(source), index),
  },
  slice: {
    parameters: [CONTAINER, NUMERIC, NUMERIC],
    returns: sliceType,
    run: ({ type }, source, start, end) =>
      sequence(type, membersOf(source).slice(integerOf(start, 1), integerOf(end, 2))),
  },
  reverse: { parameters: [CONTAINER], returns: reverseType, run: reverse },
  one: { parameters: [{ ...ANY, sees: "members" }], returns: oneType, mayBeNull: true, run: one },
  chunklist: {
    parameters: [
      { ...CONTAINER, type: listType(DYNAMIC) },
      { type: NUMBER, marks: "outer" },
    ],
    returns: ({ type }) => listType(type),
    run: chunklist,
  },
  distinct: { parameters: [{ type: listType(DYNAMIC) }], returns: ({ type }) => type, run: distinct },
  compact: {
    parameters: [TEXTS],
    returns: listType(STRING),
    run: (_, source) =>
      list(
        STRING,
        membersOf(source).filter((item) => item.kind === "string" && item.value !== ""),
      ),
  },
  sort: { parameters: [{ ...TEXTS, sees: "anything" }], returns: listType(STRING), run: sort },
};
