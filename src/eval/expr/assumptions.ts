import type { Expression } from "../../hcl/ast";
import { freeVariables, unwrap } from "../../hcl/walk";
import { bool, markIf, type Value } from "../../values/value";
import { changed, lookUp, type Scope } from "./scope";

/** The scope of a branch, which counts only when its opaque condition comes out this way. */
export function assuming(condition: Expression, holds: boolean, scope: Scope): Scope {
  return changed(scope, "assumption", { condition, holds, scope });
}

/** An opaque condition is known inside a branch of the same condition. */
export function decided(value: Value, condition: Expression, scope: Scope): Value {
  if (value.kind !== "opaque" || value.failed) return value;
  const textOf = (expr: Expression): string => scope.cell.textOf(unwrap(expr).range);
  for (let outer = scope.assumption; outer; outer = outer.scope.assumption) {
    const { scope: there } = outer;
    // A template file has no text to compare.
    if (condition.range.path === "" || textOf(outer.condition) !== textOf(condition)) continue;
    if (freeVariables(condition).every(({ name }) => lookUp(scope, name) === lookUp(there, name)))
      return markIf(bool(outer.holds), value.sensitive);
  }
  return value;
}
