import { compareStrings } from "./order";
import { opaqueFrom } from "./pending";
import { isCollection, setType, type Type } from "./type";
import type { Sequence, Value } from "./value";
import { hasOpaque, hasSensitive, hasUnknown, isPending, isWhollyKnown, markIf, sequence, unmarkDeep } from "./value";

/** Orders the members, drops repeats and moves their marks to the whole. They must already have the element type. */
export function set(element: Type, members: readonly Value[]): Value {
  const sensitive = members.some(hasSensitive);
  // Opaque members may or may not repeat. An unknown one leaves the length unknown either way.
  if (members.length > 1 && members.some(hasOpaque) && !members.some(hasUnknown)) {
    return markIf(opaqueFrom(members, setType(element)), sensitive);
  }
  const seen = new Set<string>();
  const distinct = members
    .map((member) => ({ value: unmarkDeep(member), text: sortText(member) }))
    .filter(({ value, text }) => !isWhollyKnown(value) || (!seen.has(text) && seen.add(text)))
    .sort((a, b) => compareMembers(a.value, b.value) ?? compareStrings(a.text, b.text))
    .map(({ value }) => value);
  return markIf(sequence(setType(element), distinct), sensitive);
}

/** Unknown members of a set may turn out equal. */
export function hasKnownLength(value: Sequence): boolean {
  return value.type.kind !== "set" || value.items.length < 2 || isWhollyKnown(value);
}

function compareMembers(a: Value, b: Value): number | undefined {
  const rank = (value: Value): number => (value.kind === "null" ? 2 : isPending(value) ? 1 : 0);
  if (rank(a) !== rank(b)) return rank(a) - rank(b);
  if (a.kind === "string" && b.kind === "string") return compareStrings(a.value, b.value);
  if (a.kind === "number" && b.kind === "number") return a.value.comparedTo(b.value);
  return a.kind === "bool" && b.kind === "bool" ? Number(a.value) - Number(b.value) : undefined;
}

/** Equal for equal known values, whatever kind of sequence or mapping holds them. */
export function canonicalText(value: Value): string {
  return spell(value, ({ kind }) => (kind === "sequence" ? "[]" : "{}"));
}

/** It sorts as Terraform sorts the containers in a set. */
function sortText(value: Value): string {
  return spell(value, ({ kind, type }) => (!isCollection(type) ? "<>" : kind === "sequence" ? "[]" : "{}"));
}

function spell(value: Value, bracketsOf: (container: Value) => string): string {
  const enclose = (parts: readonly string[]): string => {
    const brackets = bracketsOf(value);
    return brackets.charAt(0) + parts.map((part) => `${part};`).join("") + brackets.charAt(1);
  };
  switch (value.kind) {
    case "null":
      return "~";
    case "unknown":
    case "opaque":
      return "?";
    case "string":
      return JSON.stringify(value.value);
    case "number":
      return value.value.toString();
    case "bool":
      return value.value ? "T" : "F";
    case "sequence":
      return enclose(value.items.map((item) => spell(item, bracketsOf)));
    case "mapping":
      return enclose([...value.entries].map(([key, item]) => `${JSON.stringify(key)}:${spell(item, bracketsOf)}`));
  }
}
