import type { Expression } from "../hcl/ast";

/** The names between the dots of `var.net.cidr`. Empty for any other kind of expression. */
export function namesOf(expr: Expression): string[] {
  if (expr.kind === "variable") return [expr.name];
  if (expr.kind !== "attribute") return [];
  const before = namesOf(expr.object);
  return before.length > 0 ? [...before, expr.name] : [];
}

/** `x`, when the whole expression is `var.x`. */
export function variableNameOf(expr: Expression): string | undefined {
  return lastName(expr, "var", 2);
}

/** `x`, when the whole expression is `local.x`. */
export function localNameOf(expr: Expression): string | undefined {
  return lastName(expr, "local", 2);
}

/** `x`, when the whole expression is `module.net.x`. */
export function outputNameOf(expr: Expression): string | undefined {
  return lastName(expr, "module", 3);
}

function lastName(expr: Expression, first: string, length: number): string | undefined {
  const names = namesOf(expr);
  return names[0] === first && names.length === length ? names.at(-1) : undefined;
}
