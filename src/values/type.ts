import { memoizedWeakly } from "../base/memoized";
import type { Value } from "./value";

export type Type = PrimitiveType | UndecidedType | CollectionType | TupleType | ObjectType;

export interface PrimitiveType {
  readonly kind: "string" | "number" | "bool";
}

/** `dynamic`: Terraform does not know the type yet, or `any` in a constraint. `opaque`: it may, but we do not. */
export interface UndecidedType {
  readonly kind: "dynamic" | "opaque";
}

export interface CollectionType {
  readonly kind: "list" | "set" | "map";
  readonly element: Type;
  /** A loose list may really be a tuple, and a loose map an object, of members that we cannot count. */
  readonly loose?: true;
  /** In a loose map: it has some of this object's attributes and no others, as `merge(var.settings, { id = 1 })` has. */
  readonly partOf?: ObjectType;
}

export interface TupleType {
  readonly kind: "tuple";
  readonly elements: readonly Type[];
}

export interface ObjectType {
  readonly kind: "object";
  readonly attributes: ReadonlyMap<string, Type>;
  /** Only in a constraint: the attributes that may be left out, each with its default if it has one. */
  readonly optional?: ReadonlyMap<string, Value | undefined>;
  /** It may have more attributes than these. */
  readonly open?: true;
  /** It lists what a provider's table has, and is open because another release may have more. */
  readonly ofProvider?: true;
  /** In the value of an open object: what an attribute that it does not list holds, if we can say more than opaque. */
  readonly unlisted?: (name: string) => Value;
}

export const STRING: Type = { kind: "string" };
export const NUMBER: Type = { kind: "number" };
export const BOOL: Type = { kind: "bool" };
export const DYNAMIC: UndecidedType = { kind: "dynamic" };
export const OPAQUE: UndecidedType = { kind: "opaque" };

export const listType = (element: Type): CollectionType => ({ kind: "list", element });
export const setType = (element: Type): CollectionType => ({ kind: "set", element });
export const mapType = (element: Type): CollectionType => ({ kind: "map", element });
export const looseType = (kind: "list" | "map", element: Type): CollectionType => ({ kind, element, loose: true });
export const tupleType = (elements: readonly Type[]): TupleType => ({ kind: "tuple", elements });
export const objectType = (attributes: Iterable<readonly [string, Type]>): ObjectType => ({
  kind: "object",
  attributes: new Map(attributes),
});

export function isPrimitive(type: Type): type is PrimitiveType {
  const { kind } = type;
  return kind === "string" || kind === "number" || kind === "bool";
}

export function isUndecided(type: Type): type is UndecidedType {
  const { kind } = type;
  return kind === "dynamic" || kind === "opaque";
}

export function isCollection(type: Type): type is CollectionType {
  const { kind } = type;
  return kind === "list" || kind === "set" || kind === "map";
}

export function isSequenceType({ kind }: Type): boolean {
  return kind === "list" || kind === "set" || kind === "tuple";
}

export function isMappingType({ kind }: Type): boolean {
  return kind === "map" || kind === "object";
}

export function isOpenType(type: Type): boolean {
  return type.kind === "object" && type.open === true;
}

/** The attributes that a value of this type can have, where the type names them. */
export function attributeTypes(type: Type): ReadonlyMap<string, Type> | undefined {
  return type.kind === "object" ? type.attributes : type.kind === "map" ? type.partOf?.attributes : undefined;
}

export function memberTypes(type: Type): readonly Type[] {
  if (isCollection(type)) return [type.element];
  if (type.kind === "tuple") return type.elements;
  return type.kind === "object" ? [...type.attributes.values()] : [];
}

function mapMemberTypes(type: Type, change: (member: Type) => Type): Type {
  if (isCollection(type)) return { ...type, element: change(type.element) };
  if (type.kind === "tuple") return tupleType(type.elements.map(change));
  if (type.kind !== "object") return type;
  const attributes = new Map([...type.attributes].map(([name, member]) => [name, change(member)]));
  return type.open
    ? { kind: "object", attributes, open: true, ofProvider: type.ofProvider }
    : { kind: "object", attributes };
}

// A type's census is one number: these flags for what lies anywhere in it, plus its written-out size in units of ONE.
const HOLDS_DYNAMIC = 1;
const HOLDS_OPTIONAL = 2;
const HOLDS_INEXACT = 4;
const ONE = 8;

/** Types share their members, so a large one is counted once. Keeping a small one would cost more than counting it. */
const censuses = new WeakMap<Type, number>();
const SMALLEST_KEPT = 6 * ONE;

function censusOf(type: Type): number {
  switch (type.kind) {
    case "string":
    case "bool":
    case "number":
      return ONE;
    case "dynamic":
      return ONE + HOLDS_DYNAMIC;
    case "opaque":
      return ONE + HOLDS_INEXACT;
    case "list":
    case "set":
    case "map": {
      const element = censusOf(type.element);
      return ONE + element + (type.loose ? HOLDS_INEXACT & ~(element % ONE) : 0);
    }
    case "tuple":
      return type.elements.length === 0 ? ONE : censusOfMembers(type);
    case "object":
      return censusOfMembers(type);
  }
}

function censusOfMembers(type: TupleType | ObjectType): number {
  const kept = censuses.get(type);
  if (kept !== undefined) return kept;
  let flags = (isExactKind(type) ? 0 : HOLDS_INEXACT) | (type.kind === "object" && type.optional ? HOLDS_OPTIONAL : 0);
  let size = ONE;
  for (const member of memberTypes(type)) {
    const inner = censusOf(member);
    flags |= inner % ONE;
    size += inner - (inner % ONE);
  }
  // Nothing writes a provider's object out.
  const census = flags + (isOpenType(type) ? ONE : size);
  if (size >= SMALLEST_KEPT || isOpenType(type)) censuses.set(type, census);
  return census;
}

const holds = (type: Type, flags: number): boolean => ((censusOf(type) % ONE) & flags) !== 0;

export const sizeOfType = (type: Type): number => Math.floor(censusOf(type) / ONE);
export const hasDynamic = (type: Type): boolean => holds(type, HOLDS_DYNAMIC);

/** True when this is the very type that Terraform has, down to the last member. */
export const isExact = (type: Type): boolean => !holds(type, HOLDS_INEXACT);

/** The same, for the outermost level alone. */
export function isExactKind(type: Type): boolean {
  return type.kind !== "opaque" && !(isCollection(type) && type.loose) && !isOpenType(type);
}

export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if (isCollection(a) && isCollection(b)) {
    const hasSameKeys = a.partOf ? sameAs(a.partOf, b.partOf) : !b.partOf;
    return a.loose === b.loose && hasSameKeys && sameType(a.element, b.element);
  }
  if (a.kind === "tuple" && b.kind === "tuple") {
    return a.elements.length === b.elements.length && a.elements.every((type, i) => sameAs(type, b.elements[i]));
  }
  if (a.kind === "object" && b.kind === "object") {
    if (a.open !== b.open || a.attributes.size !== b.attributes.size) return false;
    for (const name of a.attributes.keys()) if (!sameAs(a.attributes.get(name), b.attributes.get(name))) return false;
  }
  return true;
}

function sameAs(type: Type | undefined, other: Type | undefined): boolean {
  return type === other || (type !== undefined && other !== undefined && sameType(type, other));
}

/** The type of a value that meets a constraint: `any` becomes `undecided`, and no attribute is optional. */
export function settledType(constraint: Type, undecided: UndecidedType = DYNAMIC): Type {
  if (constraint.kind === "dynamic") return undecided;
  if (isPrimitive(constraint)) return constraint;
  if (!holds(constraint, undecided.kind === "dynamic" ? HOLDS_OPTIONAL : HOLDS_OPTIONAL | HOLDS_DYNAMIC))
    return constraint;
  return undecided.kind === "dynamic" ? settledToDynamic(constraint) : settledToOpaque(constraint);
}

const settledToDynamic = memoizedWeakly((type: Type): Type => mapMemberTypes(type, (member) => settledType(member)));
const settledToOpaque = memoizedWeakly((type: Type): Type =>
  mapMemberTypes(type, (member) => settledType(member, OPAQUE)),
);

/** What holds for a value that has one of these types, when we cannot tell which. Nothing is converted. */
export function eitherType(types: readonly Type[]): Type {
  const [first] = types;
  if (first === undefined) return OPAQUE;
  if (types.every((type) => sameType(type, first))) return first;
  if (types.some(isOpenType)) return OPAQUE;
  const members = (): Type => eitherType(types.flatMap(memberTypes));
  if (types.every((type) => type.kind === "list" || type.kind === "tuple")) return looseType("list", members());
  return types.every(isMappingType) ? looseType("map", members()) : OPAQUE;
}

/** The type of whichever member a loop over this type meets. */
export function elementType(type: Type): Type {
  if (type.kind === "dynamic") return DYNAMIC;
  return isOpenType(type) ? OPAQUE : eitherType(memberTypes(type));
}
