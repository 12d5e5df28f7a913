import { opaqueFrom } from "../../values/pending";
import {
  NUMBER,
  OPAQUE,
  STRING,
  elementType,
  isMappingType,
  isOpenType,
  isPrimitive,
  settledType,
} from "../../values/type";
import { hasOpaque, number, opaque, string, type Value } from "../../values/value";
import type { Element } from "./records";

export function isIterable(collection: Value): boolean {
  return collection.kind !== "null" && !isPrimitive(collection.type);
}

/** The rounds of a loop over this value. Undefined when we do not have them. */
export function elementsOf(collection: Value): Element[] | undefined {
  const { type } = collection;
  if (collection.kind === "sequence") {
    // An opaque member of a set may be the same as another.
    if (type.kind === "set" && collection.items.length > 1 && hasOpaque(collection)) return undefined;
    return collection.items.map((value, index) => ({ key: type.kind === "set" ? value : number(index), value }));
  }
  if (collection.kind !== "mapping" || isOpenType(type)) return undefined;
  const elements: Element[] = [];
  collection.entries.forEach((value, key) => elements.push({ key: string(key), value }));
  return elements;
}

/** One element that stands for every element that the collection could have. */
export function standInFor(collection: Value): Element {
  const { type } = collection;
  const memberType = settledType(elementType(type), OPAQUE);
  const keyType =
    type.kind === "set"
      ? memberType
      : isMappingType(type)
        ? STRING
        : type.kind === "list" || type.kind === "tuple"
          ? NUMBER
          : OPAQUE;
  if (collection.kind !== "opaque") return { key: opaque(keyType), value: opaque(memberType) };
  return { key: opaqueFrom([collection], keyType), value: opaqueFrom([collection], memberType) };
}
