import type { Expression, Variable } from "./ast";

/** In source order. */
export function forEachChild(expr: Expression, visit: (child: Expression) => void): void {
  switch (expr.kind) {
    case "literal":
    case "variable":
    case "number":
    case "splat-item":
      break;
    case "attribute":
      visit(expr.object);
      break;
    case "call":
      expr.args.forEach((arg) => visit(arg));
      break;
    case "template":
      expr.parts.forEach((part) => visit(part));
      break;
    case "template-if":
    case "conditional":
      visit(expr.condition);
      visit(expr.whenTrue);
      visit(expr.whenFalse);
      break;
    case "template-for":
      visit(expr.collection);
      visit(expr.body);
      break;
    case "index":
      visit(expr.collection);
      visit(expr.key);
      break;
    case "splat":
      visit(expr.source);
      visit(expr.each);
      break;
    case "tuple":
      expr.items.forEach((item) => visit(item));
      break;
    case "object":
      expr.items.forEach(({ key, value }) => {
        visit(key);
        visit(value);
      });
      break;
    case "for":
      visit(expr.collection);
      if (expr.key) visit(expr.key);
      visit(expr.value);
      if (expr.condition) visit(expr.condition);
      break;
    case "binary":
      visit(expr.left);
      visit(expr.right);
      break;
    case "unary":
      visit(expr.operand);
      break;
    case "parentheses":
      visit(expr.inner);
  }
}

export function childrenOf(expr: Expression): readonly Expression[] {
  const children: Expression[] = [];
  forEachChild(expr, (child) => children.push(child));
  return children;
}

/** Visits each node with the names that the loops around it bind. Where `visit` returns true, it skips the children. */
export function walkInScope(
  whole: Expression,
  outer: readonly string[],
  visit: (expr: Expression, bound: readonly string[]) => boolean,
): void {
  const enter = (expr: Expression): void => {
    if (visit(expr, outer)) return;
    if (expr.kind === "for" || expr.kind === "template-for") {
      const inside = [...outer, expr.keyName?.name ?? "", expr.valueName.name];
      forEachChild(expr, (child) => (child === expr.collection ? enter(child) : walkInScope(child, inside, visit)));
    } else forEachChild(expr, enter);
  };
  enter(whole);
}

/** The expression itself, then all that it holds, in source order. */
export function descendants(expr: Expression): Expression[] {
  const found: Expression[] = [];
  const visit = (node: Expression): void => {
    found.push(node);
    forEachChild(node, visit);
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
  walkInScope(expr, [], (node, bound) => {
    if (node.kind === "variable" && !bound.includes(node.name)) found.push(node);
    return false;
  });
  freeVariablesOf.set(expr, found);
  return found;
}

export function stepBase(expr: Expression): Expression | undefined {
  return expr.kind === "attribute" ? expr.object : expr.kind === "index" ? expr.collection : undefined;
}

/** The name at the start of a chain of attribute and index steps. */
export function rootOf(expr: Expression): Variable | undefined {
  let node: Expression | undefined = expr;
  while (node && node.kind !== "variable") node = stepBase(node);
  return node;
}

export function isEmptyLiteral(expr: Expression): boolean {
  return (expr.kind === "object" || expr.kind === "tuple") && expr.items.length === 0;
}
