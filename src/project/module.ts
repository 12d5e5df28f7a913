import { memoizedWeakly } from "../base/memoized";
import type { Attribute, Block, Body, Expression, ParseFailure } from "../hcl/ast";

/** The declarations of one directory, with its override files applied. */
export interface Module {
  readonly directory: string;
  readonly files: readonly string[];
  readonly failures: readonly ParseFailure[];
  readonly variables: ReadonlyMap<string, Block>;
  readonly locals: ReadonlyMap<string, Attribute>;
  readonly outputs: ReadonlyMap<string, Block>;
  /** Resources, data sources and module calls, by address. */
  readonly declarations: ReadonlyMap<string, Declaration>;
  /** Addresses that are declared twice, so that a reference could mean either. */
  readonly ambiguous: ReadonlySet<string>;
  /** `terraform`, `moved`, `removed`, `import` and the rest. */
  readonly otherBlocks: readonly Block[];
}

export interface Declaration {
  readonly mode: "managed" | "data" | "ephemeral" | "module";
  /** The resource type. Empty for a module call. */
  readonly type: string;
  readonly name: string;
  readonly address: string;
  readonly block: Block;
  /** The `for_each` or `count` argument. */
  readonly loop?: Attribute;
}

const RESOURCE_META_ARGUMENTS = new Set(["for_each", "count", "depends_on", "provider"]);
const CALL_META_ARGUMENTS = new Set(["for_each", "count", "depends_on", "providers", "source", "version"]);
export const META_BLOCKS: ReadonlySet<string> = new Set(["lifecycle", "provisioner", "connection"]);

export function isMetaArgument({ mode }: Declaration, name: string): boolean {
  return (mode === "module" ? CALL_META_ARGUMENTS : RESOURCE_META_ARGUMENTS).has(name);
}

export function argumentOf(block: Block, name: string): Expression | undefined {
  return block.body.attributes.get(name)?.value;
}

export function literalOf(expr: Expression | undefined): string | boolean | null | undefined {
  return expr?.kind === "literal" ? expr.value : undefined;
}

export function literalString(expr: Expression | undefined): string | undefined {
  const value = literalOf(expr);
  return typeof value === "string" ? value : undefined;
}

export function sourceOf(call: Declaration): string {
  return literalString(argumentOf(call.block, "source")) ?? "";
}

export function blocksOfType(blocks: readonly Block[], type: string): Block[] {
  return blocks.filter((block) => block.type === type);
}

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

/** Every `for_each` and `count` of a module, those of `dynamic` blocks included. */
export const loopArgumentsIn = memoizedWeakly((module: Module): readonly Attribute[] =>
  [...module.declarations.values()].flatMap(({ loop, block }) => [
    ...(loop ? [loop] : []),
    ...dynamicLoopArgumentsIn(block.body),
  ]),
);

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
