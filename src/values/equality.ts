import { opaqueFrom, unknownFrom } from "./pending";
import {
  BOOL,
  hasDynamic,
  isCollection,
  isExact,
  isExactKind,
  isMappingType,
  isPrimitive,
  isSequenceType,
  isUndecided,
  sameType,
  type Type,
} from "./type";
import { bool, hasOpaque, hasSensitive, isPending, isWhollyKnown, markIf, type Unknown, type Value } from "./value";

type Comparison = boolean | "unknown" | "opaque";

/** Terraform's `==`, which never converts. */
export function equals(a: Value, b: Value): Value {
  const outcome = compare(a, b);
  const result =
    outcome === "unknown"
      ? unknownFrom([a, b], BOOL, { notNull: true })
      : outcome === "opaque"
        ? opaqueFrom([a, b], BOOL)
        : bool(outcome);
  return markIf(result, hasSensitive(a) || hasSensitive(b));
}

function compare(a: Value, b: Value): Comparison {
  if (a.kind === "string" && b.kind === "string") return a.value === b.value;
  if (a.kind === "number" && b.kind === "number") return a.value.equals(b.value);
  if (isPending(a) && isPending(b)) return a.kind === "unknown" && b.kind === "unknown" ? "unknown" : "opaque";
  if (isPending(b)) return compare(b, a);
  if (a.kind === "opaque") return b.kind !== "null" && certainlyDiffer(a.type, b.type) ? false : "opaque";
  if (a.kind === "unknown") return compareUnknown(a, b);
  if (a.kind === "null" || b.kind === "null") return a.kind === b.kind;
  if (certainlyDiffer(a.type, b.type)) return false;

  const outcome = compareMembers(a, b);
  // Equal members are not enough: a list never equals a tuple.
  if (outcome !== false && !(isExact(a.type) && isExact(b.type))) return "opaque";
  return outcome === true ? sameType(a.type, b.type) : outcome;
}

function compareUnknown(a: Unknown, b: Value): Comparison {
  const undecided = a.vague || hasOpaque(b) || a.type.kind === "opaque" ? "opaque" : "unknown";
  if (b.kind === "null") return a.notNull ? false : undecided;
  const differ = isExact(a.type) && isExact(b.type) ? !sameType(a.type, b.type) : certainlyDiffer(a.type, b.type);
  if (differ && a.type.kind !== "dynamic") return hasDynamic(a.type) && a.type.kind === b.type.kind ? "opaque" : false;
  if (b.kind === "string" && a.prefix !== undefined && !b.value.startsWith(a.prefix)) return false;
  const size =
    b.kind === "number"
      ? b.value.toNumber()
      : b.kind === "sequence"
        ? b.items.length
        : b.kind === "mapping"
          ? b.entries.size
          : undefined;
  if (size !== undefined && (size < (a.min ?? -Infinity) || size > (a.max ?? Infinity))) return false;
  return isExact(a.type) ? undecided : "opaque";
}

function compareMembers(a: Value, b: Value): Comparison {
  if (a.kind === "sequence" && b.kind === "sequence") {
    if (a.type.kind === "set" && !(isWhollyKnown(a) && isWhollyKnown(b))) return "opaque";
    return a.items.length === b.items.length && all(a.items.map((item, i) => [item, b.items[i]]));
  }
  if (a.kind === "mapping" && b.kind === "mapping") {
    return a.entries.size === b.entries.size && all([...a.entries].map(([key, item]) => [item, b.entries.get(key)]));
  }
  return a.kind === "bool" && b.kind === "bool" && a.value === b.value;
}

/** Terraform stops at the first pair that is unknown or differs. */
function all(pairs: readonly (readonly [Value, Value | undefined])[]): Comparison {
  for (const [a, b] of pairs) {
    const outcome = b !== undefined && compare(a, b);
    if (outcome !== true) return outcome;
  }
  return true;
}

function certainlyDiffer(a: Type, b: Type): boolean {
  if (isUndecided(a) || isUndecided(b)) return false;
  if (isPrimitive(a) || isPrimitive(b)) return a.kind !== b.kind;
  if (!isExactKind(a) || !isExactKind(b)) {
    return isSequenceType(a) !== isSequenceType(b) || isMappingType(a) !== isMappingType(b);
  }
  if (a.kind !== b.kind) return true;
  if (isCollection(a) && isCollection(b)) return certainlyDiffer(a.element, b.element);
  return isExact(a) && isExact(b) && !hasDynamic(a) && !hasDynamic(b) && !sameType(a, b);
}
