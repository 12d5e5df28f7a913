import { type Binary, type BinaryOperator, type Expression, type Unary } from "../../hcl/ast";
import { isEmptyLiteral, unwrap } from "../../hcl/walk";
import { convert } from "../../values/convert";
import { equals } from "../../values/equality";
import { opaqueFrom, pendingFrom, unknownFrom } from "../../values/pending";
import { BOOL, NUMBER } from "../../values/type";
import { bool, boundedNumber, markIf, number, opaque, sizeOf, type Decimal, type Value } from "../../values/value";
import { evaluate, tryToEvaluate } from "./expression";
import { changed, expectType, observe, type Attempt, type Scope } from "./scope";

type Arithmetic = "+" | "-" | "*" | "/" | "%";
type Ordering = "<" | "<=" | ">" | ">=";

const ARITHMETIC: Readonly<Record<Arithmetic, (a: Decimal, b: Decimal) => Decimal>> = {
  "+": (a, b) => a.plus(b),
  "-": (a, b) => a.minus(b),
  "*": (a, b) => a.times(b),
  "/": (a, b) => a.dividedBy(b),
  "%": (a, b) => (b.isZero() ? a : a.modulo(b)),
};

const ORDERINGS: Readonly<Record<Ordering, (difference: number) => boolean>> = {
  "<": (difference) => difference < 0,
  "<=": (difference) => difference <= 0,
  ">": (difference) => difference > 0,
  ">=": (difference) => difference >= 0,
};

const isOrdering = (operator: BinaryOperator): operator is Ordering => operator in ORDERINGS;

export function evaluateUnary(expr: Unary, scope: Scope): Value {
  const type = expr.operator === "!" ? BOOL : NUMBER;
  const operand = expectType(scope, expr.operand, evaluate(expr.operand, scope), type, "operand");
  if (operand.kind === "bool") return markIf(bool(!operand.value), operand.sensitive);
  if (operand.kind === "number") return markIf(number(operand.value.negated()), operand.sensitive);
  return markIf(pendingFrom([operand], type, { notNull: true }), operand.sensitive);
}

export function evaluateBinary(expr: Binary, scope: Scope): Value {
  const { operator } = expr;
  if (operator === "&&" || operator === "||") return evaluateLogic(expr, scope);
  const left = evaluate(expr.left, scope);
  const right = evaluate(expr.right, scope);
  if (operator === "==" || operator === "!=") return evaluateEquality(expr, left, right, scope);

  const a = expectType(scope, expr.left, left, NUMBER, "operand");
  const b = expectType(scope, expr.right, right, NUMBER, "operand");
  scope.log.noteOpaque(a);
  scope.log.noteOpaque(b);
  return markIf(isOrdering(operator) ? order(operator, a, b) : calculate(operator, a, b), a.sensitive || b.sensitive);
}

function evaluateEquality(comparison: Binary, left: Value, right: Value, scope: Scope): Value {
  if (isEmptyLiteral(unwrap(comparison.right))) {
    observe(scope, comparison, { kind: "empty-comparison", comparison, empty: comparison.right, other: left });
  } else if (isEmptyLiteral(unwrap(comparison.left))) {
    observe(scope, comparison, { kind: "empty-comparison", comparison, empty: comparison.left, other: right });
  }
  scope.cell.budget.spend("visit", Math.min(sizeOf(left), sizeOf(right)) - 1, comparison.range);
  const result = equals(left, right);
  return result.kind === "bool" && comparison.operator === "!="
    ? markIf(bool(!result.value), result.sensitive)
    : result;
}

function calculate(operator: Arithmetic, a: Value, b: Value): Value {
  if (a.kind === "number" && b.kind === "number") {
    const result = ARITHMETIC[operator](a.value, b.value);
    return result.isNaN() ? opaque(NUMBER) : boundedNumber(operator === "%" && result.isZero() ? "0" : result);
  }
  // No bound survives arithmetic, and even an unknown times zero is unknown.
  return pendingFrom([a, b], NUMBER, { notNull: true });
}

function order(operator: Ordering, a: Value, b: Value): Value {
  const holds = ORDERINGS[operator];
  if (a.kind === "number" && b.kind === "number") return bool(holds(a.value.comparedTo(b.value)));
  if (a.kind === "opaque" || b.kind === "opaque") return opaqueFrom([a, b], BOOL);
  const [aMin, aMax] = boundsOf(a);
  const [bMin, bMax] = boundsOf(b);
  if (aMin > bMax) return bool(holds(1));
  if (aMax < bMin) return bool(holds(-1));
  const isVague = [a, b].some((side) => side.kind === "unknown" && side.vague);
  return isVague ? opaque(BOOL) : unknownFrom([a, b], BOOL, { notNull: true });
}

export function boundsOf(value: Value): [number, number] {
  if (value.kind === "number") return [value.value.toNumber(), value.value.toNumber()];
  return value.kind === "unknown" ? [value.min ?? -Infinity, value.max ?? Infinity] : [-Infinity, Infinity];
}

/** Either side can decide the result, and then the other side's errors and unknowns are dropped. */
function evaluateLogic(expr: Binary, scope: Scope): Value {
  const decisive = expr.operator === "||";
  const left = logicalOperand(expr.left, decisive, scope);
  const right = logicalOperand(expr.right, decisive, scope);
  const sensitive = left.result.sensitive || right.result.sensitive;

  const decider = decides(left, decisive) ? left : decides(right, decisive) ? right : undefined;
  if (decider || isPendingOperand(left) || isPendingOperand(right)) {
    scope.log.absorbFacts(left.log);
    scope.log.absorbFacts(right.log);
    scope.log.mayFail ||= decider?.log.mayFail ?? false;
    if (decider) return markIf(bool(decisive), sensitive);
    const sound = [left, right].filter(({ log }) => !log.fails).map(({ result }) => result);
    const isOpaque = sound.some((value) => value.kind === "opaque");
    return markIf(isOpaque ? opaqueFrom(sound, BOOL) : unknownFrom(sound, BOOL, { notNull: true }), sensitive);
  }
  scope.log.absorb(left.log);
  scope.log.absorb(right.log);
  const fails = left.log.fails || right.log.fails;
  return markIf(fails ? opaqueFrom([left.result, right.result], BOOL) : bool(!decisive), sensitive);
}

function logicalOperand(side: Expression, decisive: boolean, scope: Scope): Attempt {
  const { result, log } = tryToEvaluate(side, scope);
  // `&&` takes null for false.
  if (!decisive && result.kind === "null" && convert(result, BOOL).kind === "null")
    return { result: markIf(bool(false), result.sensitive), log };
  // Terraform lets a null operand pass when the other side decides.
  const blamed = result.kind === "null" ? changed(scope, "log", log) : scope;
  return { result: expectType(blamed, side, result, BOOL, "operand"), log };
}

const decides = ({ result, log }: Attempt, decisive: boolean): boolean =>
  result.kind === "bool" && result.value === decisive && !log.fails;

const isPendingOperand = ({ result, log }: Attempt): boolean => result.kind !== "bool" && !log.fails;
