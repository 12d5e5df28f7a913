import { prose } from "../base/prose";
import { convert, convertToUnified } from "../values/convert";
import { compareStrings } from "../values/order";
import { opaqueFrom, unknownFrom } from "../values/pending";
import {
  DYNAMIC,
  OPAQUE,
  STRING,
  eitherType,
  elementType,
  listType,
  looseType,
  mapType,
  objectType,
  tupleType,
  type ObjectType,
  type Type,
} from "../values/type";
import {
  hasSensitive,
  isPending,
  isWhollyKnown,
  map,
  mapping,
  markIf,
  membersOf,
  object,
  sequence,
  string,
  tuple,
  type Value,
} from "../values/value";
import { isOpen, textList, textsOf } from "./arguments";
import { LISTS, MAPPINGS, expectKind, reject, typeInWords } from "./rejection";
import { ANYTHING, CONTAINER, TEXTS, type Call, type Family } from "./signature";

const isClosedObject = (type: Type): type is ObjectType => type.kind === "object" && !type.open;
const namesOf = (type: ObjectType): string[] => [...type.attributes.keys()].sort(compareStrings);

/** A map gives a list, and an object a tuple. */
function sequenceTypeFor(source: Value, memberType: (member: Type) => Type): Type {
  expectKind(source, MAPPINGS, 0);
  const { type } = source;
  if (isClosedObject(type)) return tupleType(namesOf(type).map((n) => memberType(type.attributes.get(n) ?? OPAQUE)));
  const element = memberType(elementType(type));
  return type.kind === "map" && !type.loose ? listType(element) : looseType("list", element);
}

function keys({ type }: Call, source: Value): Value {
  if (isClosedObject(source.type)) return tuple(namesOf(source.type).map(string));
  if (source.kind === "mapping" && !isOpen(source)) return sequence(type, [...source.entries.keys()].map(string));
  const isUnknownMap = source.kind === "unknown" && source.type.kind === "map" && !source.type.loose;
  return isUnknownMap ? unknownFrom([source], type) : opaqueFrom([source], type);
}

function lookupType(source: Value, key: Value, fallback?: Value): Type {
  expectKind(source, MAPPINGS, 0);
  const { type } = source;
  if (type.kind === "map" && !type.loose) {
    if (fallback === undefined || convert(fallback, type.element).kind !== "mismatch") return type.element;
    reject(prose`the default must convert to the type of the map's values, ${typeInWords(type.element)}`, 2);
  }
  if (type.kind === "object" && key.kind === "unknown") return DYNAMIC;
  if (type.kind === "object" && key.kind === "string") {
    const found = type.attributes.get(key.value) ?? (type.open ? OPAQUE : fallback?.type);
    return found ?? reject(prose`the object has no such attribute, and no default is given`, 1);
  }
  return key.kind === "unknown" ? OPAQUE : eitherType([elementType(type), ...(fallback ? [fallback.type] : [])]);
}

function lookup({ type }: Call, source: Value, key: Value, fallback?: Value): Value {
  if (source.kind === "unknown" || key.kind === "unknown") return unknownFrom([source, key], type);
  if (key.kind !== "string") return opaqueFrom([key, source], type);
  const member = source.kind === "mapping" ? source.entries.get(key.value) : undefined;
  if (member) return member;
  const isAbsent = isClosedObject(source.type) ? !source.type.attributes.has(key.value) : !isPending(source);
  if (!isAbsent || isOpen(source)) return opaqueFrom([source], type);
  if (fallback === undefined) reject(prose`the map has no such key, and no default is given`, 1);
  const converted = source.type.kind === "object" ? fallback : convertToUnified(fallback, type);
  return converted.kind === "mismatch" ? opaqueFrom([fallback], type) : converted;
}

function zipmapType(names: Value, members: Value): Type {
  expectKind(members, LISTS, 1);
  const { type } = members;
  if (type.kind === "list" && !type.loose) return mapType(type.element);
  if (names.kind === "unknown" || membersOf(names).some(({ kind }) => kind === "unknown")) return DYNAMIC;
  if (type.kind !== "tuple" || !isWhollyKnown(names)) return looseType("map", elementType(type));
  checkSameLength(names, type.elements.length);
  return objectType(textsOf(names, 0).map((name, i) => [name, type.elements[i] ?? OPAQUE]));
}

function zipmap({ type }: Call, names: Value, members: Value): Value {
  const items = membersOf(members);
  checkSameLength(names, items.length);
  const texts = textsOf(names, 0);
  const entries = items.map((item, i) => [texts[i] ?? "", item] as const);
  return markIf(type.kind === "object" ? object(entries) : mapping(type, entries), hasSensitive(names));
}

function checkSameLength(names: Value, count: number): void {
  const { length } = membersOf(names);
  if (length !== count) reject(prose`it needs as many keys as values, and has ${length} and ${count}`);
}

function transpose(_: Call, source: Value): Value {
  const holders = new Map<string, string[]>();
  for (const [key, members] of source.kind === "mapping" ? source.entries : []) {
    if (members.kind === "null") reject(prose`it takes a map of lists, and one of these is null`, 0);
    for (const text of textsOf(members, 0)) {
      if (!holders.get(text)?.push(key)) holders.set(text, [key]);
    }
  }
  return map(
    listType(STRING),
    [...holders].map(([text, names]) => [text, textList(names)]),
  );
}

export const maps: Family = {
  keys: {
    parameters: [{ ...CONTAINER, sees: "anything" }],
    returns: (source) => sequenceTypeFor(source, () => STRING),
    run: keys,
  },
  values: {
    parameters: [CONTAINER],
    returns: (source) => sequenceTypeFor(source, (member) => member),
    run: ({ type }, source) => (isOpen(source) ? opaqueFrom([], type) : sequence(type, membersOf(source))),
  },
  lookup: {
    parameters: [
      { ...CONTAINER, sees: "anything" },
      { type: STRING, sees: "anything", marks: "outer" },
    ],
    rest: { ...ANYTHING, marks: "own" },
    most: 3,
    returns: lookupType,
    mayBeNull: true,
    run: lookup,
  },
  zipmap: { parameters: [{ ...TEXTS, marks: "outer" }, CONTAINER], returns: zipmapType, run: zipmap },
  transpose: { parameters: [{ type: mapType(listType(STRING)) }], returns: mapType(listType(STRING)), run: transpose },
};
