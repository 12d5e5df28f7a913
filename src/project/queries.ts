import { groupBy } from "../base/collections";
import { memoized, memoizedWeakly } from "../base/memoized";
import { contains, type Range } from "../base/range";
import type { Attribute, Block, Body, Expression, GetAttribute } from "../hcl/ast";
import { attributesIn, blocksOfType, dottedName, usesOf } from "../hcl/queries";
import { childrenOf, descendants, stepBase } from "../hcl/walk";
import type { Module } from "./module";

/** The top-level blocks, apart from variables and locals. */
export function blocksIn({ declarations, outputs, otherBlocks }: Module): Block[] {
  return [...[...declarations.values()].map(({ block }) => block), ...outputs.values(), ...otherBlocks];
}

/** Every argument, local and output value of a module. */
export const attributesOf = memoizedWeakly((module: Module): readonly Attribute[] => [
  ...module.locals.values(),
  ...blocksIn(module).flatMap(({ body }) => attributesIn(body)),
]);

/** The nodes around an expression, innermost first, up to the value of its argument. */
export function ancestorsOf(expr: Expression, module: Module): Expression[] {
  return [...ancestorsIn(module)(expr)];
}

const ancestorsIn = memoizedWeakly((module: Module) => memoized((expr: Expression) => findAncestors(expr, module)));

function findAncestors(expr: Expression, module: Module): readonly Expression[] {
  const path: Expression[] = [];
  let node = attributeAround(expr.range, module)?.value;
  while (node && node !== expr) {
    path.unshift(node);
    node = childrenOf(node).find((child) => contains(child.range, expr.range));
  }
  return path;
}

const attributesByFile = memoizedWeakly((module: Module) => groupBy(attributesOf(module), ({ range }) => range.path));

function attributeAround(inner: Range, module: Module): Attribute | undefined {
  const { start } = inner;
  return attributesByFile(module)
    .get(inner.path)
    ?.find(({ range }) => start < range.end && contains(range, inner));
}

export function parentOf(expr: Expression, module: Module): Expression | undefined {
  return ancestorsIn(module)(expr)[0];
}

/** The expression with every attribute and index step that follows it. */
export function withSteps(expr: Expression, module: Module): Expression {
  let whole = expr;
  for (const parent of ancestorsOf(expr, module)) {
    if (stepBase(parent) !== whole) break;
    whole = parent;
  }
  return whole;
}

/** The uses of `name.key`, `name.value` or `name.index`. Undefined when the name is also read in another way. */
export function fieldUses(name: string, body: Body, module: Module): GetAttribute[] | undefined {
  const parents = usesOf(name, body).map((use) => parentOf(use, module));
  return parents.every((parent) => parent?.kind === "attribute") ? parents : undefined;
}

/** Every reference in the module to `local.x`, `aws_vpc.main` or the like, outside `moved` and `import` targets. */
export function referencesTo(address: string, module: Module): Expression[] {
  const steps = stepsByName(module).get(address.slice(address.lastIndexOf(".") + 1)) ?? [];
  return steps.filter((node) => dottedName(node) === address);
}

const stepsByName = memoizedWeakly((module: Module) => {
  const moves = blocksOfType(module.otherBlocks, "moved");
  const steps = attributesOf(module)
    .filter(({ name, range }) => name !== "depends_on" && !moves.some((block) => contains(block.range, range)))
    .flatMap(({ value }) => descendants(value).filter((node) => node.kind === "attribute"));
  return groupBy(steps, ({ name }) => name);
});
