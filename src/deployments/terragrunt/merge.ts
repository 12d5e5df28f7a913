import { opaqueFrom } from "../../values/pending";
import { isMappingType, isOpenType, isPrimitive, isSequenceType, isUndecided } from "../../values/type";
import { annotated, isPending, object, tuple, type Value } from "../../values/value";

/** True if it may have keys that we do not see. */
export const hasUnseenKeys = (value: Value): boolean => isPending(value) || isOpenType(value.type);

export const entriesOf = (value: Value | undefined): ReadonlyMap<string, Value> =>
  value?.kind === "mapping" ? value.entries : new Map();

/** Why a merge has keys that we do not see. */
const unseenParts = new WeakMap<object, Value>();

/** The value of any key that it does not show. */
export function unseenPartOf(value: Value): Value | undefined {
  return isPending(value) ? opaqueFrom([value]) : unseenParts.get(value.type);
}

/** As `merge()`, but what comes after an opaque map is still known: `merge(local.secrets, { size = 2 }).size`. */
export function shallowMerge(maps: readonly Value[]): Value {
  return maps.reduce((lower, upper) => merged(lower, upper, (_, value) => value), object([]));
}

/** Maps merge at any depth and lists join. Anything else is replaced. */
export function deepMerge(lower: Value, upper: Value): Value {
  if (lower.kind === "sequence" && upper.kind === "sequence")
    return annotated(tuple([...lower.items, ...upper.items]), upper.origin, false);
  if (!mayCombine(lower) || !mayCombine(upper)) return upper;
  if (isMappingType(lower.type) && upper.kind === "mapping")
    return annotated(merged(lower, upper, deepMerge), upper.origin, false);
  return isPending(lower) || isPending(upper) ? opaqueFrom([upper, lower]) : upper;
}

const mayCombine = ({ kind, type }: Value): boolean => kind !== "null" && !isPrimitive(type);

export function mayBeMap({ kind, type }: Value): boolean {
  return kind === "null" ? !isSequenceType(type) && !isPrimitive(type) : isMappingType(type) || isUndecided(type);
}

export function merged(lower: Value, upper: Value, combine: (lower: Value, upper: Value) => Value): Value {
  const [below, above] = [unseenPartOf(lower), unseenPartOf(upper)];
  const entries = new Map([...entriesOf(lower)].map(([key, value]) => [key, above ?? value]));
  for (const [key, value] of entriesOf(upper)) {
    const earlier = entriesOf(lower).get(key) ?? below;
    entries.set(key, earlier ? combine(earlier, value) : value);
  }
  const result = object(entries);
  const unseen = above ?? below;
  if (!unseen) return result;
  const attributes = new Map([...result.entries].map(([key, { type }]) => [key, type]));
  const type = { kind: "object", attributes, open: true } as const;
  unseenParts.set(type, unseen);
  return { ...result, type };
}
