import { memoizedWeakly } from "../../base/memoized";
import type {
  Expression,
  GetAttribute,
  Index,
  Literal,
  NumberLiteral,
  ObjectItem,
  ObjectLiteral,
  Variable,
} from "../../hcl/ast";
import { primitiveText } from "../../values/convert";
import { sortedByKey } from "../../values/order";
import { opaqueFrom, unknownFrom } from "../../values/pending";
import { DYNAMIC, STRING, eitherType, looseType } from "../../values/type";
import {
  FAILED,
  annotated,
  boundedNumber,
  literalValue,
  markIf,
  sortedObject,
  tuple,
  type Value,
} from "../../values/value";
import { evaluateSplat, getAttribute, getElement } from "./access";
import { evaluateConditional } from "./conditional";
import { evaluateFor } from "./for";
import { evaluateCall } from "./function-call";
import type { Host } from "./host";
import { isInvariant, once } from "./invariants";
import { evaluateBinary, evaluateUnary } from "./operators";
import type { Element } from "./records";
import { expectType, lookUp, observe, withOwnLog, type Attempt, type Scope } from "./scope";
import { evaluateTemplate, evaluateTemplateFor } from "./template";

export function evaluate(expr: Expression, scope: Scope): Value {
  scope.cell.budget.step(expr);
  switch (expr.kind) {
    case "attribute":
    case "index": {
      // Reading a declared name cannot fail, whatever it holds. Any other step on an opaque value might.
      const named = reference(expr, scope);
      return named ? withOrigin(named, expr) : compute(expr, scope);
    }
    case "literal":
      return literalValue(expr);
    case "variable":
      return withOrigin(lookUp(scope, expr.name)?.value ?? scope.cell.resolveName(expr, scope), expr);
    case "call":
    case "tuple":
    case "object":
    case "for":
    case "splat":
      return isInvariant(expr, scope) ? once(expr, scope, build) : build(expr, scope);
    default:
      return compute(expr, scope);
  }
}

/** An `attempt` of one expression. */
export function tryToEvaluate<H extends Host>(expr: Expression, scope: Scope<H>): Attempt<Value, H> {
  const inner = withOwnLog(scope);
  return { result: evaluate(expr, inner), log: inner.log };
}

function reference(expr: GetAttribute | Index, scope: Scope): Value | undefined {
  if (expr.kind === "attribute" && expr.object.kind === "variable") {
    const bound = lookUp(scope, expr.object.name)?.value;
    // `each.value` is a name, not a step that could fail.
    if (bound) return bound.kind === "mapping" && !bound.sensitive ? bound.entries.get(expr.name) : undefined;
  }
  return scope.cell.resolveReference(expr, scope);
}

/** Neither a literal nor a name. */
type Operation = Exclude<Expression, Literal | Variable>;

function compute(expr: Operation, scope: Scope): Value {
  const value = evaluateNode(expr, scope);
  scope.log.noteOpaque(value);
  return withOrigin(value, expr);
}

function build(expr: Operation, scope: Scope): Value {
  const value = evaluateNode(expr, scope);
  scope.log.noteOpaque(value);
  scope.cell.budget.spendOnResult(value, expr.range);
  return withOrigin(value, expr);
}

function withOrigin(value: Value, expr: Expression): Value {
  return value.origin ? value : annotated(value, expr, value.sensitive);
}

// Many instances evaluate the same few numbers, and reading one is slow.
const numberOf = memoizedWeakly((expr: NumberLiteral): Value => annotated(boundedNumber(expr.text), expr, false));

function evaluateNode(expr: Operation, scope: Scope): Value {
  switch (expr.kind) {
    case "attribute":
      return getAttribute(evaluate(expr.object, scope), expr, scope);
    case "call":
      return evaluateCall(expr, scope);
    case "number":
      return numberOf(expr);
    case "binary":
      return evaluateBinary(expr, scope);
    case "index":
      return getElement(evaluate(expr.collection, scope), evaluate(expr.key, scope), expr, scope);
    case "template":
      return evaluateTemplate(expr, scope);
    case "conditional":
    case "template-if":
      return evaluateConditional(expr, scope);
    case "tuple":
      return tuple(expr.items.map((item) => evaluate(item, scope)));
    case "object":
      return evaluateObject(expr, scope);
    case "for":
      return evaluateFor(expr, scope);
    case "template-for":
      return evaluateTemplateFor(expr, scope);
    case "splat":
      return evaluateSplat(expr, scope);
    case "splat-item":
      return scope.splatItem ?? FAILED;
    case "unary":
      return evaluateUnary(expr, scope);
    case "parentheses":
      return evaluate(expr.inner, scope);
  }
}

function evaluateObject(expr: ObjectLiteral, scope: Scope): Value {
  const repeats = expr.items.length > 1 ? repeatsIn(expr, scope) : undefined;
  const elements = expr.items.map((item) => {
    const key = expectType(scope, item.key, evaluate(item.key, scope), STRING, "key");
    const first = repeats?.get(item);
    if (first) observe(scope, expr, { kind: "repeated-item", first, last: item, key });
    return { key, value: evaluate(item.value, scope) };
  });
  return objectOf(elements, expr, scope);
}

const repeatsByLiteral = new WeakMap<ObjectLiteral, Map<ObjectItem, ObjectItem>>();

/** From each item that repeats a key to the one that it replaces. */
function repeatsIn(expr: ObjectLiteral, { cell }: Scope): Map<ObjectItem, ObjectItem> {
  const known = repeatsByLiteral.get(expr);
  if (known) return known;
  const [earlier, repeats] = [new Map<string, ObjectItem>(), new Map<ObjectItem, ObjectItem>()];
  for (const item of expr.items) {
    const { key } = item;
    const constant =
      key.kind === "number"
        ? primitiveText(numberOf(key))
        : key.kind === "literal"
          ? String(key.value).normalize()
          : undefined;
    // Keys that differ in text may be meant to meet, as when a fallback region can be the main one.
    const identity = constant === undefined ? cell.textOf(key.range) : `=${constant}`;
    const first = earlier.get(identity);
    if (first && !/\buuid\(/.test(identity)) repeats.set(item, first);
    earlier.set(identity, item);
  }
  repeatsByLiteral.set(expr, repeats);
  return repeats;
}

/** Builds an object whose keys may not all be known. */
export function objectOf(elements: readonly Element[], expr: Expression, scope: Scope): Value {
  const sensitive = elements.some(({ key }) => key.sensitive);
  const entries = new Map<string, Value>();
  if (elements.every(({ key, value }) => key.kind === "string" && entries.set(key.value, value)))
    return markIf(sortedObject(sortedByKey(entries)), sensitive);
  const keys = elements.map(({ key }) => key);
  if (!keys.some((key) => key.kind === "unknown")) {
    return markIf(opaqueFrom(keys, looseType("map", eitherType(elements.map(({ value }) => value.type)))), sensitive);
  }
  scope.cell.noteUnkeyed?.(expr, elements);
  return markIf({ ...unknownFrom(keys, DYNAMIC), vague: false }, sensitive);
}
