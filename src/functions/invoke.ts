import { prose } from "../base/prose";
import { convert } from "../values/convert";
import { opaqueFrom, pendingFrom, unknownFrom } from "../values/pending";
import { DYNAMIC, OPAQUE, isUndecided, settledType } from "../values/type";
import {
  annotated,
  hasFailed,
  hasSensitive,
  hasUnknown,
  markIf,
  opaque,
  sequence,
  unmarkDeep,
  type Opaque,
  type Value,
} from "../values/value";
import { isPlain } from "./arguments";
import type { CallContext } from "./contract";
import { checkCharacters, checkElements, checkSize } from "./limits";
import { Rejection, Unsupported, mismatchInWords, reject } from "./rejection";
import { ANY, type Parameter, type Signature } from "./signature";

/** What the arguments of one call come to. */
class Arguments {
  /** Converted, and without the marks that move to the result. */
  readonly values: Value[] = [];
  /** The first that ends the call before its types are checked: a null that is not allowed, or a value with no type yet. */
  stopsAt = -1;
  /** Terraform checks no more once it meets an argument with no type yet, and one of opaque type may be that. */
  mayStopEarly = false;
  /** Some argument is unknown, or opaque, where the function's `run` needs to have it. */
  hasUnknown = false;
  hasOpaque = false;
  private isSkipped = false;
  private marksAlways = false;
  private marksUnlessSkipped = false;

  add(parameter: Parameter, given: Value): void {
    const { type, marks, sees, allowsDynamic, nullable } = parameter;
    const position = this.values.length;
    if (!marks || !isUndecided(type)) checkSize(given);
    let value = convert(given, type);
    if (value.kind === "mismatch") reject(mismatchInWords(value), position);
    if (marks === undefined && hasSensitive(value)) {
      this.marksAlways = true;
      value = unmarkDeep(value);
    } else if (marks === "outer" && value.sensitive) {
      this.marksUnlessSkipped = true;
      value = { ...value, sensitive: false };
    }
    this.values.push(value);

    const { kind } = value;
    const typeKind = allowsDynamic ? undefined : value.type.kind;
    if (this.stopsAt < 0 && ((kind === "null" && !nullable) || typeKind === "dynamic")) this.stopsAt = position;
    this.mayStopEarly ||= typeKind === "opaque";
    this.isSkipped ||= kind === "unknown" && (sees !== "anything" || typeKind === "dynamic");
    if (sees === "anything") return;
    this.hasUnknown ||= sees ? kind === "unknown" : hasUnknown(value);
    this.hasOpaque ||= sees ? kind === "opaque" : !isPlain(value);
  }

  /** Where Terraform skips the function for an unknown argument, it drops the marks that the function would move. */
  get marksResult(): boolean {
    return this.marksAlways || (this.marksUnlessSkipped && !this.isSkipped);
  }
}

const parameterAt = ({ parameters, rest }: Signature, position: number): Parameter =>
  parameters[position] ?? rest ?? ANY;

/** Does what all functions share: arity, conversion, null, unknown, opaque and sensitive arguments. */
export function invoke(name: string, signature: Signature, given: readonly Value[], context: CallContext): Value {
  const failed = given.find(hasFailed);
  if (failed) return opaqueFrom([failed]);
  checkArity(signature, given.length);
  const args = new Arguments();
  given.forEach((value, position) => args.add(parameterAt(signature, position), value));
  const { values, mayStopEarly } = args;
  let result: Value;
  try {
    result = evaluate(signature, args, context);
  } catch (error) {
    if (!(error instanceof Rejection) || error.failure.limit || !mayStopEarly) throw error;
    result = opaqueFrom(values);
  }
  if (result.kind === "string") checkCharacters(result.value.length);
  else if (result.kind === "sequence") checkElements(result.items.length);
  else if (result.kind === "opaque" && !values.includes(result)) result = explained(result, name);
  else if (result.kind === "unknown" && mayStopEarly) result = { ...result, notNull: false, vague: true };
  return markIf(result, args.marksResult);
}

function evaluate(signature: Signature, args: Arguments, context: CallContext): Value {
  const { values, stopsAt } = args;
  const stopping = stopsAt < 0 ? undefined : values[stopsAt];
  if (stopping?.kind === "null" && !parameterAt(signature, stopsAt).nullable)
    reject(prose`this argument must not be null`, stopsAt);
  if (stopping) return pendingFrom([stopping], DYNAMIC);
  const { returns } = signature;
  let type = typeof returns === "function" ? OPAQUE : returns;
  try {
    if (typeof returns === "function") type = returns(...values);
    const result = args.hasUnknown
      ? unknownFrom(values, type)
      : args.hasOpaque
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

/** A type that is still to come for Terraform is, in a value that may be known, one that we do not know. */
function explained(result: Opaque, name: string): Value {
  const type = settledType(result.type, OPAQUE);
  const because = result.because ?? (result.failed ? undefined : `${name}()`);
  return annotated(opaque(type, because, result.failed), result.origin, result.sensitive);
}

function checkArity(signature: Signature, count: number): void {
  const { parameters, rest, least = parameters.length, most = rest ? Infinity : parameters.length } = signature;
  if (count >= least && count <= most) return;
  const bound = count < least ? least : most;
  const words = least === most ? "" : count < least ? "at least " : "at most ";
  reject(prose`it takes ${[words]}${bound} ${[bound === 1 ? "argument" : "arguments"]}, and is given ${count}`);
}
