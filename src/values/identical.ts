import { sameType } from "./type";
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
