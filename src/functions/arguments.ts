import { prose } from "../base/prose";
import { STRING, isOpenType } from "../values/type";
import {
  hasProviderObject,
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

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

export const textList = (texts: readonly string[]): Sequence => list(STRING, texts.map(string));

export const isOpen = ({ type }: Value): boolean => isOpenType(type);

/** We have every part of it. A provider's object may have attributes that we do not see. */
export const isPlain = (value: Value): boolean => isWhollyKnown(value) && !hasProviderObject(value);
