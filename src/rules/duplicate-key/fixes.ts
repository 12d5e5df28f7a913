import { allDistinct, distinct, groupBy, only } from "../../base/collections";
import { prose } from "../../base/prose";
import { currentSchema, moduleOf, type Fault } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { soleItem } from "../../hcl/patterns";
import { callTo, dottedName, literalString, mentions } from "../../hcl/queries";
import { unwrap } from "../../hcl/walk";
import { keyConsumers, keysAreData, soleConsumers } from "../../project/loop-queries";
import { parentOf } from "../../project/queries";
import { after, interpolated, keyVariable, replace, step, wrap } from "../../repair/edits";
import { ElementUses } from "../../repair/keys/element-uses";
import { keyFor, parentAttributes, qualifierAmong, tellingAttributes } from "../../repair/keys/key-attributes";
import type { Proposal } from "../../repair/proposal";
import { attributeOf, hasAttribute, keyTextOf } from "../../values/members";
import { canonicalText } from "../../values/set";
import { isPrimitive, isSequenceType } from "../../values/type";
import { isWhollyKnown } from "../../values/value";
import type { RuleContext } from "../support/context";

export function extendKey(
  { loop, scope, items: colliding }: Fault<"duplicate-key">,
  context: RuleContext,
): Proposal | undefined {
  const module = moduleOf(scope);
  const consumers = keyConsumers(loop, module);
  const fact = context.facts("for").find((candidate) => candidate.loop === loop && candidate.scope.cell === scope.cell);
  if (!consumers || !loop.key || !fact || scope.secret) return undefined;
  // Where the key is data, or equal entries were meant to be one, a longer key would be wrong.
  if (keysAreData(consumers, module) || !allDistinct(colliding.map(({ value }) => canonicalText(value))))
    return undefined;

  const title = prose`Add what tells them apart to the key`;
  const { name } = loop.valueName;
  const sources = fact.items.map(({ source }) => source);
  const prefixed = (part: string): string => `"\${${part}}-${interpolated(unwrap(loop.key ?? loop), context)}"`;
  if (sources[0]?.kind === "sequence") {
    const key = keyFor(name, sources, sources[0].type);
    return key ? { kind: "guess", title, edits: [replace(loop.key, key)], rekeys: consumers } : undefined;
  }
  if (fact.collection.kind === "mapping" && !mentions(loop.key, loop.keyName?.name)) {
    const { name: keyName, edits: declared } = keyVariable(loop, "key");
    return { kind: "guess", title, edits: [...declared, replace(loop.key, prefixed(keyName))], rekeys: consumers };
  }
  const separates = (attribute: string): boolean =>
    allDistinct(
      fact.items.map(({ source, key }) => `${keyTextOf(attributeOf(source, attribute)) ?? ""}-${keyTextOf(key) ?? ""}`),
    );
  const candidates = tellingAttributes(sources).filter(separates);
  const read = ElementUses.of(consumers, module)?.values.map((use) => dottedName(parentOf(use, module) ?? use)) ?? [];
  const naming =
    only(parentAttributes(sources).filter(separates)) ??
    only(candidates.filter((candidate) => /(^|_)(name|key)$/.test(candidate))) ??
    only(candidates);
  // An entry of a later list may be meant to replace the earlier one of its name.
  const mayOverride = callTo("concat", fact.collection.origin) !== undefined && /name$/.test(context.text(loop.key));
  if (mayOverride && !qualifierAmong(candidates)) return undefined;
  const attribute =
    naming ?? qualifierAmong(candidates) ?? only(candidates.filter((each) => read.includes(`each.value.${each}`)));
  if (attribute === undefined) return undefined;
  // The parts of a key go from the parent to the child, which is the order in which a loop writes them.
  const order = parentAttributes(sources);
  const current = order.findIndex((each) => context.text(loop.key ?? loop) === name + step(each));
  const isChild = naming === undefined || (current >= 0 && current < order.indexOf(attribute));
  const added = name + step(attribute);
  const key = isChild ? `"${interpolated(unwrap(loop.key), context)}-\${${added}}"` : prefixed(added);
  return { kind: "guess", title, edits: [replace(loop.key, key)], rekeys: consumers };
}

/** Lists that are put together overlap as a matter of course. An entry that is written twice may be a slip. */
export function dropRepeats({ loop, scope }: Fault<"duplicate-key">, context: RuleContext): Proposal | undefined {
  const fact = context.facts("for").find((each) => each.loop === loop && each.scope.cell === scope.cell);
  if (!fact || loop.keyName || fact.collection.kind !== "sequence" || !isWhollyKnown(fact.collection)) return undefined;
  const made = fact.collection.origin;
  const isPutTogether =
    made?.kind === "for" ||
    made?.kind === "splat" ||
    ["concat", "flatten", "values"].some((name) => callTo(name, made));
  const areEqual = [...groupBy(fact.items, ({ key }) => keyTextOf(key)).values()].every(
    (items) => distinct(items.map(({ source }) => canonicalText(source))).length === 1,
  );
  // Equal strings are one thing. Equal objects may be things that lack what tells them apart.
  const areNames = fact.items.every(({ source }) => isPrimitive(source.type));
  return isPutTogether && areEqual && areNames
    ? { kind: "mechanical", title: prose`Take each member once`, edits: wrap(loop.collection, "distinct(", ")") }
    : undefined;
}

/** The functions whose last argument is a list. */
const TAKES_A_LIST = ["join", "toset", "tolist", "sort", "distinct", "flatten", "compact"];

/** Each value is already written or read as a list, so the values of one key belong together. */
export function groupValues(
  { loop, scope, items }: Fault<"duplicate-key">,
  context: RuleContext,
): Proposal | undefined {
  const title = prose`Group the values of each key`;
  const member = soleItem(loop.value);
  if (member) return { kind: "mechanical", title, edits: [replace(loop.value, `${context.text(member)}...`)] };

  const module = moduleOf(scope);
  const consumers = soleConsumers(loop, module);
  const uses = consumers && ElementUses.of(consumers, module)?.values;
  if (!uses?.length || !items.every(({ value }) => isPrimitive(value.type))) return undefined;
  const takesList = (use: Expression): boolean => {
    const parent = parentOf(use, module);
    if (parent?.kind === "for") return parent.collection === use;
    if (parent) return parent.kind === "call" && TAKES_A_LIST.includes(parent.name) && parent.args.at(-1) === use;
    return (
      consumers?.some((consumer) => {
        const name = [...consumer.block.body.attributes.values()].find(({ value }) => value === use)?.name ?? "";
        const type = currentSchema(scope.cell.instance, consumer)?.attributes.get(name)?.type;
        return type !== undefined && isSequenceType(type);
      }) ?? false
    );
  };
  return uses.every(takesList) ? { kind: "mechanical", title, edits: [after(loop.value, "...")] } : undefined;
}

/** The key is fixed text: the element's attribute in quotes, or its bare name. */
export function unquoteKey({ loop, items, scope }: Fault<"duplicate-key">): Proposal | undefined {
  const text = literalString(loop.key) ?? "";
  const name = text.replace(`${loop.valueName.name}.`, "");
  if (!loop.key || !items.every(({ source }) => hasAttribute(source, name))) return undefined;
  return {
    kind: "guess",
    title: prose`Key each member by its ${name}`,
    edits: [replace(loop.key, loop.valueName.name + step(name))],
    rekeys: keyConsumers(loop, moduleOf(scope)),
  };
}
