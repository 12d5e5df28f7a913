import { groupBy, reachable } from "../../base/collections";
import { memoizedWeakly } from "../../base/memoized";
import type { Body, Expression } from "../../hcl/ast";
import { isTerragruntSyntax } from "../../hcl/parser/syntax";
import { attributesIn, blocksOfType, literalString } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import type { Deployment } from "../../project/deployment";
import type { Loader } from "../../project/loader";

/**
 * What the Terragrunt files of a deployment may put into these expressions. It goes by names alone, so
 * `include.root.locals.token` leads to every local and every key of that name.
 */
export function terragruntExpressionsBehind(
  exprs: readonly Expression[],
  deployment: Deployment | undefined,
  loader: Loader,
): Expression[] {
  const starts = exprs.filter(({ range }) => isTerragruntSyntax(range.path));
  if (starts.length === 0) return [];
  const definitions = (deployment?.files ?? []).filter(isTerragruntSyntax).flatMap((path) => {
    const parsed = loader.parse(loader.realPath(path));
    return parsed?.kind === "body" ? [definitionsIn(parsed)] : [];
  });
  const named = (name: string | undefined): Expression[] =>
    definitions.flatMap((each) => each.get(name ?? "") ?? []).map(({ value }) => value);
  return [...reachable(starts, (expr) => descendants(expr).map(nameReadBy).flatMap(named))];
}

function nameReadBy(expr: Expression): string | undefined {
  return expr.kind === "attribute" ? expr.name : expr.kind === "index" ? literalString(expr.key) : undefined;
}

/** Locals, the keys of objects, and the attributes of `terragrunt.values.hcl`. */
const definitionsIn = memoizedWeakly((body: Body) => {
  const attributes = [body, ...blocksOfType(body.blocks, "locals").map((block) => block.body)]
    .flatMap((each) => [...each.attributes.values()])
    .filter(({ name }) => name !== "inputs");
  const items = attributesIn(body)
    .flatMap(({ value }) => descendants(value))
    .flatMap((expr) => (expr.kind === "object" ? expr.items : []))
    .flatMap(({ key, value }) => {
      const name = literalString(key);
      return name === undefined ? [] : [{ name, value }];
    });
  return groupBy([...attributes, ...items], ({ name }) => name);
});
