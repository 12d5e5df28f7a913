// A condition that is the wrong way round. A guard on top of it would make the plan pass, and the read would never happen.
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { ownBlock } from "../../eval";
import type { Binary, Expression } from "../../hcl/ast";
import { isNull } from "../../hcl/patterns";
import { dottedName } from "../../hcl/queries";
import { isEmptyLiteral, unwrap } from "../../hcl/walk";
import { ancestorsOf } from "../../project/queries";
import { iteratorsAt, stepsIntoElement } from "../loops";
import { guess, type Repair, type Suspect } from "../suspect";

const isNone = (expr: Expression): boolean => isEmptyLiteral(expr) || (expr.kind === "number" && expr.text === "0");

/** The test that lets an object be read just where it is null: `var.log == null ? var.log.path : ""`. */
export function reversedNullTest({ fault, expr, actual, scope, module }: Suspect): Binary | undefined {
  const name = dottedName(expr);
  if (fault.kind !== "no-attribute" || actual.kind !== "null" || !name) return undefined;
  const testFor = (tested: string, condition: Expression | undefined, isMet: boolean): Binary | undefined => {
    const test = condition && unwrap(condition);
    const isNullTest = test?.kind === "binary" && isNull(test.right) && dottedName(test.left) === tested;
    return isNullTest && test.operator === (isMet ? "==" : "!=") ? test : undefined;
  };
  const holds = ({ range }: Expression): boolean => contains(range, expr.range);
  const around = ancestorsOf(expr, module).map((node) => {
    if (node.kind === "for") return holds(node.collection) ? undefined : testFor(name, node.condition, true);
    const isBranch = node.kind === "conditional" && !holds(node.condition);
    return isBranch ? testFor(name, node.condition, holds(node.whenTrue)) : undefined;
  });
  const own = scope.inLoopArgument ? undefined : ownBlock(scope)?.declaration.loop?.value;
  const loops = [...iteratorsAt(scope).map(({ dynamic }) => dynamic?.forEach?.value), own].map((loop) => {
    if (loop?.kind === "conditional" && isNone(loop.whenTrue) !== isNone(loop.whenFalse))
      return testFor(name, loop.condition, isNone(loop.whenFalse));
    const steps = loop === own ? stepsIntoElement(expr) : undefined;
    const element = loop?.kind === "for" ? dottedName(loop.value) : undefined;
    return loop?.kind === "for" && element && steps ? testFor(element + steps, loop.condition, true) : undefined;
  });
  return [...around, ...loops].find((test) => test !== undefined);
}

/** The block is made by `on ? 0 : 1`, and reads one that is made by `on ? 1 : 0`. */
export function isCountedTheOtherWay(theirs: Expression, { scope, text }: Suspect): boolean {
  const own = ownBlock(scope)?.declaration.loop?.value;
  if (own?.kind !== "conditional" || theirs.kind !== "conditional") return false;
  return (
    (isNone(own.whenTrue) && text(own.condition) === text(theirs.condition)) ||
    (isNone(own.whenFalse) && text(own.condition) === `!${text(theirs.condition)}`)
  );
}

export const REVERSE_TEST: Repair = guess("reverse-test", prose`Turn the test round`, (suspect) => {
  const test = reversedNullTest(suspect);
  return (
    test && {
      edits: suspect.put(test)`${test.left} ${test.operator === "==" ? "!=" : "=="} null`,
      effect: prose`The test lets ${suspect.text(suspect.expr)} be read only where it is null. With the fix, it is read where it is set.`,
    }
  );
});
