import { prose } from "../base/prose";
import { opaqueFrom, unknownFrom } from "../values/pending";
import { canonicalText, hasKnownLength, set } from "../values/set";
import { DYNAMIC, OPAQUE, elementType, isCollection, listType, setType, tupleType, type Type } from "../values/type";
import { unify } from "../values/unify";
import { isPending, membersOf, sequence, type Value } from "../values/value";
import { asUnified } from "./arguments";
import { checkElements } from "./limits";
import { SEQUENCES, expectKind, giveUp, reject } from "./rejection";
import { CONTAINER, type Call, type Family, type Parameter, type Signature } from "./signature";

const SET: Parameter = { type: setType(DYNAMIC) };

const hasNoMembers = (arg: Value): boolean => arg.kind === "sequence" && arg.items.length === 0;

function commonSetType(...args: Value[]): Type {
  // An opaque one may have been an empty tuple, whose members have no type to clash.
  const mayBeEmpty = args.some(({ kind }) => kind === "opaque");
  const isUntypedEmpty = (arg: Value): boolean => hasNoMembers(arg) && elementType(arg.type).kind === "dynamic";
  const element = unify(args.filter((arg) => !isUntypedEmpty(arg)).map(({ type }) => elementType(type)));
  return setType(element ?? (mayBeEmpty ? OPAQUE : reject(prose`the members of the sets have no type in common`)));
}

function membersAs(element: Type, source: Value): Value[] {
  return membersOf(source).map((member) => asUnified(member, element));
}

/** Keeps the members of the first set that are in all of the others, or in none. */
function filtering(wanted: boolean): Signature["run"] {
  return ({ type }, first, ...others) => {
    const element = elementType(type);
    if (element.kind === "opaque") return giveUp();
    const texts = others.map((other) => new Set(membersAs(element, other).map(canonicalText)));
    const isKept = (member: Value): boolean => texts.every((other) => other.has(canonicalText(member)) === wanted);
    return set(element, membersAs(element, first).filter(isKept));
  };
}

function factorType(arg: Value, position: number): Type {
  expectKind(arg, SEQUENCES, position);
  const { type } = arg;
  // A tuple's members are unified, and an empty one has no member type.
  if (type.kind !== "tuple") return elementType(type);
  return unify(type.elements) ?? reject(prose`the members have no type in common`, position);
}

function productType(...args: Value[]): Type {
  const element = tupleType(args.map(factorType));
  if (args.some(({ type }) => type.kind === "set")) return setType(element);
  return args.some(({ type }) => type.kind === "opaque") ? OPAQUE : listType(element);
}

function isUnbounded(arg: Value): boolean {
  if (arg.kind === "sequence") return !hasKnownLength(arg);
  return arg.kind === "unknown" && isCollection(arg.type) && !arg.type.loose && !arg.vague && arg.max === undefined;
}

function setproduct({ type }: Call, ...args: Value[]): Value {
  if (args.some((arg) => arg.kind === "unknown" || (arg.kind === "sequence" && !hasKnownLength(arg)))) {
    // When every length has a bound, Terraform bounds the result's, and may find that it is empty.
    return args.some(isUnbounded) ? unknownFrom(args, type) : opaqueFrom(args, type);
  }
  if (type.kind !== "opaque" && args.some(hasNoMembers)) return sequence(type, []);
  if (args.some(isPending)) return opaqueFrom(args, type);
  checkElements(args.reduce((size, arg) => size * membersOf(arg).length, args.length));
  let rows: Value[][] = [[]];
  for (const [i, arg] of args.entries()) {
    const members = membersAs(factorType(arg, i), arg);
    rows = rows.flatMap((row) => members.map((member) => [...row, member]));
  }
  const element = elementType(type);
  const products = rows.map((row) => sequence(element, row));
  return type.kind === "set" ? set(element, products) : sequence(type, products);
}

export const sets: Family = {
  setunion: {
    parameters: [{ ...SET, sees: "members" }],
    rest: { ...SET, sees: "members" },
    returns: commonSetType,
    run: ({ type }, ...args) =>
      set(
        elementType(type),
        args.flatMap((arg) => membersAs(elementType(type), arg)),
      ),
  },
  setintersection: {
    parameters: [SET],
    rest: SET,
    returns: commonSetType,
    isEmpty: (...args) => args.some(hasNoMembers),
    run: filtering(true),
  },
  setsubtract: { parameters: [SET, SET], returns: commonSetType, isEmpty: hasNoMembers, run: filtering(false) },
  setproduct: {
    parameters: [],
    rest: { ...CONTAINER, sees: "anything" },
    least: 2,
    returns: productType,
    run: setproduct,
  },
};
