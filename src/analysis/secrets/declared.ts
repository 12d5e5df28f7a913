import { memoizedWeakly } from "../../base/memoized";
import { isEphemeral, isSensitive } from "../../eval";
import type { Block, Call } from "../../hcl/ast";
import { descendants } from "../../hcl/walk";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";
import { attributesOf } from "../../project/queries";

/** The addresses of what a module declares sensitive or ephemeral. */
export type Declarations = Readonly<Record<"variables" | "outputs" | "ephemeral", readonly string[]>>;

export const isDeclaredSecret = (block: Block): boolean => isSensitive(block) || isEphemeral(block);

export const declarationsIn = memoizedWeakly(({ variables, outputs }: Module): Declarations => {
  const among = (prefix: string, blocks: ReadonlyMap<string, Block>, isWanted: (block: Block) => boolean): string[] =>
    [...blocks].filter(([, block]) => isWanted(block)).map(([name]) => `${prefix}.${name}`);
  return {
    variables: among("var", variables, isDeclaredSecret),
    outputs: among("output", outputs, isDeclaredSecret),
    ephemeral: [...among("var", variables, isEphemeral), ...among("output", outputs, isEphemeral)],
  };
});

/** What may be a call of `sensitive()`, even with a comment before its bracket. */
const MARKING = /\bsensitive\s*[(#/]/;

const markingsBy = memoizedWeakly(({ tree }: Loader) =>
  memoizedWeakly((module: Module): Call[] => {
    // JSON can spell the name with escapes.
    if (!module.files.some((path) => path.endsWith(".json") || MARKING.test(tree.read(path) ?? ""))) return [];
    return attributesOf(module)
      .flatMap(({ value }) => descendants(value))
      .filter(isMarking);
  }),
);

export function isMarking(node: { readonly kind: string; readonly name?: unknown }): node is Call {
  return node.kind === "call" && (node.name === "sensitive" || node.name === "core::sensitive");
}

/** The module's calls of `sensitive()`. */
export function markingsIn(module: Module, loader: Loader): readonly Call[] {
  return markingsBy(loader)(module);
}

/** Whether the module may call `nonsensitive()`. JSON can spell the name with escapes. */
export function mayUnmark({ files }: Module, { tree }: Loader): boolean {
  return files.some((path) => path.endsWith(".json") || (tree.read(path) ?? "").includes("nonsensitive"));
}
