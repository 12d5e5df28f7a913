import { memoized, memoizedWeakly } from "../base/memoized";
import type { Attribute, Block, Body, Call, Expression, Variable } from "./ast";
import { descendants, freeVariables, unwrap } from "./walk";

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

export function literalOf(expr: Expression | undefined): string | boolean | null | undefined {
  return expr?.kind === "literal" ? expr.value : undefined;
}

export function literalString(expr: Expression | undefined): string | undefined {
  const value = literalOf(expr);
  return typeof value === "string" ? value : undefined;
}

/** The `"1.0"` in `{ version = "1.0" }`, given "version". */
export function stringField(expr: Expression | undefined, name: string): string | undefined {
  if (expr?.kind !== "object") return undefined;
  return literalString(expr.items.find(({ key }) => literalString(key) === name)?.value);
}

export function argumentOf(block: Block, name: string): Expression | undefined {
  return block.body.attributes.get(name)?.value;
}

export function blocksOfType(blocks: readonly Block[], type: string): Block[] {
  return blocks.filter((block) => block.type === type);
}

/** The arguments of a body and of every block in it. */
export const attributesIn = memoizedWeakly((body: Body): readonly Attribute[] => {
  const attributes: Attribute[] = [];
  const collect = (inner: Body): void => {
    for (const attribute of inner.attributes.values()) attributes.push(attribute);
    for (const block of inner.blocks) collect(block.body);
  };
  collect(body);
  return attributes;
});

/** The type of the blocks that this one stands for: its label, if it is `dynamic`. */
export function generatedType(block: Block): string {
  return block.type === "dynamic" ? (block.labels[0] ?? "") : block.type;
}

export interface Dynamic {
  readonly block: Block;
  readonly type: string;
  readonly iterator: string;
  readonly forEach?: Attribute;
  readonly content?: Block;
}

export const dynamicOf = memoizedWeakly((block: Block): Dynamic => {
  const type = generatedType(block);
  const named = argumentOf(block, "iterator");
  return {
    block,
    type,
    // A quoted name is an error of its own. Reading it as meant avoids a second one at each use.
    iterator: named?.kind === "variable" ? named.name : (literalString(named) ?? type),
    forEach: block.body.attributes.get("for_each"),
    content: blocksOfType(block.body.blocks, "content")[0],
  };
});

/** The `for_each` of every `dynamic` block at any depth. */
export function dynamicLoopArgumentsIn(body: Body): Attribute[] {
  return body.blocks.flatMap((block) => {
    const own = block.type === "dynamic" ? block.body.attributes.get("for_each") : undefined;
    return [...(own ? [own] : []), ...dynamicLoopArgumentsIn(block.body)];
  });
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
