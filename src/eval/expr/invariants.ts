import type { Expression } from "../../hcl/ast";
import { freeVariables } from "../../hcl/walk";
import type { Value } from "../../values/value";
import { attempt, lookUp, type Attempt, type Scope } from "./scope";

/** What an expression notes is noted again for every round, so one that notes much is not worth keeping. */
const MAX_FACTS_REPEATED = 4;

/** True inside a loop, for an expression that reads no loop's element, such as `keys(var.m)` in a filter. */
export function isInvariant(expr: Expression, scope: Scope): boolean {
  return scope.varies && freeVariables(expr).every(({ name }) => !lookUp(scope, name));
}

/** Evaluates once for all the rounds in a cell, which keeps a join of two large collections from being quadratic. */
export function once<Node extends Expression>(
  expr: Node,
  scope: Scope,
  evaluate: (expr: Node, scope: Scope) => Value,
): Value {
  const invariants = (scope.cell.invariants ??= new Map<Expression, Attempt>());
  const known = invariants.get(expr);
  const tried = known ?? attempt(scope, (inner) => evaluate(expr, inner));
  const { faults, facts } = tried.log;
  // A fault belongs to the instance that meets it.
  if (!known && faults.length === 0 && facts.length <= MAX_FACTS_REPEATED && !scope.cell.failed) {
    invariants.set(expr, tried);
    scope.cell.budget.keep();
  }
  scope.log.absorb(tried.log);
  return tried.result;
}
