import { prose } from "../base/prose";
import { convertToUnified } from "../values/convert";
import { opaqueFrom, unknownFrom } from "../values/pending";
import {
  DYNAMIC,
  OPAQUE,
  eitherType,
  hasDynamic,
  isSequenceType,
  isUndecided,
  looseType,
  sameType,
  type Type,
} from "../values/type";
import { unify } from "../values/unify";
import { isPending, membersOf, type Value } from "../values/value";
import { LISTS, expectKind, giveUp, reject } from "./rejection";
import { ANYTHING, type Call, type Family } from "./signature";

function coalesceType(...args: Value[]): Type {
  return unify(args.map(({ type }) => type)) ?? reject(prose`the arguments have no type in common`);
}

function coalesce({ type }: Call, ...args: Value[]): Value {
  const isEmptyText = (arg: Value): boolean => type.kind === "string" && arg.kind === "string" && arg.value === "";
  if (type.kind === "opaque" && args.some(({ kind }) => kind === "string")) giveUp();
  const first = args.find((arg) => arg.kind !== "null" && !isEmptyText(arg));
  if (first === undefined) reject(prose`every argument is null or an empty string`);
  if (first.kind === "opaque") return opaqueFrom([first], type);
  // Where a bare null leaves the map's type open, Terraform may fall back to one argument's type, even if that drops attributes.
  if (
    type.kind === "map" &&
    hasDynamic(type.element) &&
    args.every((arg) => arg.kind === "mapping" && arg.type.kind === "object")
  )
    giveUp();
  const converted = convertToUnified(first, type);
  if (converted.kind === "unknown") return unknownFrom([converted], type);
  return converted.kind === "mismatch" ? giveUp() : converted;
}

function coalescelistType(...args: Value[]): Type {
  for (const [i, arg] of args.entries()) {
    if (arg.kind === "unknown") return DYNAMIC;
    if (arg.kind === "null" && arg.type.kind === "dynamic") reject(prose`it takes lists, and this is null`, i);
    expectKind(arg, LISTS, i);
    if (arg.kind === "opaque") break;
  }
  const types = args.map(({ type }) => type);
  // The call fails unless the opaque one is unknown, and either way Terraform gives it no type.
  if (types.some((type) => !isSequenceType(type) && !isUndecided(type))) return OPAQUE;
  const [first = OPAQUE] = types;
  if (types.every((type) => sameType(type, first))) return first;
  if (!args.some(isPending)) return DYNAMIC;
  const either = eitherType(types.filter((type) => type.kind !== "tuple" || type.elements.length > 0));
  return either.kind === "opaque" ? looseType("list", OPAQUE) : either;
}

function coalescelist({ type }: Call, ...args: Value[]): Value {
  const first = args.find((arg) => isPending(arg) || membersOf(arg).length > 0);
  if (first === undefined) reject(prose`every list is empty or null`);
  if (first.kind === "opaque") return opaqueFrom([first], type);
  return first.kind === "unknown" ? unknownFrom([first], type) : first;
}

export const coalescing: Family = {
  coalesce: { parameters: [], rest: ANYTHING, least: 1, returns: coalesceType, run: coalesce },
  coalescelist: { parameters: [], rest: ANYTHING, least: 1, returns: coalescelistType, run: coalescelist },
};
