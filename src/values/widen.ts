import { opaqueFrom, unknownFrom } from "./pending";
import { OPAQUE, isExact, isOpenType, looseType, memberTypes, type Type } from "./type";
import { mapping, object, sequence, tuple, type Value } from "./value";

/**
 * Where a unified type is opaque, the other values may have forced a conversion that we cannot see (1 to "1", a tuple
 * to a set), so whatever it could change becomes opaque. Keys stay: only the rare last resort of `unify` drops any.
 */
export function widenToOpaque(value: Value, unified: Type): Value {
  if (isExact(unified) || value.kind === "string" || value.type.kind === "string") return value;
  if (unified.kind === "object" && unified.open) return value;
  const kept = { origin: value.origin, sensitive: value.sensitive };
  if (value.kind === "mapping") {
    if (isOpenType(value.type)) return value;
    const typeOf = (key: string): Type =>
      (unified.kind === "object" ? unified.attributes.get(key) : memberTypes(unified)[0]) ?? OPAQUE;
    const entries = [...value.entries].map(([key, member]) => [key, widenToOpaque(member, typeOf(key))] as const);
    if (unified.kind === "object") return { ...object(entries), ...kept };
    return { ...mapping(unified.kind === "map" ? unified : looseType("map", OPAQUE), entries), ...kept };
  }
  if (value.kind === "sequence" && (unified.kind === "list" || unified.kind === "tuple")) {
    const typeOf = (i: number): Type => memberTypes(unified)[unified.kind === "list" ? 0 : i] ?? OPAQUE;
    const items = value.items.map((item, i) => widenToOpaque(item, typeOf(i)));
    return { ...(unified.kind === "list" ? sequence(unified, items) : tuple(items)), ...kept };
  }
  if (value.kind === "null" || value.kind === "opaque") return { ...value, type: unified };
  if (value.kind === "unknown") return { ...unknownFrom([value], unified, { vague: true }), ...kept };
  return { ...opaqueFrom([value], unified), ...kept };
}
