import { memoizedWeakly } from "../base/memoized";
import { isSpoiledByNull } from "./bare-null";
import { convertType, missingAttributes } from "./convert-type";
import { sortedByKey } from "./order";
import { opaqueFrom, unknownFrom } from "./pending";
import { hasKnownLength, set } from "./set";
import type { CollectionType, ObjectType, Type } from "./type";
import {
  DYNAMIC,
  OPAQUE,
  hasDynamic,
  isCollection,
  isExact,
  isExactKind,
  isOpenType,
  isSequenceType,
  isUndecided,
  memberTypes,
  sameType,
  settledType,
} from "./type";
import { unify } from "./unify";
import {
  NULL,
  annotated,
  bool,
  mapping,
  membersOf,
  nullOf,
  number,
  opaque,
  opaqueMeeting,
  sequence,
  sortedMapping,
  sortedObject,
  string,
  tuple,
  type Mapping,
  type Sequence,
  type Unknown,
  type Value,
} from "./value";
import { widenToOpaque } from "./widen";

/** A conversion that Terraform certainly refuses. */
export interface Mismatch {
  readonly kind: "mismatch";
  /** The keys and positions that lead to the part at fault. */
  readonly path: readonly (string | number)[];
  readonly actual: Value;
  readonly expected: Type;
  /** The required attributes that an object lacks. */
  readonly missing?: readonly string[];
}

const NUMERIC = /^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,4})?$/;
/** Terraform also reads binary exponents, and decimal ones too vast for us to print. */
const EXOTIC_NUMERIC = /^[+-]?(\d+\.?\d*|\.\d+)[eEpP][+-]?\d+$/;

const mismatch = (actual: Value, expected: Type): Mismatch => ({ kind: "mismatch", path: [], actual, expected });

/** Converts as Terraform does for a variable, an argument or a function's parameter. Marks and origins stay. */
export function convert(value: Value, target: Type): Value | Mismatch {
  if (value.type === target || isUndecided(target)) return value;
  const converted = convertNode(value, target);
  if (converted.kind === "mismatch" || converted === value) return converted;
  return annotated(converted, value.origin, converted.sensitive || value.sensitive);
}

/** Converts to a type that `unify` gave, which may be opaque in part. */
export function convertToUnified(value: Value, unified: Type): Value | Mismatch {
  const converted = convert(value, unified);
  return converted.kind === "mismatch" || isExact(unified) ? converted : widenToOpaque(converted, unified);
}

function convertNode(value: Value, target: Type): Value | Mismatch {
  switch (value.kind) {
    case "null": {
      const type = convertType(value.type, target);
      return type === undefined ? mismatch(value, target) : nullOf(type);
    }
    case "unknown":
    case "opaque": {
      const type = convertType(value.type, target);
      if (type === undefined) return { ...mismatch(value, target), missing: missingAttributes(value.type, target) };
      if (value.kind === "opaque") return opaque(settledType(type, OPAQUE), value.because, value.failed);
      if (type.kind === value.type.kind) return { ...value, type };
      return reshapeUnknown(value, type);
    }
    case "sequence":
      return isSequenceType(target) ? convertSequence(value, target) : mismatch(value, target);
    case "mapping":
      if (target.kind === "object") return convertToObject(value, target);
      return target.kind === "map" ? convertToMap(value, target) : mismatch(value, target);
    default:
      if (value.kind === target.kind) return value;
      if (target.kind === "string")
        return isRounded(value) ? opaque(target, "a repeating fraction") : string(primitiveText(value) ?? "");
      return (value.kind === "string" ? parse(value.value, target) : undefined) ?? mismatch(value, target);
  }
}

/** The length survives, and a list of known length is known, though its members are not. */
function reshapeUnknown(value: Unknown, type: Type): Value {
  const { notNull, type: source } = value;
  if (!isCollection(type) || isUndecided(source)) return unknownFrom([value], type, { notNull });
  if (!isExactKind(source)) return opaqueFrom([value], settledType(type, OPAQUE));
  const count = isCollection(source) ? undefined : memberTypes(source).length;
  const [least, max] = [count ?? value.min, count ?? value.max];
  const min = type.kind === "set" && least ? 1 : least;
  if (!notNull || max === undefined || min !== max || (type.kind === "map" && max > 0)) {
    return unknownFrom([value], type, { notNull, min, max });
  }
  const members = Array.from({ length: max }, () => unknownFrom([value], type.element));
  return type.kind === "map" ? mapping(type, []) : sequence(type, members);
}

/** Terraform rounds 1/3 in binary and we in decimal, so the last digits differ. */
const isRounded = (value: Value): boolean => value.kind === "number" && value.value.precision() > 150;

/** The text of a known string, number or bool. Negative zero keeps its sign. */
export function primitiveText(value: Value): string | undefined {
  if (value.kind === "string") return value.value;
  if (value.kind === "bool") return String(value.value);
  if (value.kind !== "number") return undefined;
  return value.value.isFinite() ? value.value.valueOf() : value.value.isNegative() ? "-Inf" : "+Inf";
}

function parse(text: string, target: Type): Value | undefined {
  if (target.kind === "number") {
    if (/^[+-]?[Ii]nf$/.test(text)) return number(text.startsWith("-") ? -Infinity : Infinity);
    if (NUMERIC.test(text)) return number(text);
    return EXOTIC_NUMERIC.test(text) ? opaque(target, "a number with an unusual exponent") : undefined;
  }
  if (target.kind !== "bool") return undefined;
  return text === "true" || text === "1" ? bool(true) : text === "false" || text === "0" ? bool(false) : undefined;
}

function convertSequence(value: Sequence, target: Type): Value | Mismatch {
  if (target.kind === "tuple") {
    if (value.items.length !== target.elements.length) return mismatch(value, target);
    const items = convertEach(value.items, undefined, (item, i) => convert(item, target.elements[i] ?? OPAQUE));
    return Array.isArray(items) ? tuple(items) : items;
  }
  if (!isCollection(target)) return mismatch(value, target);
  const converted = convertMembers(value, undefined, target);
  if ("kind" in converted) return converted;
  const { element, members } = converted;
  if (target.kind === "set") return set(element, members);
  const type = withElement(target, element);
  return hasKnownLength(value) ? sequence(type, members) : unknownFrom([value], type, { vague: true });
}

function convertToMap(value: Mapping, target: CollectionType): Value | Mismatch {
  if (isOpenType(value.type)) return opaqueMeeting(target);
  const keys = [...value.entries.keys()];
  const converted = convertMembers(value, keys, target);
  if ("kind" in converted) return converted;
  const entries = new Map<string, Value>();
  converted.members.forEach((member, position) => entries.set(keys[position] ?? "", member));
  return sortedMapping(withElement(target, converted.element), entries);
}

/** The very type where it can be, so that the value needs no converting when it meets that type again. */
function withElement(type: CollectionType, element: Type): CollectionType {
  return element === type.element ? type : { ...type, element };
}

/** Those of a mapping. A sequence has its positions. */
type Keys = readonly string[] | undefined;

function convertMembers(
  value: Value,
  keys: Keys,
  target: CollectionType,
): { element: Type; members: Value[] } | Mismatch {
  const members = convertEach(membersOf(value), keys, (member) => convert(member, target.element));
  if (!Array.isArray(members)) return members;
  if (!hasDynamic(target.element)) return { element: settledType(target.element), members };
  if (members.length === 0) {
    const kept = isCollection(value.type) ? convertType(value.type.element, target.element) : undefined;
    return { element: kept ?? settledType(target.element), members };
  }
  const element = unify(members.map(({ type }) => type));
  if (element === undefined || (target.element.kind === "dynamic" && isSpoiledByNull(value)))
    return mismatch(value, target);
  const unified = convertEach(members, keys, (member) => convertToUnified(member, element));
  if (!Array.isArray(unified)) return unified;
  if (!hasDynamic(element)) return { element, members: unified };
  const common = commonType(unified, element);
  return { element: common, members: unified.map((member) => widenToOpaque(member, common)) };
}

/** Where unifying left a gap, the members fill it if they agree. Terraform refuses most that do not, but not all. */
function commonType(members: readonly Value[], unified: Type): Type {
  const [first = DYNAMIC, ...rest] = members.map(({ type }) => type).filter(({ kind }) => kind !== "dynamic");
  return rest.every((type) => sameType(type, first)) ? first : settledType(unified, OPAQUE);
}

function convertEach(
  members: readonly Value[],
  keys: Keys,
  convertOne: (member: Value, position: number) => Value | Mismatch,
): Value[] | Mismatch {
  const results: Value[] = [];
  for (let position = 0; position < members.length; position++) {
    const converted = convertOne(members[position] ?? NULL, position);
    if (converted.kind === "mismatch") return { ...converted, path: [keys?.[position] ?? position, ...converted.path] };
    results.push(converted);
  }
  return results;
}

function convertToObject(value: Mapping, target: ObjectType): Value | Mismatch {
  if (target.open && sameType(value.type, target)) return value;
  const isOpen = isOpenType(value.type);
  const { names, attributes, sorted } = layoutOf(target);
  const members: Value[] = [];
  const missing: string[] = [];
  attributes.forEach(({ name, fallback, ifLeftOut }) => {
    const given = value.entries.get(name) ?? (isOpen ? opaqueFrom([]) : ifLeftOut);
    if (given) members.push(given.kind === "null" ? (fallback ?? given) : given);
    else missing.push(name);
  });
  if (missing.length > 0) return { ...mismatch(value, target), missing };
  const converted = convertEach(members, names, (member, i) => convert(member, attributes[i]?.type ?? OPAQUE));
  if (!Array.isArray(converted)) return converted;
  const entries = new Map<string, Value>();
  sorted.forEach((position, name) => entries.set(name, converted[position] ?? NULL));
  return sortedObject(entries);
}

/** The attributes of an object type as they are declared, and their positions in Terraform's order of keys. */
const layoutOf = memoizedWeakly(({ attributes, optional }: ObjectType) => {
  const names = [...attributes.keys()];
  return {
    names,
    attributes: names.map((name) => {
      const type = attributes.get(name) ?? OPAQUE;
      const fallback = optional?.get(name);
      const ifLeftOut = optional?.has(name) ? (fallback ?? nullOf(settledType(type))) : undefined;
      return { name, type, fallback, ifLeftOut };
    }),
    sorted: sortedByKey(new Map(names.map((name, position) => [name, position]))),
  };
});
