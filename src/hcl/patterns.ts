import { only } from "../base/collections";
import type { Range } from "../base/range";
import type { Call, Expression, For } from "../hcl/ast";
import { branchesOf, callTo, dottedName } from "./queries";
import { childrenOf, unwrap } from "./walk";

export const isNull = (expr: Expression): boolean => expr.kind === "literal" && expr.value === null;

/** The branches of `condition ? 1 : 0` or `condition ? [1] : []`, each with the number that it stands for. */
export function toggleOf(expr: Expression): { branch: Expression; count: string }[] | undefined {
  const branches = branchesOf(expr).map((branch) => {
    if (branch.kind === "number") return { branch, count: branch.text };
    const isFiller = branch.kind === "tuple" && branch.items.every(({ kind }) => kind === "number");
    return { branch, count: isFiller ? String(branch.items.length) : "" };
  });
  return branches.length > 1 && branches.every(({ count }) => count === "0" || count === "1") ? branches : undefined;
}

/** The `list` in `length(list)`, given "length". */
export function firstArgument(name: string, expr: Expression | undefined): Expression | undefined {
  return callTo(name, expr)?.args[0];
}

/** The `list` in `toset(list)`, or else the expression itself. */
export const withoutToset = (expr: Expression): Expression => firstArgument("toset", expr) ?? expr;

/** The `list` in `list[i]` or `element(list, i)`. */
export function pickedFrom(expr: Expression | undefined): Expression | undefined {
  return expr?.kind === "index" ? expr.collection : firstArgument("element", expr);
}

/** The `x` in `[x]`. */
export function soleItem(expr: Expression | undefined): Expression | undefined {
  return expr?.kind === "tuple" ? only(expr.items) : undefined;
}

/** `for x in list : ... => x`, whose elements are those of its collection. */
export const keepsElements = ({ value, valueName }: For): boolean => dottedName(value) === valueName.name;

/** `for k, v in map : k => ...`, whose keys are those of its collection. */
export function keepsKeys({ key, keyName }: For): boolean {
  return key !== undefined && keyName !== undefined && dottedName(key) === keyName.name;
}

/** The function's name in a call. */
export const calleeRange = ({ range, name }: Call): Range => ({ ...range, end: range.start + name.length });

/** The same code, whatever its spacing, comments and parentheses. */
export function sameExpression(a: Expression, b: Expression): boolean {
  const [first, second] = [unwrap(a), unwrap(b)];
  const [left, right] = [childrenOf(first), childrenOf(second)];
  return (
    first.kind === second.kind &&
    left.length === right.length &&
    ownSyntax(first) === ownSyntax(second) &&
    left.every((child, i) => right[i] !== undefined && sameExpression(child, right[i]))
  );
}

/** What a node says apart from its children: a name, an operator, a literal's value. */
function ownSyntax(expr: Expression): string {
  const isLoop = expr.kind === "for" || expr.kind === "template-for";
  const fields = Object.values(expr).filter((field) => field !== undefined && typeof field !== "object");
  return JSON.stringify([
    fields,
    isLoop && [expr.keyName?.name, expr.valueName.name],
    expr.kind === "for" && !expr.key,
  ]);
}
