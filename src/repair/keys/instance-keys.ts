import { distinct, only } from "../../base/collections";
import { bindingsOf, lookUp, ownBlock, type Evaluation, type ExpandedBlock, type Scope } from "../../eval";
import type { Attribute } from "../../hcl/ast";
import { firstArgument } from "../../hcl/patterns";
import { branchesOf, literalString } from "../../hcl/queries";
import { quoted } from "../../hcl/quote";
import { descendants, unwrap } from "../../hcl/walk";
import type { Edit } from "../../report/fix";
import { attributeOf, keyTextOf } from "../../values/members";
import type { Value } from "../../values/value";
import { keyVariable, operand, step } from "../edits";
import type { Suspect } from "../suspect";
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

/**
 * The key that picks this block's instance for the one around the scope, in the place of the `written` one. It is
 * certain where the two loops show it, whatever their values are.
 */
export function instanceKey(
  block: ExpandedBlock,
  written: string | undefined,
  suspect: Suspect,
): { key: string; isCertain: boolean } | undefined {
  const { loop } = block.declaration;
  const keys = block.instances.map(({ key }) => String(key));
  const inStep = loop && keyInStep(loop, block.declaration.address, suspect);
  const byValues =
    loop?.name === "for_each" && lookUp(suspect.scope, "each") ? keyHolder(keys, suspect.scope) : undefined;
  const key = inStep ?? byValues ?? keyAcrossKinds(block, written, suspect);
  return key === undefined ? undefined : { key, isCertain: key === inStep };
}

/** The other block has at most one instance, or both go through the same collection, or one through the other. */
function keyInStep(other: Attribute, address: string, { scope, text }: Suspect): string | undefined {
  const own = ownBlock(scope)?.declaration.loop;
  const isSwitch = branchesOf(other.value).every((branch) => branch.kind === "number" && Number(branch.text) <= 1);
  if (other.name === "count" && isSwitch) return "0";
  if (!own || ![text(unwrap(other.value)), address, `length(${address})`].includes(text(unwrap(own.value))))
    return undefined;
  return other.name === "count" ? lookUp(scope, "count") && "count.index" : lookUp(scope, "each") && "each.key";
}

/** One block counts a list and the other is keyed by its members, or the other has one key in any case. */
function keyAcrossKinds(block: ExpandedBlock, written: string | undefined, suspect: Suspect): string | undefined {
  const [own, other] = [ownBlock(suspect.scope)?.declaration.loop, block.declaration.loop];
  const [list, otherList] = [own, other].map((loop) => {
    const members = firstArgument(loop?.name === "count" ? "length" : "toset", loop?.value);
    return members && operand(members, suspect.evaluation);
  });
  if (list && list === otherList && own?.name !== other?.name) {
    if (own?.name === "count") return [undefined, "count.index"].includes(written) ? `${list}[count.index]` : undefined;
    return [undefined, "each.key", "each.value"].includes(written) ? `index(${list}, each.key)` : undefined;
  }
  const key = only(block.instances)?.key;
  const isFixed =
    typeof key === "string" && other && descendants(other.value).some((node) => literalString(node) === key);
  return isFixed && written === "0" ? quoted(key) : undefined;
}
