import { prose } from "../../base/prose";
import { isLookedUp } from "../../functions/queries";
import { mismatchInWords } from "../../functions/rejection";
import type { Call } from "../../hcl/ast";
import { convert } from "../../values/convert";
import { opaqueFrom, unknownFrom } from "../../values/pending";
import { hasKnownLength } from "../../values/set";
import {
  BOOL,
  DYNAMIC,
  OPAQUE,
  eitherType,
  elementType,
  isExact,
  isMappingType,
  isOpenType,
  isSequenceType,
  isUndecided,
  looseType,
  memberTypes,
  settledType,
} from "../../values/type";
import {
  bool,
  hasOpaque,
  hasSensitive,
  hasUnknown,
  markIf,
  membersOf,
  opaque,
  sizeOf,
  unmarkDeep,
  type Value,
} from "../../values/value";
import { constraintOf } from "./constraint";
import { evaluate, tryToEvaluate } from "./expression";
import { LimitExceeded } from "./limits";
import { fail, observe, type Attempt, type Scope } from "./scope";

/** The calls whose arguments a rule looks at. */
const OBSERVED = new Set(["merge", "zipmap", "split", "length"]);

/** These look no deeper than the members of their arguments. */
const SHALLOW = new Set([
  "length",
  "lookup",
  "element",
  "merge",
  "concat",
  "keys",
  "values",
  "zipmap",
  "slice",
  "coalescelist",
  "templatefile",
]);
const DECODERS = new Set(["jsondecode", "yamldecode", "csvdecode"]);
const SEARCHES = new Set(["contains", "index"]);

/** How much of its arguments a call has to look at. Decoded text was paid for when it was made. */
function partsRead({ name }: Call, args: readonly Value[]): number {
  if (SHALLOW.has(name) || DECODERS.has(name)) return 0;
  const [source, wanted] = args;
  if (SEARCHES.has(name) && source && wanted && isLookedUp(source, wanted) && !hasSensitive(source)) return 0;
  return args.reduce((sum, arg) => sum + sizeOf(arg) - 1, 0);
}

export function evaluateCall(call: Call, scope: Scope): Value {
  if (call.name === "try" && !call.expandsLast) return evaluateTry(call, scope);
  if (call.name === "can" && !call.expandsLast) return evaluateCan(call, scope);
  if (call.name === "convert" || call.name === "core::convert") return evaluateConvert(call, scope);

  const written = call.args.map((arg) => evaluate(arg, scope));
  const last = written.at(-1);
  if (call.expandsLast && last && last.kind !== "sequence") return callWithUncounted(call, written, last, scope);
  if (call.expandsLast && last?.kind === "sequence" && !hasKnownLength(last)) return opaque();
  const expanded =
    call.expandsLast && last ? membersOf(last).map((member) => markIf(member, last.sensitive)) : undefined;
  const args = expanded ? [...written.slice(0, -1), ...expanded] : written;

  const { budget } = scope.cell;
  const parts = partsRead(call, args);
  budget.spend("call", 1, call.range);
  budget.spend("visit", parts, call.range);
  const result = scope.cell.call(call, args, scope);
  if (result.kind === "failure") {
    if (result.limit) throw new LimitExceeded(call.range, prose`${`${call.name}()`} builds more than tfloop can hold`);
    return fail(scope, call, { kind: "call", call, args, failure: result });
  }
  if (DECODERS.has(call.name)) {
    const before = budget.cost;
    budget.spendOnDocument(result, call.range);
    scope.cell.trace?.addDocument(result, before);
  } else if (!SHALLOW.has(call.name) && (result.kind === "sequence" || result.kind === "mapping")) {
    budget.spend("copy", sizeOf(result), call.range);
  }
  if (OBSERVED.has(call.name)) observe(scope, call, { kind: "call", call, args });
  // A type that we lose track of on the way may be one that Terraform does not find.
  scope.log.mayFail ||= args.some(hasOpaque) || (!isExact(result.type) && args.every(({ type }) => isExact(type)));
  return result;
}

/** `f(list...)` where we do not have the list's members. */
function callWithUncounted(call: Call, args: readonly Value[], last: Value, scope: Scope): Value {
  if (last.kind === "null" || !(isSequenceType(last.type) || isUndecided(last.type))) {
    const reason = prose`only a list, set or tuple can be expanded with ${"..."}`;
    return fail(scope, call, {
      kind: "call",
      call,
      args,
      failure: { kind: "failure", reason, argument: args.length - 1 },
    });
  }
  if (last.kind === "unknown") return unknownFrom([last], DYNAMIC);
  const types = [...args.slice(0, -1).map(({ type }) => type), elementType(last.type)];
  const mergesMaps = call.name === "merge" && types.every((type) => isMappingType(type) && !isOpenType(type));
  return opaqueFrom([last], mergesMaps ? looseType("map", eitherType(types.flatMap(memberTypes))) : OPAQUE);
}

/** Its second argument is a type, in which `string` and `list` are keywords. */
function evaluateConvert(call: Call, scope: Scope): Value {
  const [source, type] = call.args;
  if (!source || !type || call.args.length > 2 || call.expandsLast) return opaque(OPAQUE, "convert()");
  const value = evaluate(source, scope);
  const constraint = constraintOf(type, scope);
  if (hasOpaque(value)) scope.log.mayFail = true;
  if (!isExact(constraint)) return opaque(OPAQUE, "convert()");
  const converted = convert(value, constraint);
  if (converted.kind !== "mismatch") {
    const result = converted.kind === "unknown" ? { ...converted, vague: true } : unmarkDeep(converted);
    return markIf(result, hasSensitive(value));
  }
  const failure = { kind: "failure", reason: mismatchInWords(converted), argument: 0 } as const;
  return fail(scope, call, { kind: "call", call, args: [value], failure });
}

function evaluateTry(call: Call, scope: Scope): Value {
  const possible: Value[] = [];
  const attempts = call.args.map((arg) => tryToEvaluate(arg, scope));
  for (const tried of attempts) {
    noteCaught(call, tried, scope);
    if (mayPass(tried)) return opaque(OPAQUE, "try()");
    if (tried.log.fails) continue;
    scope.log.absorbFacts(tried.log);
    possible.push(tried.result);
    if (tried.log.mayFail) continue;
    if (possible.length > 1) break;
    // Terraform cannot tell whether a value that holds an unknown will fail later.
    return hasUnknown(tried.result) ? { ...unknownFrom([tried.result], DYNAMIC), vague: false } : tried.result;
  }
  if (possible.length === 0) {
    return fail(scope, call, {
      kind: "call",
      call,
      args: [],
      failure: { kind: "failure", reason: prose`every one of its arguments fails` },
    });
  }
  const types = possible
    .filter((value) => value.kind !== "null" || value.type.kind !== "dynamic")
    .map(({ type }) => type);
  return opaqueFrom(possible, possible.some(hasUnknown) ? OPAQUE : settledType(eitherType(types), OPAQUE));
}

function evaluateCan(call: Call, scope: Scope): Value {
  const [arg] = call.args;
  if (arg === undefined || call.args.length > 1) return opaque(BOOL);
  const tried = tryToEvaluate(arg, scope);
  const { result, log } = tried;
  if (mayPass(tried)) return opaque(BOOL, "can()");
  if (log.fails) return bool(false);
  if (log.mayFail) return opaqueFrom([result], BOOL);
  return hasUnknown(result) ? unknownFrom([result], BOOL) : bool(true);
}

function mayPass({ log }: Attempt): boolean {
  return log.fails && log.faults.every((fault) => "mayPass" in fault && fault.mayPass);
}

function noteCaught(call: Call, { log }: Attempt, scope: Scope): void {
  const fault = log.faults.find(({ latent }) => !latent);
  if (fault && scope.cell.checksDeadCode) observe(scope, call, { kind: "caught", fault });
}
