import { allDistinct, distinct, only } from "../../base/collections";
import { dottedName, literalString } from "../../hcl/queries";
import { attributeOf, keyTextOf } from "../../values/members";
import { canonicalText } from "../../values/set";
import { isPrimitive, type Type } from "../../values/type";
import { membersOf, type Value } from "../../values/value";
import { step } from "../edits";

const NAMING_ATTRIBUTES = ["key", "name", "id"];
/** Things of one name commonly differ by one of these, as DNS records do by their type. */
const QUALIFIER = /(^|_)(type|kind|protocol|env|environment|region|location|zone|namespace|project|role|lun)$/;
const MAX_KEY_PARTS = 5;
const PROSE_ATTRIBUTES = ["description", "comment", "note", "notes"];

/** The attributes that every object has a known key for, in the order in which the first was written. */
export function keyableAttributes(objects: readonly Value[]): string[] {
  const [first] = objects;
  if (first?.kind !== "mapping") return [];
  const written = first.origin?.kind === "object" ? first.origin.items.map(({ key }) => literalString(key)) : [];
  return [...first.entries.keys()]
    .filter((name) => objects.every((object) => keyTextOf(attributeOf(object, name)) !== undefined))
    .sort((a, b) => written.indexOf(a) - written.indexOf(b));
}

/** A key made of these attributes is different for each object. */
function tellApart(objects: readonly Value[], names: readonly string[]): boolean {
  return allDistinct(objects.map((object) => names.map((name) => keyTextOf(attributeOf(object, name))).join("-")));
}

const uniqueAttributes = (objects: readonly Value[]): string[] =>
  tellingAttributes(objects).filter((name) => tellApart(objects, [name]));

/** Switches and prose may differ between two objects, and still say nothing of which is which. */
export function tellingAttributes(objects: readonly Value[]): string[] {
  return keyableAttributes(objects).filter(
    (name) => !PROSE_ATTRIBUTES.includes(name) && objects.every((object) => attributeOf(object, name)?.kind !== "bool"),
  );
}

/** The attribute that says by its own name that it names each of these objects. */
export function namingAttribute(objects: readonly Value[]): string | undefined {
  const unique = uniqueAttributes(objects);
  return NAMING_ATTRIBUTES.find((name) => unique.includes(name)) ?? only(unique.filter((name) => /_?name$/.test(name)));
}

/** The attribute that names each of these objects, or else the only one that could. */
export function identifyingAttribute(objects: readonly Value[]): string | undefined {
  const unique = uniqueAttributes(objects);
  const strings = unique.filter((name) => objects.every((object) => attributeOf(object, name)?.kind === "string"));
  // Where names repeat, another attribute differs only by luck.
  const isNamed = keyableAttributes(objects).includes("name");
  return namingAttribute(objects) ?? (isNamed ? undefined : (only(strings) ?? only(unique)));
}

/** In a flattened list, the attributes that the loops' own variables fill say whose child each member is. */
export function parentAttributes(objects: readonly Value[]): string[] {
  const origin = only(distinct(objects.map((object) => object.origin)));
  const items = origin?.kind === "object" && objects.length > 1 ? origin.items : [];
  return tellingAttributes(objects).filter((name) =>
    items.some(
      ({ key, value }) =>
        literalString(key) === name && (value.kind === "variable" || /^[\w-]+\.name$/.test(dottedName(value) ?? "")),
    ),
  );
}

/** A child's name is unique only beside its parent's. */
function keyAttributes(objects: readonly Value[]): string[] | undefined {
  const single = identifyingAttribute(objects);
  const path = parentAttributes(objects);
  if (single !== "key" && path.length > 1 && tellApart(objects, path)) return path;
  return single === undefined ? undefined : [single];
}

/** One part as it is, or several as `"${a}-${b}"`. */
export const joinedKey = (parts: readonly string[]): string =>
  only(parts) ?? `"${parts.map((part) => `\${${part}}`).join("-")}"`;

/** An expression over `variable` that tells these members apart by what they are. */
export function keyFor(variable: string, members: readonly Value[], type: Type): string | undefined {
  if (isPrimitive(type)) return variable;
  const [first] = members;
  const width = first?.kind === "sequence" ? first.items.length : type.kind === "tuple" ? type.elements.length : 0;
  if (width < 2) {
    const byType =
      members.length === 0 && type.kind === "object"
        ? NAMING_ATTRIBUTES.find((name) => type.attributes.has(name))
        : undefined;
    const attributes = byType ? [byType] : keyAttributes(members);
    return attributes && joinedKey(attributes.map((name) => variable + step(name)));
  }
  if (members.some((member) => membersOf(member).length !== width)) return undefined;
  const parts = Array.from({ length: width }, (_, position) => {
    const sides = members.flatMap((member) => (member.kind === "sequence" ? (member.items[position] ?? []) : []));
    const sideType = sides[0]?.type ?? (type.kind === "tuple" ? type.elements[position] : undefined);
    const distinctSides = [...new Map(sides.map((side) => [canonicalText(side), side])).values()];
    return sideType && keyFor(`${variable}[${position}]`, distinctSides, sideType);
  });
  return parts.every((part) => part !== undefined) ? joinedKey(parts) : undefined;
}

/** The one of these attributes that says which sort of thing an object is. */
export function qualifierAmong(attributes: readonly string[]): string | undefined {
  return only(attributes.filter((name) => QUALIFIER.test(name)));
}

/** For objects that no one attribute names: their name with what qualifies it, or else all that they hold. */
export function keyByContent(variable: string, objects: readonly Value[]): string | undefined {
  const telling = tellingAttributes(objects);
  const qualifier =
    telling.includes("name") && qualifierAmong(telling.filter((name) => tellApart(objects, ["name", name])));
  const parts = qualifier ? ["name", qualifier] : telling;
  const isFit = parts.length > 1 && parts.length <= MAX_KEY_PARTS && tellApart(objects, parts);
  return isFit ? joinedKey(parts.map((name) => variable + step(name))) : undefined;
}
