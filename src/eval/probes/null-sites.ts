import type { Body, Expression } from "../../hcl/ast";
import { argumentOf, attributesIn, dottedName } from "../../hcl/queries";
import { descendants, unwrap } from "../../hcl/walk";
import type { Module } from "../../project/module";
import { declarationAt } from "../graph/references";

/** They build their result, so it is never a null that they were given. */
const BUILDERS =
  /^(merge|concat|flatten|coalesce|keys|values|distinct|compact|range|setproduct|zipmap|fileset|split|length|format)$/;

/** False when no attribute of an input can be a loop's collection or an index in this local, block or output. */
export function mayFailOnNull(address: string, module: Module): boolean {
  const followed = new Set<Expression>();
  const mayBeNull = (whole: Expression): boolean => {
    const expr = unwrap(whole);
    switch (expr.kind) {
      case "conditional":
        return mayBeNull(expr.whenTrue) || mayBeNull(expr.whenFalse);
      case "call":
        return expr.name === "try" || expr.name === "toset" ? expr.args.some(mayBeNull) : !BUILDERS.test(expr.name);
      case "attribute": {
        const root = expr.object.kind === "variable" ? expr.object.name : undefined;
        const local = root === "local" ? module.locals.get(expr.name)?.value : undefined;
        if (!local) return root !== "var" && !declarationAt(expr, module) && dottedName(expr) !== "each.key";
        if (followed.has(local)) return false;
        followed.add(local);
        return mayBeNull(local);
      }
      default:
        return expr.kind === "variable" || expr.kind === "index" || expr.kind === "splat-item";
    }
  };
  const hasSite = (whole: Expression | undefined): boolean =>
    whole !== undefined &&
    descendants(whole).some((expr) => {
      if (expr.kind === "for" || expr.kind === "template-for") return mayBeNull(expr.collection);
      return expr.kind === "index" ? mayBeNull(expr.key) : expr.kind === "splat" && mayBeNull(expr.source);
    });
  const isInBody = (body: Body): boolean =>
    attributesIn(body).some(
      ({ name, value }) => hasSite(value) || (/^(for_each|count)$/.test(name) && mayBeNull(value)),
    );

  const declaration = module.declarations.get(address);
  if (declaration) return isInBody(declaration.block.body);
  const [kind, name = ""] = address.split(".");
  const output = kind === "output" ? module.outputs.get(name) : undefined;
  return hasSite(output ? argumentOf(output, "value") : module.locals.get(name)?.value);
}
