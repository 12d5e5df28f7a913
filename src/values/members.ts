import { primitiveText } from "./convert";
import { attributeTypes } from "./type";
import { membersOf, type Value } from "./value";

export function hasAttribute(value: Value | undefined, name: string): boolean {
  if (value?.kind === "mapping") return value.entries.has(name);
  return (value && attributeTypes(value.type)?.has(name)) ?? false;
}

export function attributeOf(value: Value, name: string): Value | undefined {
  return value.kind === "mapping" && !value.sensitive ? value.entries.get(name) : undefined;
}

/** The text that a value would have as a key, if it is fit to be one. */
export function keyTextOf(value: Value | undefined): string | undefined {
  return value && !value.sensitive ? primitiveText(value) : undefined;
}

export function holds(value: Value, matches: (member: Value) => boolean, seen: Set<Value> = new Set()): boolean {
  if (seen.has(value)) return false;
  seen.add(value);
  return matches(value) || membersOf(value).some((member) => holds(member, matches, seen));
}

/** The keys or attribute names that a value has, if we have them and they are not secret. */
export function attributeNames(value: Value): string[] | undefined {
  if (value.sensitive) return undefined;
  if (value.kind === "mapping") return [...value.entries.keys()];
  const attributes = attributeTypes(value.type);
  return attributes && [...attributes.keys()];
}
