import { opaqueFrom, unknownFrom } from "../../values/pending";
import { OPAQUE, isCollection, isExact, sameType, settledType, type Type } from "../../values/type";
import { isPending, membersOf, nullOf, opaque, sequence, type Value } from "../../values/value";
import { boundsOf } from "./operators";

/** Terraform keeps what both branches share, and when that is everything the result is known. */
export function underUnknown(condition: Value, a: Value, b: Value, type: Type): Value {
  if (a.kind === "null" && b.kind === "null") return nullOf(type);
  const isText = type.kind === "string" || type.kind === "bool";
  if (a.kind === "opaque" || b.kind === "opaque") {
    return isText ? unknownFrom([condition], type, { vague: true }) : opaqueFrom([a, b], settledType(type, OPAQUE));
  }
  const notNull = [a, b].every((branch) => (branch.kind === "unknown" ? branch.notNull : branch.kind !== "null"));
  const vague = [a, b].some((branch) => branch.kind === "unknown" && branch.vague);
  if (a.type.kind === "number" && b.type.kind === "number") {
    const [[aMin, aMax], [bMin, bMax]] = [boundsOf(a), boundsOf(b)];
    if (a.kind === "number" && b.kind === "number" && a.value.equals(b.value)) return a;
    return unknownFrom([condition], type, { notNull, vague, min: Math.min(aMin, bMin), max: Math.max(aMax, bMax) });
  }
  if (!isCollection(a.type) || !isCollection(b.type)) return unknownFrom([condition], type, { notNull, vague });
  if (!isExact(a.type) || !isExact(b.type)) return opaque(settledType(type, OPAQUE));
  if (!sameType(a.type, b.type)) return unknownFrom([condition], type, { notNull, vague });
  if (isPending(a) || isPending(b) || !notNull) return unknownFrom([condition], type, { notNull, vague: true });

  const lengths = [membersOf(a).length, membersOf(b).length];
  const [min, max] = [Math.min(...lengths), Math.max(...lengths)];
  if (max === 0) return a;
  const { element } = a.type;
  if (min === max && (type.kind === "list" || (type.kind === "set" && min === 1))) {
    return sequence(
      type,
      membersOf(a).map(() => unknownFrom([condition], element)),
    );
  }
  return unknownFrom([condition], type, { notNull, min, max });
}
