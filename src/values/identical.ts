import { isCollection, isOpenType, sameType } from "./type";
import type { Unknown, Value } from "./value";

/** True when no expression can tell two values apart, as far as we know them. Terraform's `==` is in equality.ts. */
export function areIdentical(a: Value, b: Value): boolean {
  return a === b || (sameType(a.type, b.type) && haveSameContent(a, b));
}

function haveSameContent(a: Value, b: Value | undefined): boolean {
  if (a === b) return true;
  if (!b || Boolean(a.sensitive) !== Boolean(b.sensitive)) return false;
  switch (a.kind) {
    case "string":
    case "bool":
      return b.kind === a.kind && a.value === b.value;
    case "opaque":
      return b.kind === a.kind && a.failed === b.failed;
    case "unknown":
      return b.kind === a.kind && whatIsKnownOf(a) === whatIsKnownOf(b);
    case "null":
      return b.kind === a.kind;
    case "number":
      return b.kind === a.kind && a.value.valueOf() === b.value.valueOf();
    case "sequence":
      return (
        b.kind === a.kind &&
        a.items.length === b.items.length &&
        a.items.every((item, position) => haveSameContent(item, b.items[position]))
      );
    case "mapping":
      return (
        b.kind === a.kind &&
        a.entries.size === b.entries.size &&
        [...a.entries].every(([key, member]) => haveSameContent(member, b.entries.get(key)))
      );
  }
}

function whatIsKnownOf({ causes, notNull, prefix, min, max, vague }: Unknown): string {
  return [causes.map(({ name }) => name), notNull, min, max, vague, prefix].join("\n");
}

/**
 * True when the two also come from the same places, so that no finding can tell them apart. It gives up after
 * `limit.parts` parts, and on any unknown value.
 */
export function areInterchangeable(a: Value, b: Value | undefined, limit: { parts: number }): boolean {
  if (a === b) return true;
  if (!b || --limit.parts < 0 || a.origin !== b.origin || Boolean(a.sensitive) !== Boolean(b.sensitive)) return false;
  if (a.kind === "sequence" && b.kind === a.kind) {
    const isSame = (item: Value, position: number): boolean => areInterchangeable(item, b.items[position], limit);
    return (a.items === b.items || (a.items.length === b.items.length && a.items.every(isSame))) && haveSameKind(a, b);
  }
  if (a.kind === "mapping" && b.kind === a.kind) {
    if (a.entries.size !== b.entries.size) return false;
    for (const [key, member] of a.entries === b.entries ? [] : a.entries)
      if (!areInterchangeable(member, b.entries.get(key), limit)) return false;
    return haveSameKind(a, b);
  }
  if (a.kind === "opaque" && b.kind === a.kind && a.because !== b.because) return false;
  return a.kind !== "unknown" && areIdentical(a, b);
}

/** For containers with the same members, which settle the type of a tuple or an object. */
function haveSameKind({ type }: Value, { type: other }: Value): boolean {
  return isCollection(type) || isOpenType(type) || isOpenType(other) ? sameType(type, other) : type.kind === other.kind;
}
