import type { Expression } from "../ast";
import { MAX_NESTING } from "../limits";
import { forEachChild } from "../walk";
import { failTooDeep } from "./failure";

/** The parser reads `a + b + c` and `a.b.c` in a loop, but whatever walks the tree recurses once for each link. */
export function withinHeight(expression: Expression): Expression {
  check(expression, MAX_NESTING);
  return expression;
}

function check(expression: Expression, levelsLeft: number): void {
  // A level takes at least one character, so short text needs no look.
  if (expression.range.end - expression.range.start < levelsLeft) return;
  if (levelsLeft === 0) failTooDeep(expression.range);
  forEachChild(expression, (child) => check(child, levelsLeft - 1));
}
