import { memoizedWeakly } from "../base/memoized";
import {
  OPAQUE,
  eitherType,
  hasDynamic,
  isCollection,
  isExactKind,
  isMappingType,
  isOpenType,
  isPrimitive,
  isUndecided,
  memberTypes,
  objectType,
  settledType,
  tupleType,
  type ObjectType,
  type Type,
} from "./type";
import { unify } from "./unify";

/** What an object lacks, or each object of a collection. */
export function missingAttributes(type: Type, target: Type): string[] | undefined {
  if (isCollection(type) && isCollection(target) && isMappingType(type) === isMappingType(target))
    return missingAttributes(type.element, target.element);
  if (type.kind !== "object" || target.kind !== "object" || type.open) return undefined;
  const missing = [...target.attributes.keys()].filter((n) => !type.attributes.has(n) && !target.optional?.has(n));
  return missing.length > 0 ? missing : undefined;
}

/** The type that a value of `type` has once converted, or undefined when no value of that type converts. */
export function convertType(type: Type, target: Type): Type | undefined {
  if (isUndecided(target)) return type;
  if (isUndecided(type)) return settledType(target, type);
  if (isPrimitive(type) || isPrimitive(target)) {
    const converts = type.kind === target.kind || type.kind === "string" || target.kind === "string";
    return isPrimitive(type) && isPrimitive(target) && converts ? target : undefined;
  }
  if (isMappingType(type) !== isMappingType(target)) return undefined;
  if (target.kind === "object") return objectConversions(target)(type);
  if (target.kind === "tuple") {
    if (type.kind !== "tuple") return settledType(target, OPAQUE);
    const elements = target.elements.map((element, i) => convertType(type.elements[i] ?? OPAQUE, element));
    const fits = type.elements.length === elements.length;
    return fits && elements.every((element) => element !== undefined) ? tupleType(elements) : undefined;
  }
  if (isOpenType(type)) return settledType(target, OPAQUE);
  const members = memberTypes(type).map((member) => convertType(member, target.element));
  // A loose collection converts while it is empty, whatever its members would be.
  const unsure = isExactKind(type) ? undefined : settledType(target, OPAQUE);
  if (!members.every((member) => member !== undefined)) return unsure;
  if (!hasDynamic(target.element) || members.length === 0) return settledType(target);
  const element = isExactKind(type) ? unify(members) : eitherType(members);
  return element && { ...target, element };
}

// A module's inputs are handed down from variable to variable, by every instance alike.
const objectConversions = memoizedWeakly((target: ObjectType) =>
  memoizedWeakly((type: Type) => convertToObjectType(type, target)),
);

function convertToObjectType(type: Type, target: ObjectType): Type | undefined {
  if (type.kind !== "object") return settledType(target, OPAQUE);
  if (missingAttributes(type, target)) return undefined;
  const attributes: [string, Type][] = [];
  for (const [name, wanted] of target.attributes) {
    const converted = convertType(type.attributes.get(name) ?? OPAQUE, wanted);
    if (converted === undefined) return undefined;
    attributes.push([name, converted]);
  }
  return objectType(attributes);
}
