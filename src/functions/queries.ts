import { memoizedWeakly } from "../base/memoized";
import { prose } from "../base/prose";
import { equals } from "../values/equality";
import { opaqueFrom, pendingFrom, unknownFrom } from "../values/pending";
import { canonicalText, hasKnownLength } from "../values/set";
import { BOOL, DYNAMIC, NUMBER, isExact, isExactKind, listType, memberTypes, type Type } from "../values/type";
import { unify } from "../values/unify";
import type { Unknown, Value } from "../values/value";
import { bool, hasUnknown, isPending, isWhollyKnown, membersOf, number, sequence } from "../values/value";
import { asUnified, isPlain, textOf } from "./arguments";
import { graphemes } from "./graphemes";
import { LISTS, SEQUENCES, expectKind, reject, type Kinds } from "./rejection";
import { ANY, BOOLS, CONTAINER, type Call, type Family, type Parameter } from "./signature";

const COUNTABLE: Kinds = {
  kinds: ["string", "list", "set", "tuple", "map", "object"],
  words: ["a string or a collection"],
};

function length(_: Call, source: Value): Value {
  expectKind(source, COUNTABLE, 0);
  const { type } = source;
  if (type.kind === "tuple") return number(type.elements.length);
  if (type.kind === "object") return type.open ? opaqueFrom([], NUMBER) : number(type.attributes.size);
  if (source.kind === "string") return number(graphemes(source.value).length);
  if (source.kind === "mapping") return number(source.entries.size);
  if (source.kind === "sequence") {
    const max = source.items.length;
    return hasKnownLength(source) ? number(max) : pendingFrom([source], NUMBER, { min: 1, max });
  }
  return source.kind === "unknown" && isExactKind(type) ? unknownLength(source) : opaqueFrom([source], NUMBER);
}

function unknownLength(source: Unknown): Value {
  if (source.type.kind === "dynamic") return unknownFrom([source], NUMBER);
  if (source.type.kind === "string")
    return unknownFrom([source], NUMBER, { min: graphemes(source.prefix ?? "").length });
  const { min = 0, max } = source;
  return min === max ? number(min) : unknownFrom([source], NUMBER, { min, max });
}

/** Terraform looks at the type of the haystack only once both arguments are known. */
function searching(kinds: Kinds, result: Type): (source: Value, wanted: Value) => Type {
  return (source, wanted) => {
    if (source.kind !== "unknown" && wanted.kind !== "unknown") expectKind(source, kinds, 0);
    return result;
  };
}

/** Answers of which one `true` is enough. An opaque one may be that. */
function anyOf(answers: readonly Value[]): Value {
  if (answers.some((answer) => answer.kind === "bool" && answer.value)) return bool(true);
  const pending = answers.filter(isPending);
  if (pending.length === 0) return bool(false);
  return pending.some(({ kind }) => kind === "opaque") ? opaqueFrom(pending, BOOL) : unknownFrom(pending, BOOL);
}

/** Where each string first is. A loop over a list often searches that same list in every round. */
const positionsIn = memoizedWeakly((members: readonly Value[]): Map<string, number> => {
  const positions = new Map<string, number>();
  members.forEach((member, position) => {
    if (member.kind === "string" && !positions.has(member.value)) positions.set(member.value, position);
  });
  return positions;
});

/** True when a search need not compare `wanted` with each member. */
export function isLookedUp(source: Value, wanted: Value): boolean {
  return wanted.kind === "string" && isWhollyKnown(source);
}

function contains(_: Call, source: Value, wanted: Value): Value {
  const members = membersOf(source);
  if (isLookedUp(source, wanted)) return bool(positionsIn(members).has(textOf(wanted)));
  return anyOf(members.map((member) => equals(wanted, member)));
}

function index(_: Call, source: Value, wanted: Value): Value {
  const members = membersOf(source);
  if (isLookedUp(source, wanted)) return number(positionsIn(members).get(textOf(wanted)) ?? rejectAsAbsent());
  for (const [position, member] of members.entries()) {
    const answer = equals(member, wanted);
    if (isPending(answer)) return pendingFrom([answer], NUMBER);
    if (answer.kind === "bool" && answer.value) return number(position);
  }
  return rejectAsAbsent();
}

const rejectAsAbsent = (): never => reject(prose`the list does not hold this value`, 1);

function alltrue(_: Call, source: Value): Value {
  const first = membersOf(source).find((member) => member.kind !== "bool" || !member.value);
  return first && isPending(first) ? pendingFrom([first], BOOL) : bool(first === undefined);
}

function keyType(keys: Value, wanted: Value): Type {
  const unified = unify([keys, wanted].flatMap(({ type }) => memberTypes(type)));
  return unified ?? reject(prose`the keys and the search set have no type in common`);
}

function matchkeys({ type }: Call, source: Value, keys: Value, wanted: Value): Value {
  const members = membersOf(source);
  if (members.length !== membersOf(keys).length) reject(prose`it needs as many keys as values`, 1);
  if (membersOf(wanted).length === 0) return sequence(type, []);
  if (hasUnknown(source) || hasUnknown(keys)) return unknownFrom([source, keys], type);
  const common = keyType(keys, wanted);
  if (![source, keys, wanted].every(isPlain) || !isExact(common)) return opaqueFrom([source, keys, wanted], type);
  const keyText = (key: Value): string => canonicalText(asUnified(key, common));
  const texts = new Set(membersOf(wanted).map(keyText));
  const isWanted = membersOf(keys).map((key) => texts.has(keyText(key)));
  return sequence(
    type,
    members.filter((_member, i) => isWanted[i]),
  );
}

const SEARCHED: Parameter = { ...ANY, sees: "members" };
const LIST: Parameter = { type: listType(DYNAMIC), sees: "members" };

export const queries: Family = {
  length: { parameters: [{ ...CONTAINER, allowsDynamic: true, sees: "anything" }], returns: NUMBER, run: length },
  contains: {
    parameters: [SEARCHED, SEARCHED],
    returns: searching(SEQUENCES, BOOL),
    run: contains,
  },
  index: { parameters: [SEARCHED, SEARCHED], returns: searching(LISTS, NUMBER), run: index },
  alltrue: { parameters: [BOOLS], returns: BOOL, run: alltrue },
  anytrue: { parameters: [BOOLS], returns: BOOL, run: (_, source) => anyOf(membersOf(source)) },
  matchkeys: {
    parameters: [LIST, LIST, LIST],
    returns: (source, keys, wanted) => {
      keyType(keys, wanted);
      return source.type;
    },
    run: matchkeys,
  },
};
