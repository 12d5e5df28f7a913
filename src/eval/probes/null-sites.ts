import type { Body, Expression } from "../../hcl/ast";
import { argumentOf, attributesIn, dottedName } from "../../hcl/queries";
import { rootOf, unwrap, walkInScope } from "../../hcl/walk";
import type { Module } from "../../project/module";
import { declarationAt } from "../graph/references";

/** They build their result, so it is never a null that they were given. */
const BUILDERS =
  /^(merge|concat|flatten|coalesce|keys|values|distinct|compact|range|setproduct|zipmap|fileset|split|length|format)$/;

/** False when no attribute of an input can be a loop's collection or an index in this local, block or output. */
export function mayFailOnNull(address: string, module: Module): boolean {
  const followed = new Set<Expression>();
  const mayBeNull = (whole: Expression, bound: readonly string[]): boolean => {
    const expr = unwrap(whole);
    switch (expr.kind) {
      case "conditional":
        return mayBeNull(expr.whenTrue, bound) || mayBeNull(expr.whenFalse, bound);
      case "call":
        if (expr.name !== "try" && expr.name !== "toset") return !BUILDERS.test(expr.name);
        return expr.args.some((arg) => mayBeNull(arg, bound));
      case "attribute": {
        // `for var in var.env`, or the iterator of `dynamic "local"`.
        if (bound.includes(rootOf(expr)?.name ?? "") || expr.name === "value") return true;
        const root = expr.object.kind === "variable" ? expr.object.name : undefined;
        const local = root === "local" ? module.locals.get(expr.name)?.value : undefined;
        if (!local) return root !== "var" && !declarationAt(expr, module) && dottedName(expr) !== "each.key";
        if (followed.has(local)) return false;
        followed.add(local);
        return mayBeNull(local, []);
      }
      default:
        return expr.kind === "variable" || expr.kind === "index" || expr.kind === "splat-item";
    }
  };
  const hasSite = (whole: Expression | undefined): boolean => {
    let isFound = false;
    if (whole)
      walkInScope(whole, [], (expr, bound) => {
        const operand = operandOf(expr);
        return (isFound ||= operand !== undefined && mayBeNull(operand, bound));
      });
    return isFound;
  };
  const isInBody = (body: Body): boolean =>
    attributesIn(body).some(
      ({ name, value }) => hasSite(value) || (/^(for_each|count)$/.test(name) && mayBeNull(value, [])),
    );

  const declaration = module.declarations.get(address);
  if (declaration) return isInBody(declaration.block.body);
  const [kind, name = ""] = address.split(".");
  const output = kind === "output" ? module.outputs.get(name) : undefined;
  return hasSite(output ? argumentOf(output, "value") : module.locals.get(name)?.value);
}

/** The part of a loop or an index that must not be null. */
function operandOf(expr: Expression): Expression | undefined {
  if (expr.kind === "for" || expr.kind === "template-for") return expr.collection;
  return expr.kind === "index" ? expr.key : expr.kind === "splat" ? expr.source : undefined;
}
