import { sortedByKey } from "../values/order";
import { opaqueFrom, unknownFrom } from "../values/pending";
import {
  attributeTypes,
  DYNAMIC,
  eitherType,
  isExact,
  isExactKind,
  isUndecided,
  looseType,
  OPAQUE,
  sameType,
  settledType,
  type ObjectType,
  type Type,
} from "../values/type";
import { markIf, sortedMapping, sortedObject, type Value } from "../values/value";
import { isOpen, possibleMembers } from "./arguments";
import { MAPPINGS, expectKind } from "./rejection";
import { ANYTHING, type Call, type Family } from "./signature";

function mergedType(...args: Value[]): Type {
  // Terraform checks no further than the first argument with no type, such as a bare null.
  const untyped = args.findIndex(({ type }) => isUndecided(type));
  args.slice(0, untyped === -1 ? undefined : untyped).forEach((arg, i) => expectKind(arg, MAPPINGS, i));

  const isUntyped = args[untyped]?.type.kind === "dynamic";
  if (isUntyped && !args.some((arg) => arg.kind === "opaque" || isOpen(arg))) return DYNAMIC;

  const [first] = args;
  const isOneMapType = first?.type.kind === "map" && args.every(({ type }) => sameType(type, first.type));
  if (isOneMapType && (args.length === 1 || isExact(first.type))) return first.type;
  const hasKeysToCome = ({ kind, type }: Value): boolean =>
    kind === "unknown" && (type.kind === "dynamic" || (type.kind === "map" && !type.loose));
  if (args.some(hasKeysToCome)) return DYNAMIC;

  const present = args.filter(({ kind }) => kind !== "null");
  const isObject = args.some(({ type }) => type.kind !== "map") || args.every(({ type }) => isExact(type));
  const hasKnownKeys = (arg: Value): boolean =>
    arg.kind === "mapping" ? !isOpen(arg) : arg.kind === "unknown" && isExactKind(arg.type);
  if (isObject && present.every(hasKnownKeys)) {
    const attributes = new Map<string, Type>();
    for (const arg of present) forEachAttribute(arg, (type, name) => attributes.set(name, type));
    return { kind: "object", attributes };
  }
  const map = looseType("map", eitherType(present.flatMap(possibleMembers)));
  const partOf = possibleAttributes(present);
  return partOf ? { ...map, partOf } : map;
}

/** All that the merge of some objects can hold. An opaque one may be null, and then adds and replaces nothing. */
function possibleAttributes(args: readonly Value[]): ObjectType | undefined {
  const isListed = (arg: Value): boolean =>
    arg.kind !== "unknown" && !isOpen(arg) && attributeTypes(arg.type) !== undefined;
  if (!args.every(isListed)) return undefined;
  const attributes = new Map<string, Type>();
  for (const arg of args) {
    forEachAttribute(arg, (type, name) => {
      const own = settledType(type, OPAQUE);
      const earlier = attributes.get(name);
      attributes.set(name, earlier && arg.kind === "opaque" ? eitherType([earlier, own]) : own);
    });
  }
  return { kind: "object", attributes };
}

function forEachAttribute(arg: Value, visit: (type: Type, name: string) => void): void {
  if (arg.kind === "mapping") arg.entries.forEach(({ type }, name) => visit(type, name));
  else attributeTypes(arg.type)?.forEach(visit);
}

function merge({ type }: Call, ...args: Value[]): Value {
  if (args.some(({ kind }) => kind === "unknown")) return unknownFrom(args, type);
  // A null is skipped with its mark, and an opaque argument may be null.
  const sensitive = args.some((arg) => arg.kind === "mapping" && arg.sensitive);
  if (args.some((arg) => arg.kind === "opaque" || isOpen(arg))) return markIf(opaqueFrom(args, type), sensitive);
  const entries = new Map<string, Value>();
  args.forEach((arg, i) => {
    if (arg.kind !== "null" && (arg.kind !== "sequence" || arg.items.length > 0)) expectKind(arg, MAPPINGS, i);
    if (arg.kind === "mapping") arg.entries.forEach((member, name) => entries.set(name, member));
  });
  const sorted = sortedByKey(entries);
  return markIf(type.kind === "map" ? sortedMapping(type, sorted) : sortedObject(sorted), sensitive);
}

export const merging: Family = {
  merge: { parameters: [], rest: { ...ANYTHING, marks: "own" }, returns: mergedType, run: merge },
};
