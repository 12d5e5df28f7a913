import { memoized, memoizedWeakly } from "../base/memoized";
import { contains, type Range } from "../base/range";
import type { Attribute, Body, Call, Expression, GetAttribute, Variable } from "../hcl/ast";
import { childrenOf, descendants, freeVariables, stepBase, unwrap } from "../hcl/walk";
import { attributesIn, dynamicOf, type Declaration, type Module } from "./module";

/** Every argument, local and output value of a module. */
export const attributesOf = memoizedWeakly((module: Module): readonly Attribute[] => {
  const blocks = [
    ...[...module.declarations.values()].map(({ block }) => block),
    ...module.outputs.values(),
    ...module.otherBlocks,
  ];
  return [...module.locals.values(), ...blocks.flatMap(({ body }) => attributesIn(body))];
});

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

function attributeAround(inner: Range, module: Module): Attribute | undefined {
  const { start } = inner;
  return attributesOf(module).find(({ range }) => start < range.end && contains(range, inner));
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

/** `a.b.c`, if the expression is nothing but names. */
export function dottedName(expr: Expression): string | undefined {
  if (expr.kind === "variable") return expr.name;
  const base = expr.kind === "attribute" ? dottedName(expr.object) : undefined;
  return base && expr.kind === "attribute" ? `${base}.${expr.name}` : undefined;
}

export function callTo(name: string, expr: Expression | undefined): Call | undefined {
  const inner = expr && unwrap(expr);
  return inner?.kind === "call" && inner.name === name ? inner : undefined;
}

export function mentions(expr: Expression, ...names: readonly (string | undefined)[]): boolean {
  return freeVariables(expr).some(({ name }) => names.includes(name));
}

/** Every place in a body where `each`, `count` or an iterator is read, and no inner loop hides it. */
export function usesOf(name: string, body: Body): readonly Variable[] {
  return usesIn(body)(name);
}

const usesIn = memoizedWeakly((body: Body) => memoized((name: string) => findUses(name, body)));

function findUses(name: string, body: Body): Variable[] {
  const own = [...body.attributes.values()].filter((attribute) => attribute.name !== "iterator");
  return [
    ...own.flatMap(({ value }) => freeVariables(value).filter((variable) => variable.name === name)),
    ...body.blocks.flatMap((block) => {
      const isHidden = block.type === "dynamic" && dynamicOf(block).iterator === name;
      return findUses(name, isHidden ? { ...block.body, blocks: [] } : block.body);
    }),
  ];
}

/** The uses of `name.key`, `name.value` or `name.index`. Undefined when the name is also read in another way. */
export function fieldUses(name: string, body: Body, module: Module): GetAttribute[] | undefined {
  const parents = usesOf(name, body).map((use) => parentOf(use, module));
  return parents.every((parent) => parent?.kind === "attribute") ? parents : undefined;
}

/** Every reference in the module to `local.x`, `aws_vpc.main` or the like, outside `moved` and `import` targets. */
export function referencesTo(address: string, module: Module): Expression[] {
  const last = address.slice(address.lastIndexOf(".") + 1);
  return attributesOf(module)
    .filter((attribute) => !isInBlockOfType(attribute.range, module, "moved") && attribute.name !== "depends_on")
    .flatMap(({ value }) => descendants(value))
    .filter((node) => node.kind === "attribute" && node.name === last && dottedName(node) === address);
}

function isInBlockOfType(range: Range, module: Module, type: string): boolean {
  return module.otherBlocks.some((block) => block.type === type && contains(block.range, range));
}

/**
 * The blocks that loop over this expression, directly or by way of one local.
 * Undefined when anything else reads it, since a change to its keys or shape would reach that too.
 */
export function soleConsumers(expr: Expression, module: Module): Declaration[] | undefined {
  const loopsOver = (collection: Expression): Declaration | undefined =>
    [...module.declarations.values()].find(
      ({ loop }) => loop?.name === "for_each" && unwrap(loop.value) === collection,
    );
  const direct = loopsOver(expr);
  if (direct) return [direct];
  const local = [...module.locals.values()].find(({ value }) => unwrap(value) === expr);
  const consumers = local ? referencesTo(`local.${local.name}`, module).map(loopsOver) : [];
  return consumers.length > 0 && consumers.every((consumer) => consumer !== undefined) ? consumers : undefined;
}

/** True when other code depends on what the block's keys are. */
export function keysAreRead(declaration: Declaration, module: Module): boolean {
  return referencesTo(declaration.address, module).some((reference) => {
    const parent = parentOf(reference, module);
    if (parent?.kind === "call") return parent.name !== "values" && parent.name !== "length";
    return !(parent?.kind === "for" && parent.collection === reference && !parent.keyName);
  });
}

/** The expressions that a value can come from: both sides of a conditional, or itself. */
export function branchesOf(expr: Expression): Expression[] {
  const inner = unwrap(expr);
  return inner.kind === "conditional" ? [...branchesOf(inner.whenTrue), ...branchesOf(inner.whenFalse)] : [inner];
}

/** What an expression reads, each cut to its first two names: `var.jobs` for `var.jobs.nightly`. */
export function referencesIn(expr: Expression): string[] {
  return descendants(expr).flatMap((node) =>
    node.kind === "attribute" && node.object.kind === "variable" ? [`${node.object.name}.${node.name}`] : [],
  );
}
