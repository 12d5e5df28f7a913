import { memoizedWeakly } from "../base/memoized";
import type { Attribute, Block, ParseFailure } from "../hcl/ast";
import { argumentOf, dynamicLoopArgumentsIn, literalString } from "../hcl/queries";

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
  /** A tool generates a file of it that we do not see. */
  readonly isPartial?: boolean;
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

export const callsIn = memoizedWeakly(({ declarations }: Module): readonly Declaration[] =>
  [...declarations.values()].filter(({ mode }) => mode === "module"),
);

export function sourceOf(call: Declaration): string {
  return literalString(argumentOf(call.block, "source")) ?? "";
}

/** Every `for_each` and `count` of a module, those of `dynamic` blocks included. */
export const loopArgumentsIn = memoizedWeakly((module: Module): readonly Attribute[] =>
  [...module.declarations.values()].flatMap(({ loop, block }) => [
    ...(loop ? [loop] : []),
    ...dynamicLoopArgumentsIn(block.body),
  ]),
);

/** The module declares the variable, with no default. */
export function isRequired({ variables }: Module, name: string): boolean {
  return variables.get(name)?.body.attributes.has("default") === false;
}
