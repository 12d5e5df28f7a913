import { prose } from "../base/prose";
import { convert } from "../values/convert";
import { opaqueFrom, pendingFrom, unknownFrom } from "../values/pending";
import { DYNAMIC, OPAQUE, isUndecided, settledType } from "../values/type";
import { hasSensitive, hasUnknown, markIf, sequence, unmarkDeep, type Opaque, type Value } from "../values/value";
import { isPlain } from "./arguments";
import type { CallContext } from "./contract";
import { checkCharacters, checkElements, checkSize } from "./limits";
import { Rejection, Unsupported, mismatchInWords, reject } from "./rejection";
import { ANY, type Parameter, type Signature } from "./signature";

interface Argument {
  readonly parameter: Parameter;
  /** Converted, and without the marks that move to the result. */
  readonly value: Value;
  readonly marksResult: boolean;
}

/** Does what all functions share: arity, conversion, null, unknown, opaque and sensitive arguments. */
export function invoke(name: string, signature: Signature, given: readonly Value[], context: CallContext): Value {
  const failed = given.find((value) => value.kind === "opaque" && value.failed);
  if (failed) return opaqueFrom([failed]);
  checkArity(signature, given.length);
  const args = given.map((value, i) => bind(signature.parameters[i] ?? signature.rest ?? ANY, value, i));
  const values = args.map(({ value }) => value);
  // Terraform checks no more once it meets an argument with no type yet, and one of opaque type may be that.
  const mayStopEarly = args.some(({ parameter, value }) => !parameter.allowsDynamic && value.type.kind === "opaque");
  let result: Value;
  try {
    result = evaluate(signature, args, context);
  } catch (error) {
    if (!(error instanceof Rejection) || error.failure.limit || !mayStopEarly) throw error;
    result = opaqueFrom(values);
  }
  if (result.kind === "string") checkCharacters(result.value.length);
  if (result.kind === "sequence") checkElements(result.items.length);
  if (result.kind === "opaque" && !values.includes(result)) result = explained(result, name);
  if (result.kind === "unknown" && mayStopEarly) result = { ...result, notNull: false, vague: true };

  // Where Terraform skips the function for an unknown argument, it drops the marks that the function would move.
  const wasSkipped = args.some(
    ({ parameter: { sees, allowsDynamic }, value }) =>
      value.kind === "unknown" && (sees !== "anything" || (value.type.kind === "dynamic" && !allowsDynamic)),
  );
  const isMarked = args.some(({ parameter, marksResult }) => marksResult && !(wasSkipped && parameter.marks));
  return markIf(result, isMarked);
}

function evaluate(signature: Signature, args: readonly Argument[], context: CallContext): Value {
  const values = args.map(({ value }) => value);
  for (const argument of args) {
    const { parameter, value } = argument;
    if (value.kind === "null" && !parameter.nullable)
      reject(prose`this argument must not be null`, args.indexOf(argument));
    if (value.type.kind !== "dynamic" || parameter.allowsDynamic) continue;
    return pendingFrom([value], DYNAMIC);
  }
  let type = typeof signature.returns === "function" ? OPAQUE : signature.returns;
  try {
    if (typeof signature.returns === "function") type = signature.returns(...values);
    const result = args.some(blocksAsUnknown)
      ? unknownFrom(values, type)
      : args.some(blocksAsOpaque)
        ? signature.isEmpty?.(...values)
          ? sequence(type, [])
          : opaqueFrom(values, type)
        : signature.run({ type, context }, ...values);
    const isRefined = result.kind === "unknown" && !signature.mayBeNull && !isUndecided(result.type);
    return isRefined ? { ...result, notNull: true } : result;
  } catch (error) {
    if (error instanceof Unsupported) return opaqueFrom(values, type);
    throw error;
  }
}

function blocksAsUnknown({ parameter: { sees }, value }: Argument): boolean {
  return sees === undefined ? hasUnknown(value) : sees === "members" && value.kind === "unknown";
}

function blocksAsOpaque({ parameter: { sees }, value }: Argument): boolean {
  return sees === undefined ? !isPlain(value) : sees === "members" && value.kind === "opaque";
}

/** A type that is still to come for Terraform is, in a value that may be known, one that we do not know. */
function explained(result: Opaque, name: string): Value {
  const type = settledType(result.type, OPAQUE);
  return { ...result, type, because: result.because ?? (result.failed ? undefined : `${name}()`) };
}

function checkArity(signature: Signature, count: number): void {
  const { parameters, rest, least = parameters.length, most = rest ? Infinity : parameters.length } = signature;
  if (count >= least && count <= most) return;
  const bound = count < least ? least : most;
  const words = least === most ? "" : count < least ? "at least " : "at most ";
  reject(prose`it takes ${[words]}${bound} ${[bound === 1 ? "argument" : "arguments"]}, and is given ${count}`);
}

function bind(parameter: Parameter, given: Value, position: number): Argument {
  if (!parameter.marks || !isUndecided(parameter.type)) checkSize(given);
  const value = convert(given, parameter.type);
  if (value.kind === "mismatch") return reject(mismatchInWords(value), position);
  if (parameter.marks === undefined) return { parameter, value: unmarkDeep(value), marksResult: hasSensitive(value) };
  if (parameter.marks === "own" || !value.sensitive) return { parameter, value, marksResult: false };
  return { parameter, value: { ...value, sensitive: false }, marksResult: true };
}
