import { memoizedWeakly } from "../../base/memoized";
import { isEphemeral, isSensitive } from "../../eval";
import type { Block, Call } from "../../hcl/ast";
import { descendants } from "../../hcl/walk";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";
import { attributesOf } from "../../project/queries";

/** A variable or an output that is declared sensitive or ephemeral. */
interface Declared {
  readonly name: string;
  readonly address: string;
  readonly block: Block;
}

const isDeclaredSecret = (block: Block): boolean => isSensitive(block) || isEphemeral(block);

export const declaredSecrets = memoizedWeakly(({ variables, outputs }: Module) => {
  const among = (prefix: string, blocks: ReadonlyMap<string, Block>): Declared[] =>
    [...blocks].flatMap(([name, block]) =>
      isDeclaredSecret(block) ? { name, address: `${prefix}.${name}`, block } : [],
    );
  const all = { variables: among("var", variables), outputs: among("output", outputs) };
  return { ...all, ephemeral: [...all.variables, ...all.outputs].filter(({ block }) => isEphemeral(block)) };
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
