import { opaqueFrom, unknownFrom } from "../values/pending";
import { hasKnownLength } from "../values/set";
import {
  DYNAMIC,
  eitherType,
  isExact,
  isSequenceType,
  isUndecided,
  looseType,
  memberTypes,
  OPAQUE,
  tupleType,
  type Type,
} from "../values/type";
import { unify } from "../values/unify";
import { hasUnknown, markIf, membersOf, sequence, tuple, type Value } from "../values/value";
import { asUnified, possibleMembers } from "./arguments";
import { checkElements } from "./limits";
import { LISTS, SEQUENCES, expectKind, giveUp } from "./rejection";
import { CONTAINER, type Call, type Family } from "./signature";

const isExactList = ({ type }: Value): boolean => type.kind === "list" && !type.loose;

/** Lists of types that unify give a list. Anything else gives a tuple, and converts nothing. */
function concatType(...args: Value[]): Type {
  const types = args.map(({ type }) => type);
  const unified = args.every(isExactList) ? unify(types) : undefined;
  if (unified && (args.length === 1 || types.every(isExact))) return unified;
  for (const [i, arg] of args.entries()) {
    if (isExactList(arg) && arg.kind === "unknown") return DYNAMIC;
    expectKind(arg, LISTS, i);
  }
  const mayUnify = types.every(({ kind }) => kind !== "tuple") && !types.every(isExact);
  if (mayUnify) return looseType("list", eitherType(types.flatMap((t) => (t.kind === "list" ? t.element : OPAQUE))));
  const members = args.flatMap(possibleMembers);
  const isCounted = args.every(({ kind, type }) => kind === "sequence" || type.kind === "tuple");
  return isCounted ? tupleType(members) : looseType("list", eitherType(members));
}

function concat({ type }: Call, ...args: Value[]): Value {
  checkElements(args.reduce((sum, arg) => sum + membersOf(arg).length, 0));
  const members = args.flatMap(membersOf);
  if (type.kind !== "list") return tuple(members);
  return sequence(
    type,
    members.map((member) => asUnified(member, type.element)),
  );
}

/** What `flatten` has met so far. */
interface Flattening {
  visited: number;
  sensitive: boolean;
  readonly leaves: Value[];
  /** Members that are, or may be, sequences that we cannot enter. */
  readonly closed: Value[];
}

function flattenInto(found: Flattening, value: Value): void {
  checkElements((found.visited += 1));
  const isSequence = isSequenceType(value.type);
  if (value.kind === "null" || !(isSequence || isUndecided(value.type))) {
    found.leaves.push(value);
    return;
  }
  // An opaque sequence may be null, and then it stays a member with a mark of its own.
  found.sensitive ||= isSequence && value.kind !== "opaque" && value.sensitive === true;
  if (value.kind === "sequence" && hasKnownLength(value)) value.items.forEach((item) => flattenInto(found, item));
  else found.closed.push(value);
}

function leafTypes(type: Type): readonly Type[] {
  return isSequenceType(type) ? memberTypes(type).flatMap(leafTypes) : [type];
}

/** Terraform checks the type only of an argument that holds no unknown. */
function flattenType(source: Value): Type {
  if (hasUnknown(source)) return DYNAMIC;
  expectKind(source, SEQUENCES, 0);
  return looseType("list", source.kind === "opaque" ? eitherType(leafTypes(source.type)) : OPAQUE);
}

function flatten(_: Call, source: Value): Value {
  if (source.kind === "mapping") return giveUp();
  const found: Flattening = { visited: 0, sensitive: false, leaves: [], closed: [] };
  flattenInto(found, source);
  const { leaves, closed, sensitive } = found;
  if (closed.length === 0) return markIf(tuple(leaves), sensitive);
  // Terraform overlooks a value of no type that is marked, and keeps it as a member.
  const blocking = closed.filter(
    (value) => hasUnknown(value) && (isSequenceType(value.type) || (value.type.kind === "dynamic" && !value.sensitive)),
  );
  if (blocking.length > 0) return markIf(unknownFrom(blocking, DYNAMIC), sensitive);
  const element = eitherType([...leaves, ...closed].flatMap(({ type }) => leafTypes(type)));
  return markIf(opaqueFrom(closed, looseType("list", element)), sensitive);
}

export const joining: Family = {
  concat: { parameters: [], rest: CONTAINER, least: 1, returns: concatType, run: concat },
  flatten: { parameters: [CONTAINER], returns: flattenType, run: flatten },
};
