import { isSurelySlip, meantName } from "../../base/spelling";
import type { Expression, GetAttribute, Splat } from "../../hcl/ast";
import { convert } from "../../values/convert";
import { opaqueFrom, pendingFrom, unknownFrom } from "../../values/pending";
import {
  DYNAMIC,
  NUMBER,
  OPAQUE,
  STRING,
  attributeTypes,
  elementType,
  isExactKind,
  isMappingType,
  isOpenType,
  isPrimitive,
  isSequenceType,
  isUndecided,
  listType,
  looseType,
  tupleType,
  type Type,
} from "../../values/type";
import {
  isPending,
  list,
  markIf,
  opaque,
  toNumber,
  tuple,
  type Opaque,
  type Unknown,
  type Value,
} from "../../values/value";
import { evaluate } from "./expression";
import { attempt, changed, fail, failRegardless, hypothetically, type Scope } from "./scope";

export function getAttribute(object: Value, expr: GetAttribute, scope: Scope): Value {
  const { name } = expr;
  const member = isMappingType(object.type) || isUndecided(object.type) ? memberNamed(object, name) : undefined;
  const isMisspelt = member !== undefined && misspells(name, object.type);
  if (member && !isMisspelt) return markIf(member, object.sensitive);
  const report = object.type.kind === "object" && scope.cell.hasSchema(expr.object, scope) ? failRegardless : fail;
  return report(scope, expr, { kind: "no-attribute", object, name, mayPass: isMisspelt });
}

/** Another release of a provider may have attributes that our table lacks, but hardly a slip of the hand for one that it has. */
function misspells(name: string, type: Type): boolean {
  if (type.kind !== "object" || !type.ofProvider || type.attributes.has(name)) return false;
  return isSurelySlip(name, meantName(name, type.attributes.keys()));
}

export function getElement(collection: Value, key: Value, expr: Expression, scope: Scope): Value {
  const member = memberAt(collection, key);
  if (member === undefined) return fail(scope, expr, { kind: "no-element", collection, key });
  scope.log.noteOpaque(collection);
  scope.log.noteOpaque(key);
  // Terraform drops the key's mark when it picks an object's attribute, and when either side is unknown.
  const passesKeyMark =
    collection.type.kind !== "object" && isExactKind(collection.type) && !isPending(collection) && !isPending(key);
  return markIf(member, collection.sensitive || (key.sensitive && passesKeyMark));
}

function memberAt(collection: Value, rawKey: Value): Value | undefined {
  const { type } = collection;
  if (collection.kind === "null" || rawKey.kind === "null") return undefined;
  // Terraform checks nothing more about a key that has no type yet.
  if (rawKey.type.kind === "dynamic") return pendingFrom([rawKey], DYNAMIC);
  if (type.kind === "set" || isPrimitive(type)) return undefined;
  if (isUndecided(type)) return isPending(collection) ? pendingMember(collection, type) : opaque();

  const key = convert(rawKey, isMappingType(type) ? STRING : NUMBER);
  if (key.kind === "mismatch") return undefined;
  if (key.kind === "string") return memberNamed(collection, key.value);
  if (key.kind === "number") {
    const position = toNumber(key.value);
    if (!key.value.isInteger() || position < 0) return undefined;
    if (collection.kind === "sequence") return collection.items[position];
    const memberType = type.kind === "tuple" ? type.elements[position] : elementType(type);
    return memberType && isPending(collection) ? pendingMember(collection, memberType) : undefined;
  }
  if (key.kind === "opaque" && collection.kind !== "unknown") return opaqueFrom([key], elementType(type));
  if (collection.kind === "opaque" && key.kind !== "unknown") return pendingMember(collection, elementType(type));
  const isUniform = type.kind === "list" || type.kind === "map";
  const memberType = !isExactKind(type) ? OPAQUE : isUniform ? elementType(type) : DYNAMIC;
  return unknownFrom(collection.kind === "unknown" ? [collection, key] : [key], memberType);
}

function memberNamed(object: Value, name: string): Value | undefined {
  const { type } = object;
  const isOpen = isOpenType(type);
  if (object.kind === "mapping") {
    const listed = object.entries.get(name);
    if (listed || !isOpen) return listed;
    return (type.kind === "object" ? type.unlisted?.(name) : undefined) ?? opaque(OPAQUE, `the attribute ${name}`);
  }
  if (!isPending(object)) return undefined;
  const attributes = attributeTypes(type);
  const memberType = attributes ? (attributes.get(name) ?? (isOpen ? OPAQUE : undefined)) : elementType(type);
  return memberType && pendingMember(object, memberType);
}

function pendingMember(container: Unknown | Opaque, type: Type): Value {
  if (container.kind === "opaque") return opaqueFrom([container], type.kind === "dynamic" ? OPAQUE : type);
  return unknownFrom([container], type);
}

export function evaluateSplat(expr: Splat, scope: Scope): Value {
  const source = evaluate(expr.source, scope);
  return markIf(splat(source, expr, scope), source.sensitive);
}

function splat(source: Value, expr: Splat, scope: Scope): Value {
  const { type } = source;
  const each = (splatItem: Value, inner: Scope = scope): Value =>
    evaluate(expr.each, changed(inner, "splatItem", splatItem));
  const eachType = (item: Value): Type => attempt(scope, (inner) => each(item, inner)).result.type;

  if (source.kind === "null") {
    if (type.kind === "opaque" || (isSequenceType(type) && !isExactKind(type))) return opaque();
    return isSequenceType(type)
      ? fail(scope, expr, { kind: "not-iterable", collection: source, by: "splat" })
      : tuple([]);
  }
  if (source.kind === "opaque") {
    const item = pendingMember(source, isSequenceType(type) ? elementType(type) : type);
    const member = hypothetically(scope, source, (inner) => each(item, inner)).type;
    const isList = (type.kind === "list" || type.kind === "set") && isExactKind(type);
    return opaqueFrom([source], isList ? listType(member) : looseType("list", member));
  }
  if (source.kind === "unknown") {
    if (isUndecided(type)) return unknownFrom([source], type);
    if (type.kind === "tuple") {
      return unknownFrom([source], tupleType(type.elements.map((member) => eachType(pendingMember(source, member)))), {
        vague: true,
      });
    }
    if (isSequenceType(type)) {
      const member = eachType(pendingMember(source, elementType(type)));
      return unknownFrom([source], listType(member), { notNull: true, min: source.min, max: source.max });
    }
    if (!source.notNull) return source.vague ? opaque() : unknownFrom([source], DYNAMIC);
  }
  if (source.kind !== "sequence") return tuple([each({ ...source, sensitive: false })]);

  const items = source.items.map((item) => each(item, source.sensitive ? changed(scope, "secret", true) : scope));
  if (type.kind === "tuple") return tuple(items);
  const result = list(items[0]?.type ?? eachType(opaque(elementType(type))), items);
  return isExactKind(type) ? result : { ...result, type: looseType("list", elementType(result.type)) };
}
