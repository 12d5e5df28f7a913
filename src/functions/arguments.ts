import { prose } from "../base/prose";
import { convertToUnified } from "../values/convert";
import { isOpenType, memberTypes, OPAQUE, STRING, type Type } from "../values/type";
import {
  hasProviderObject,
  isPending,
  isWhollyKnown,
  list,
  membersOf,
  string,
  type Decimal,
  type Sequence,
  type Value,
} from "../values/value";
import { giveUp, reject } from "./rejection";

// These read arguments that the signature has already converted and found known.

export const textOf = (value: Value): string => (value.kind === "string" ? value.value : giveUp());
export const decimalOf = (value: Value): Decimal => (value.kind === "number" ? value.value : giveUp());

/** Terraform holds counts and positions in 64 bits. */
export function integerOf(value: Value, argument: number): number {
  const decimal = decimalOf(value);
  const fits = decimal.isInteger() && decimal.gte("-9223372036854775808") && decimal.lt("9223372036854775808");
  return fits ? decimal.toNumber() : reject(prose`it takes a whole number here`, argument);
}

export function textsOf(value: Value, argument: number): string[] {
  return membersOf(value).map((member) =>
    member.kind === "null" ? reject(prose`it takes strings, and one of these is null`, argument) : textOf(member),
  );
}

/** An argument as the type that it was unified to. */
export function asUnified(value: Value, type: Type): Value {
  const converted = convertToUnified(value, type);
  return converted.kind === "mismatch" ? giveUp() : converted;
}

/** The types that the members of a collection may have. */
export function possibleMembers(arg: Value): readonly Type[] {
  if (arg.type.kind === "opaque" || isOpen(arg)) return [OPAQUE];
  return isPending(arg) ? memberTypes(arg.type) : membersOf(arg).map(({ type }) => type);
}

export const textList = (texts: readonly string[]): Sequence => list(STRING, texts.map(string));

export const isOpen = ({ type }: Value): boolean => isOpenType(type);

/** We have every part of it. A provider's object may have attributes that we do not see. */
export const isPlain = (value: Value): boolean => isWhollyKnown(value) && !hasProviderObject(value);
