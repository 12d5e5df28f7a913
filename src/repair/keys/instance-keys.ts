import { distinct } from "../../base/collections";
import { bindingsOf, lookUp, ownBlock, type Evaluation, type ExpandedBlock, type Scope } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { firstArgument } from "../../hcl/patterns";
import { branchesOf } from "../../hcl/queries";
import { unwrap } from "../../hcl/walk";
import type { Edit } from "../../report/fix";
import { attributeOf, keyTextOf } from "../../values/members";
import type { Value } from "../../values/value";
import { keyVariable, step } from "../edits";
import { keyableAttributes } from "./key-attributes";

/** The one part of `each` that holds one of these keys in every instance of the block around the scope. */
export function keyHolder(keys: readonly string[], scope: Scope): string | undefined {
  const block = ownBlock(scope);
  const elements =
    block?.declaration.loop?.name === "for_each" ? block.instances.flatMap(({ element }) => element ?? []) : [];
  const values = elements.map(({ value }) => value);
  const fits = (held: readonly (Value | undefined)[]): boolean =>
    held.length > 0 && held.every((value) => keys.includes(keyTextOf(value) ?? "\0"));
  const holders = new Map<string, readonly (Value | undefined)[]>([
    ["each.key", elements.map(({ key }) => key)],
    ["each.value", values],
    ...keyableAttributes(values).map(
      (name) => [`each.value${step(name)}`, values.map((value) => attributeOf(value, name))] as const,
    ),
  ]);
  const fitting = [...holders].filter(([, held]) => fits(held));
  const joins = distinct(fitting.map(([, held]) => JSON.stringify(held.map(keyTextOf))));
  return joins.length === 1 ? fitting[0]?.[0] : undefined;
}

/**
 * The variable that holds this block's keys, in a `for` around the scope that goes through the same collection.
 * `edits` declare it where the loop does not.
 */
export function keyVariableFor(
  { declaration }: ExpandedBlock,
  scope: Scope,
  evaluation: Evaluation,
): { name: string; edits: Edit[] } | undefined {
  const loopArgument = declaration.loop?.name === "for_each" ? unwrap(declaration.loop.value) : undefined;
  if (!loopArgument) return undefined;
  const members = firstArgument("toset", loopArgument);
  const sources = [loopArgument, members ?? loopArgument].map((source) => evaluation.text(source));
  const loop = bindingsOf(scope).find(
    (binding) => binding.loop && sources.includes(evaluation.text(binding.loop.collection)),
  )?.loop;
  if (loop?.kind !== "for") return undefined;
  if (members) return { name: loop.valueName.name, edits: [] };
  return keyVariable(loop, `${loop.valueName.name}_key`);
}

/** The key that the two loops show to be the one, whatever their values are. */
export function keyInStep(
  block: ExpandedBlock,
  loopArgument: Expression,
  scope: Scope,
  evaluation: Evaluation,
): string | undefined {
  const own = ownBlock(scope)?.declaration.loop;
  const isCounted = block.declaration.loop?.name === "count";
  if (isCounted && branchesOf(loopArgument).every((branch) => branch.kind === "number" && Number(branch.text) <= 1))
    return "0";
  const isInStep =
    own &&
    [evaluation.text(unwrap(loopArgument)), block.declaration.address, `length(${block.declaration.address})`].includes(
      evaluation.text(unwrap(own.value)),
    );
  if (isCounted) return isInStep && lookUp(scope, "count") ? "count.index" : undefined;
  return isInStep && lookUp(scope, "each") ? "each.key" : undefined;
}

export function keyByValues({ declaration, instances }: ExpandedBlock, scope: Scope): string | undefined {
  const keys = instances.map(({ key }) => String(key));
  return declaration.loop?.name === "for_each" && lookUp(scope, "each") ? keyHolder(keys, scope) : undefined;
}
