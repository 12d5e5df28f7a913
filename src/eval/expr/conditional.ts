import type { Conditional, Expression, TemplateIf } from "../../hcl/ast";
import { descendants, freeVariables, unwrap } from "../../hcl/walk";
import { isSpoiledByNull } from "../../values/bare-null";
import { convertToUnified } from "../../values/convert";
import { opaqueFrom, unknownFrom } from "../../values/pending";
import {
  BOOL,
  DYNAMIC,
  OPAQUE,
  isExact,
  isOpenType,
  isPrimitive,
  isSequenceType,
  isUndecided,
  listType,
  looseType,
  sameType,
  settledType,
  type Type,
} from "../../values/type";
import { unify } from "../../values/unify";
import { isPending, mapping, markIf, opaque, sequence, sizeOf, type Value } from "../../values/value";
import { assuming, decided } from "./assumptions";
import { evaluate, tryToEvaluate } from "./expression";
import { bindingsOf, expectType, fail, lookUp, observe, type Attempt, type Log, type Scope } from "./scope";
import { underUnknown } from "./unknown-condition";

const OTHER_BRANCH = "the type of the other branch";

interface Branch extends Attempt {
  /**
   * Terraform ignores the type and the marks of a branch that fails and is not taken. With an opaque value we cannot
   * tell whether that happens: `var.on ? var.secrets["a"] : 1` clashes only if the key is there.
   */
  readonly mayBeIgnored: boolean;
  /** It is itself a conditional, whose own branches may clash. */
  readonly isNested: boolean;
}

function evaluateBranch(expr: Conditional | TemplateIf, condition: Value, holds: boolean, outer: Scope): Branch {
  const body = holds ? expr.whenTrue : expr.whenFalse;
  const scope = condition.kind === "opaque" ? assuming(expr.condition, holds, outer) : outer;
  const { result, log } = tryToEvaluate(body, scope);
  const isTaken = condition.kind === "bool" && condition.value === holds;
  return { result, log, mayBeIgnored: log.mayFail && !isTaken, isNested: unwrap(body).kind === "conditional" };
}

export function evaluateConditional(expr: Conditional | TemplateIf, scope: Scope): Value {
  const condition = conditionOf(expr.condition, scope);
  const first = evaluateBranch(expr, condition, true, scope);
  const second = evaluateBranch(expr, condition, false, scope);
  const whenTrue = first.result;
  const whenFalse = second.result;
  const isMarked = condition.sensitive || passesMark(first) || passesMark(second);
  const mayBeMarked =
    !isMarked &&
    (marksWhenTaken(first, condition, whenFalse) || marksWhenTaken(second, condition, whenTrue)) &&
    scope.cell.checksDeadCode;
  if (mayBeMarked) observe(scope, expr, { kind: "marked-branch" });
  const sensitive = isMarked || mayBeMarked;

  const trueType = typeToUnify(first);
  const falseType = typeToUnify(second);
  const type = resultType(whenTrue, trueType, whenFalse, falseType);
  if (type === undefined) {
    const clash = { kind: "branches", whenTrue, whenFalse } as const;
    if ([first, second].some(({ mayBeIgnored, isNested }) => mayBeIgnored && isNested))
      return opaque(OPAQUE, OTHER_BRANCH);
    if (!mayLoseType(first, expr.whenTrue, falseType) && !mayLoseType(second, expr.whenFalse, trueType))
      return fail(scope, expr, clash);
    scope.log.mayFail = true;
    if ([trueType, falseType].every(isExact) && isTypedByDeclarations(expr, scope))
      return fail(scope, expr, { ...clash, mayPass: true });
    scope.log.faults.push({ ...clash, expr, scope, mayBeIgnored: true, latent: { inBranch: true } });
    return opaque(OPAQUE, OTHER_BRANCH);
  }
  // Types that we do not have in full may turn out to clash.
  const isUnified = trueType.kind !== "dynamic" && falseType.kind !== "dynamic" && !sameType(trueType, falseType);
  scope.log.mayFail ||= isUnified && ![trueType, falseType, type].every(isExact);

  scope.log.mayFail ||=
    clashesThoughFailed(first, expr.whenTrue, falseType) || clashesThoughFailed(second, expr.whenFalse, trueType);

  if (condition.kind === "bool") {
    const taken = condition.value ? first : second;
    scope.log.absorb(taken.log);
    scope.log.mayFail ||= failsWithType(condition.value ? second : first);
    if (isUnified) scope.cell.budget.spend("copy", sizeOf(whenTrue) + sizeOf(whenFalse), expr.range);
    // A bare null hides from `unify` that the other attributes make no map.
    const makesMap = type.kind === "map" && type.element.kind === "dynamic";
    if (makesMap && trueType.kind === "object" && falseType.kind === "object" && isSpoiledByNull(taken.result)) {
      return fail(scope, expr, { kind: "branches", whenTrue, whenFalse });
    }
    return markIf(asResult(taken.result, type), sensitive);
  }
  scope.log.absorbFacts(first.log);
  scope.log.absorbFacts(second.log);
  if (condition.kind === "unknown") {
    const isUntyped = type.kind === "dynamic" && (first.log.fails || second.log.fails);
    return markIf(
      isUntyped ? unknownFrom([condition], type) : underUnknown(condition, whenTrue, whenFalse, type),
      sensitive,
    );
  }

  scope.log.mayFail = true;
  const hasFaults = first.log.faults.length + second.log.faults.length > 0;
  if (hasFaults && condition.kind === "opaque" && !condition.failed && scope.cell.checksDeadCode)
    for (const { log } of [first, second]) keepCertainFaults(log, condition.because, scope);
  return markIf(underOpaque(condition, first, second, type), sensitive);
}

/**
 * The condition may be there to keep out just the values that fail. No value helps `on ? module.counted.id : null`,
 * or `on ? ingress.port : null` for `ingress.value.port`.
 */
function keepCertainFaults({ faults }: Log, trigger: string | undefined, scope: Scope): void {
  for (const fault of faults) {
    const { expr, kind } = fault;
    if (kind !== "no-attribute" || expr.kind !== "attribute") continue;
    const binding = expr.object.kind === "variable" ? lookUp(fault.scope, expr.object.name) : undefined;
    const isIterator = binding !== undefined && !binding.loop;
    if (isIterator || scope.cell.isCountedCall?.(expr.object, fault.scope))
      scope.log.faults.push({ ...fault, latent: { trigger, inBranch: true } });
  }
}

/**
 * A `for` that repeats a key, or a conditional whose condition is at fault, fails and still has a type. That may clash
 * with the branch that is taken.
 */
function failsWithType({ result, log, isNested }: Branch): boolean {
  if (log.faults.length === 0) return false;
  return (
    (isNested && log.fails && !isUndecided(result.type)) || log.faults.some(({ kind }) => kind === "duplicate-key")
  );
}

/** An operator or a template that fails still gives a primitive, which clashes with a structure. */
function clashesThoughFailed({ log }: Branch, body: Expression, other: Type): boolean {
  return (
    log.fails &&
    ["binary", "unary", "template"].includes(unwrap(body).kind) &&
    !isPrimitive(other) &&
    other.kind !== "dynamic"
  );
}

/** `[var.a.b]` is a tuple even if its member fails, and a branch that has failed already has kept what type it has. */
function mayLoseType({ mayBeIgnored, log }: Branch, body: Expression, other: Type): boolean {
  return mayBeIgnored && !log.fails && (unwrap(body).kind !== "tuple" || isSequenceType(other));
}

/** Before it plans, Terraform unifies the results with every variable unknown, so that no value makes one fail. */
function isTypedByDeclarations({ whenTrue, whenFalse }: Conditional | TemplateIf, scope: Scope): boolean {
  // With an unknown in them, these have no type yet.
  const losesType = (node: Expression): boolean =>
    node.kind === "for" || (node.kind === "call" && ["try", "flatten", "merge"].includes(node.name));
  return (
    scope.cell.checksDeadCode &&
    bindingsOf(scope).every(({ loop, dynamic }) => !loop && !dynamic) &&
    [whenTrue, whenFalse].every(
      (result) => freeVariables(result).every(({ name }) => name === "var") && !descendants(result).some(losesType),
    )
  );
}

/** What holds whichever branch is taken. */
function underOpaque(condition: Value, first: Branch, second: Branch, type: Type): Value {
  const [a, b] = [first.result, second.result];
  if (isEmpty(a) && isEmpty(b) && !first.log.fails && !second.log.fails) return asResult(a, type);
  if (a.kind === "unknown" && b.kind === "unknown") return unknownFrom([a, b], type, { vague: true });
  const mayClash = ({ isNested, result }: Branch): boolean =>
    isNested && result.kind === "mapping" && !isExact(result.type);
  const isTyped = !mayClash(first) && !mayClash(second);
  return opaqueFrom([condition], isTyped ? settledType(type, OPAQUE) : OPAQUE);
}

function conditionOf(expr: Expression, scope: Scope): Value {
  const value = evaluate(expr, scope);
  // Terraform looks at the type only once it has the value.
  if (value.kind === "unknown") return value;
  return decided(expectType(scope, expr, value, BOOL, "condition"), expr, scope);
}

/** A branch that failed has no type. */
function typeToUnify({ result, log }: Attempt): Type {
  return result.kind === "opaque" && log.fails ? DYNAMIC : result.type;
}

/** A sensitive branch marks the result even when it is not taken, unless Terraform ignores it. */
function passesMark({ result, mayBeIgnored }: Branch): boolean {
  return result.sensitive === true && !mayBeIgnored;
}

/** Beside an empty collection, it is taken whenever there is anything to loop over. `can` says that there may never be. */
function marksWhenTaken({ result }: Branch, condition: Value, other: Value): boolean {
  if (!result.sensitive || condition.kind === "bool") return false;
  return isEmpty(other) && !(condition.origin?.kind === "call" && condition.origin.name === "can");
}

function isEmpty(value: Value): boolean {
  return value.kind === "sequence"
    ? value.items.length === 0
    : value.kind === "mapping" && value.entries.size === 0 && !isOpenType(value.type);
}

function resultType(whenTrue: Value, trueType: Type, whenFalse: Value, falseType: Type): Type | undefined {
  if (whenTrue.kind === "null" && trueType.kind === "dynamic") return falseType;
  if (whenFalse.kind === "null" && falseType.kind === "dynamic") return trueType;
  if (trueType.kind === "dynamic" || falseType.kind === "dynamic") return DYNAMIC;
  return sameType(trueType, falseType) ? trueType : unify([trueType, falseType]);
}

function asResult(value: Value, type: Type): Value {
  if (type.kind === "opaque") return convertedSomehow(value);
  if (sameType(value.type, type)) return value;
  const converted = convertToUnified(value, type);
  return converted.kind === "mismatch" ? opaque(OPAQUE, OTHER_BRANCH) : converted;
}

/** The other branch's type is unknown to us, so 1 may have become "1", an object a map, and a tuple a list or a set. */
function convertedSomehow(value: Value): Value {
  const { origin, sensitive, type } = value;
  if (value.kind === "string" || isOpenType(type)) return value;
  if (isPending(value) || value.kind === "null") return { ...value, type: OPAQUE };
  if (value.kind === "mapping") {
    const entries = [...value.entries].map(([key, member]) => [key, convertedSomehow(member)] as const);
    return { ...mapping(looseType("map", OPAQUE), entries), origin, sensitive };
  }
  if (value.kind !== "sequence" || type.kind !== "list") {
    return { ...opaque(OPAQUE, OTHER_BRANCH), origin, sensitive };
  }
  if (type.element.kind === "string") return value;
  return { ...sequence(listType(OPAQUE), value.items.map(convertedSomehow)), origin, sensitive };
}
