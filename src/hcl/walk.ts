import type { Expression, Variable } from "./ast";

/** In source order. */
export function childrenOf(expr: Expression): readonly Expression[] {
  switch (expr.kind) {
    case "literal":
    case "number":
    case "variable":
    case "splat-item":
      return [];
    case "template":
      return expr.parts;
    case "template-if":
    case "conditional":
      return [expr.condition, expr.whenTrue, expr.whenFalse];
    case "template-for":
      return [expr.collection, expr.body];
    case "attribute":
      return [expr.object];
    case "index":
      return [expr.collection, expr.key];
    case "splat":
      return [expr.source, expr.each];
    case "call":
      return expr.args;
    case "tuple":
      return expr.items;
    case "object": {
      const children: Expression[] = [];
      for (const { key, value } of expr.items) children.push(key, value);
      return children;
    }
    case "for":
      return [expr.collection, expr.key, expr.value, expr.condition].filter((child) => child !== undefined);
    case "binary":
      return [expr.left, expr.right];
    case "unary":
      return [expr.operand];
    case "parentheses":
      return [expr.inner];
  }
}

/** The expression itself, then all that it holds, in source order. */
export function descendants(expr: Expression): Expression[] {
  const found: Expression[] = [];
  const visit = (node: Expression): void => {
    found.push(node);
    childrenOf(node).forEach(visit);
  };
  visit(expr);
  return found;
}

/** Strips what leaves a value as it is: parentheses, and the quotes of `"${x}"`. */
export function unwrap(expr: Expression): Expression {
  if (expr.kind === "parentheses") return unwrap(expr.inner);
  return expr.kind === "template" && expr.passthrough && expr.parts[0] ? unwrap(expr.parts[0]) : expr;
}

const freeVariablesOf = new WeakMap<Expression, readonly Variable[]>();

/** The variables that no `for` inside the expression binds, in source order. */
export function freeVariables(expr: Expression): readonly Variable[] {
  const known = freeVariablesOf.get(expr);
  if (known) return known;
  const found: Variable[] = [];
  collectFree(expr, [], found);
  freeVariablesOf.set(expr, found);
  return found;
}

function collectFree(expr: Expression, bound: readonly (string | undefined)[], found: Variable[]): void {
  if (expr.kind === "variable") {
    if (!bound.includes(expr.name)) found.push(expr);
  } else if (expr.kind === "for" || expr.kind === "template-for") {
    const inside = [...bound, expr.keyName?.name, expr.valueName.name];
    for (const child of childrenOf(expr)) collectFree(child, child === expr.collection ? bound : inside, found);
  } else {
    for (const child of childrenOf(expr)) collectFree(child, bound, found);
  }
}

export function stepBase(expr: Expression): Expression | undefined {
  return expr.kind === "attribute" ? expr.object : expr.kind === "index" ? expr.collection : undefined;
}

/** The name at the start of a chain of attribute and index steps. */
export function rootOf(expr: Expression): Variable | undefined {
  const base = stepBase(expr);
  return expr.kind === "variable" ? expr : base && rootOf(base);
}

export function isEmptyLiteral(expr: Expression): boolean {
  return (expr.kind === "object" || expr.kind === "tuple") && expr.items.length === 0;
}
