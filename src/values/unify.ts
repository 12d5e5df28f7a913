import { isConvertible } from "./convertible";
import {
  DYNAMIC,
  OPAQUE,
  STRING,
  hasDynamic,
  isCollection,
  isExact,
  isExactKind,
  isMappingType,
  isOpenType,
  isPrimitive,
  isSequenceType,
  looseType,
  memberTypes,
  objectType,
  sameType,
  tupleType,
  type Type,
} from "./type";

/**
 * The one type that Terraform converts all of these to, or undefined when it certainly finds none.
 * The answer is opaque or loose wherever it depends on something that we do not know.
 */
export function unify(all: readonly Type[]): Type | undefined {
  const types = all.filter((type) => type.kind !== "dynamic");
  const [first] = types;
  if (first === undefined) return DYNAMIC;
  const hasTypeToCome = types.length < all.length;
  if (types.every((type) => sameType(type, first)) && (!hasTypeToCome || isPrimitive(first))) return first;
  if (types.some((type) => type.kind === "opaque")) {
    const rest = types.filter((type) => type.kind !== "opaque");
    return rest.some((type) => type.kind === "string") && rest.every(isPrimitive) ? STRING : OPAQUE;
  }
  // Nothing that is still to come reconciles these two.
  if (["object", "tuple"].every((kind) => types.some((type) => type.kind === kind))) return undefined;
  const unified = unifyDecided(types);
  // Beside a type that is still to come, Terraform unifies primitives alone, and leaves the rest with no error.
  return hasTypeToCome && unified?.kind !== "string" ? DYNAMIC : unified;
}

function unifyDecided(types: readonly Type[]): Type | undefined {
  if (types.every(isPrimitive)) return types.some((type) => type.kind === "string") ? STRING : undefined;
  if (!types.every(isSequenceType) && !types.every(isMappingType)) return undefined;
  if (types.some(isOpenType)) return OPAQUE;
  const isMixed = types.some((type) => type.kind !== types[0]?.kind);
  // A set is never unified member by member with a list or a tuple.
  if (isMixed && types.some((type) => type.kind === "set")) return oneOf(types);
  if (isMixed && makesNoMap(types)) return oneOf(types, ["object"]) ?? OPAQUE;
  const unified =
    (isMixed ? unifyInTwoSteps(types) : undefined) ??
    (types.every(isSequenceType) ? unifyTuples(types) : unifyObjects(types));
  return unified ?? (isMixed ? oneOf(types) : undefined);
}

/** Terraform first makes one list of the tuples, or one map of the objects, and only then looks at the collections. */
function unifyInTwoSteps(types: readonly Type[]): Type | undefined {
  const members = types.filter((type) => !isCollection(type)).flatMap(memberTypes);
  const element = members.length > 0 && types.every(isExact) ? unify(members) : undefined;
  const collections = types.filter(isCollection);
  return element && collections[0] && !hasDynamic(element)
    ? unify([{ kind: collections[0].kind, element }, ...collections])
    : undefined;
}

const isMapOfAny = (type: Type): boolean => type.kind === "map" && type.element.kind === "dynamic";

/** `{ a = "x", b = [] }` makes no map, even beside `tomap({})`, whose element type would admit anything. */
function makesNoMap(types: readonly Type[]): boolean {
  const objects = types.filter((type) => !isMapOfAny(type));
  return objects.every(({ kind }) => kind === "object") && unify(objects.flatMap(memberTypes)) === undefined;
}

const PREFERRED: readonly Type["kind"][] = ["list", "set", "tuple", "map", "object"];

/** Terraform's last resort is one of the types themselves, even if converting to it drops attributes. */
function oneOf(types: readonly Type[], kinds: readonly Type["kind"][] = PREFERRED): Type | undefined {
  if (!types.every(isExact)) return OPAQUE;
  for (const kind of kinds) {
    const [first, ...others] = distinctTypes(types.filter((type) => type.kind === kind)).filter((candidate) =>
      types.every((type) => isConvertible(type, candidate) && fillsElement(type, candidate)),
    );
    if (first) return others.length === 0 ? first : OPAQUE;
  }
  return undefined;
}

/** An object becomes a map of any type only if its attributes have one in common. */
function fillsElement(from: Type, to: Type): boolean {
  return !isMapOfAny(to) || from.kind !== "object" || unify(memberTypes(from)) !== undefined;
}

function distinctTypes(types: readonly Type[]): Type[] {
  return types.filter((type, i) => types.findIndex((other) => sameType(other, type)) === i);
}

function unifyTuples(types: readonly Type[]): Type | undefined {
  const tuples = types.filter((type) => type.kind === "tuple");
  const [first] = tuples;
  if (first && tuples.length === types.length && tuples.every((t) => t.elements.length === first.elements.length)) {
    const elements = first.elements.map((_, i) => unify(tuples.map((type) => type.elements[i] ?? DYNAMIC)));
    return elements.every((type) => type !== undefined) ? tupleType(elements) : undefined;
  }
  return unifyMembers(types, types[0]?.kind === "set" ? "set" : "list");
}

function unifyObjects(types: readonly Type[]): Type | undefined {
  const objects = types.filter((type) => type.kind === "object");
  const names = [...(objects[0]?.attributes.keys() ?? [])];
  const alike = objects.every((t) => t.attributes.size === names.length && names.every((n) => t.attributes.has(n)));
  if (objects.length < types.length || !alike) return unifyMembers(types, "map");

  const attributes: [string, Type][] = [];
  for (const name of names) {
    const type = unify(objects.map((object) => object.attributes.get(name) ?? DYNAMIC));
    if (type === undefined) return undefined;
    attributes.push([name, type]);
  }
  return objectType(attributes);
}

function unifyMembers(types: readonly Type[], kind: "list" | "set" | "map"): Type | undefined {
  const element = unify(types.flatMap(memberTypes));
  if (kind === "set" || types.every(isExactKind)) return element && { kind, element };
  // A loose collection may be empty, and then its members clash with nothing. It may also have the shape of the
  // others, and then each member is unified on its own.
  const loose = types.filter((type) => !isExactKind(type)).flatMap(memberTypes);
  const isUniform = (unified: Type): boolean =>
    types
      .filter(isExactKind)
      .flatMap(memberTypes)
      .every((member) => sameType(unify([member, ...loose]) ?? OPAQUE, unified));
  return looseType(kind, element && isUniform(element) ? element : OPAQUE);
}
