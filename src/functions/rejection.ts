import { prose, type Prose } from "../base/prose";
import type { Mismatch } from "../values/convert";
import { isCollection, isMappingType, isPrimitive, isSequenceType, isUndecided, type Type } from "../values/type";
import type { Value } from "../values/value";
import type { CallFailure } from "./contract";

/** Carries a failure from deep inside a function to `callFunction`, which returns it as data. */
export class Rejection extends Error {
  constructor(readonly failure: CallFailure) {
    // `try()` makes these common, and capturing a stack costs more than most calls.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super();
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** No reason quotes a value: after `nonsensitive`, a secret looks like any other string. */
export function reject(reason: Prose, argument?: number): never {
  throw new Rejection({ kind: "failure", reason, argument });
}

/** Ends a call whose result we cannot reproduce exactly, which makes it opaque. */
export class Unsupported extends Error {}

// Made once, since capturing a stack costs more than most calls.
const UNSUPPORTED = new Unsupported();

export function giveUp(): never {
  throw UNSUPPORTED;
}

/** "a list of strings". It names no attribute, since those can come from a secret too. */
export function typeInWords(type: Type): Prose {
  if (isUndecided(type)) return ["a value of another type"];
  if (!isCollection(type)) return [type.kind === "object" ? "an object" : `a ${type.kind}`];
  if (type.loose) return [type.kind === "list" ? "a list or tuple" : "a map or object"];
  return [isPrimitive(type.element) ? `a ${type.kind} of ${type.element.kind}s` : `a ${type.kind}`];
}

export function mismatchInWords({ actual: { type }, expected, path }: Mismatch): Prose {
  const [wanted, found] = [typeInWords(expected), typeInWords(type)];
  if (path.length > 0) return prose`one of the members is ${found}, which does not convert to ${wanted}`;
  if (type.kind === "string" && isPrimitive(expected)) return prose`it takes ${wanted}, and this string is not one`;
  const isAlike = [isSequenceType, isMappingType].some((is) => is(type) && is(expected));
  if (isAlike) return prose`the members do not all convert to the one type that ${wanted} needs`;
  return prose`it takes ${wanted}, and this is ${found}`;
}

export interface Kinds {
  readonly kinds: readonly Type["kind"][];
  readonly words: Prose;
}

export const LISTS: Kinds = { kinds: ["list", "tuple"], words: ["a list"] };
export const SEQUENCES: Kinds = { kinds: ["list", "tuple", "set"], words: ["a list or a set"] };
export const MAPPINGS: Kinds = { kinds: ["map", "object"], words: ["a map or an object"] };

/** Rejects an argument whose type is certainly none of these. */
export function expectKind({ type }: Value, { kinds, words }: Kinds, argument: number): void {
  if (isUndecided(type) || kinds.includes(type.kind)) return;
  reject(prose`it takes ${words}, and this is ${typeInWords(type)}`, argument);
}
