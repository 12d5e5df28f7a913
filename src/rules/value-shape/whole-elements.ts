import { prose } from "../../base/prose";
import { moduleOf, ownBlock, type Fault } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { callTo, dottedName } from "../../hcl/queries";
import { stepBase } from "../../hcl/walk";
import { soleConsumers, writtenCollection } from "../../project/loop-queries";
import { parentOf } from "../../project/queries";
import { after, elementName, forAsMap, freshName, replace, spaced, step } from "../../repair/edits";
import { ElementUses } from "../../repair/keys/element-uses";
import type { Proposal } from "../../repair/proposal";
import type { RuleContext } from "../support/context";

/** The block reads attributes of its element, and the loop has kept only the names. The keys stay as they are. */
export function keepElements(
  { expr, scope, object, name }: Fault<"no-attribute">,
  context: RuleContext,
): Proposal | undefined {
  const [block, module] = [ownBlock(scope), moduleOf(scope)];
  const set = block?.declaration.loop && writtenCollection(block.declaration.loop.value, module);
  const [names] = callTo("toset", set)?.args ?? [];
  const isElement = dottedName(stepBase(expr) ?? expr) === "each.value" && object.type.kind === "string";
  const consumers = set && isElement ? soleConsumers(set, module) : undefined;
  const uses = consumers && ElementUses.of(consumers, module);
  const map = names && mapBehind(names, context);
  if (!set || !uses || !map) return undefined;
  const asNames = uses.values.filter((use) => parentOf(use, module)?.kind !== "attribute");
  return {
    kind: "mechanical",
    title: prose`Loop over the whole elements, which have ${name}`,
    edits: [replace(set, map), ...asNames.map((use) => replace(use, "each.key"))],
  };
}

/** A map from these names to what they were taken from. */
function mapBehind(names: Expression, context: RuleContext): string | undefined {
  const [map] = callTo("keys", names)?.args ?? [];
  if (map) return context.text(map);
  if (names.kind === "for" && !names.key)
    return forAsMap(names, [after(names.value, ` => ${names.valueName.name}`)], context);
  if (names.kind !== "splat" || names.each.kind !== "attribute" || names.each.object.kind !== "splat-item")
    return undefined;
  const item = freshName(elementName(names.source), names);
  return `{ for ${item} in${spaced(context.text(names.source))} : ${item}${step(names.each.name)} => ${item} }`;
}
