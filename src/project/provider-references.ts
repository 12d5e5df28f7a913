// Which configuration of a provider each block of a module uses.
import { groupBy } from "../base/collections";
import { memoizedWeakly } from "../base/memoized";
import type { Block, Expression, Index } from "../hcl/ast";
import { argumentOf, blocksOfType, dottedName, literalString } from "../hcl/queries";
import { unwrap } from "../hcl/walk";
import type { Declaration, Module } from "./module";

/** The value of a resource's `provider`, or of one entry in a call's `providers`. */
export interface ProviderReference {
  readonly declaration: Declaration;
  readonly argument: "provider" | "providers";
  readonly expr: Expression;
  /** `aws.by_region` */
  readonly provider: string;
  /** `aws.by_region[each.key]` */
  readonly index?: Index;
  /** Its name in the called module. */
  readonly passedAs?: string;
}

/** `aws`, or `aws.west` with an alias. */
export function configurationName(block: Block): string {
  return [block.labels[0], literalString(argumentOf(block, "alias"))].filter(Boolean).join(".");
}

/** The `provider` blocks, by name. One that an override file changes is left out. */
export const providerConfigurations = memoizedWeakly((module: Module): Map<string, Block> => {
  const byName = groupBy(blocksOfType(module.otherBlocks, "provider"), configurationName);
  return new Map([...byName].flatMap(([name, [block, override]]) => (override ? [] : [[name, block] as const])));
});

export const providerReferences = memoizedWeakly(
  (module: Module): Map<Declaration, ProviderReference[]> =>
    new Map([...module.declarations.values()].map((declaration) => [declaration, referencesOf(declaration)])),
);

function referencesOf(declaration: Declaration): ProviderReference[] {
  const argument = declaration.mode === "module" ? "providers" : "provider";
  const value = argumentOf(declaration.block, argument);
  const entries = value?.kind === "object" ? value.items : value ? [{ key: undefined, value }] : [];
  return entries.flatMap(({ key, value: expr }) => {
    const index = expr.kind === "index" ? expr : undefined;
    const provider = nameIn(index?.collection ?? expr);
    return provider ? [{ declaration, argument, expr, provider, index, passedAs: key && nameIn(key) }] : [];
  });
}

/** The configuration that a resource names, or else the one that its type implies. */
export function providerNameOf({ block, type }: Declaration): string | undefined {
  const written = argumentOf(block, "provider");
  return written ? nameIn(written) : type.split("_")[0];
}

/** What a called module calls one of its caller's providers. With no `providers`, it inherits those that have no alias. */
export function namesInCall(call: Declaration, name: string, caller: Module): string[] {
  if (!argumentOf(call.block, "providers")) return name.includes(".") ? [] : [name];
  const references = providerReferences(caller).get(call) ?? [];
  return references.flatMap(({ provider, passedAs }) => (provider === name && passedAs ? [passedAs] : []));
}

const nameIn = (expr: Expression): string | undefined => literalString(expr) ?? dottedName(unwrap(expr));
