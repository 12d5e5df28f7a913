// Edits that complete the key of a `for`, or make its repeats harmless.
import { allDistinct, distinct, groupBy, only } from "../../base/collections";
import { prose } from "../../base/prose";
import { currentSchema, type Fact, type ForItem } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { soleItem } from "../../hcl/patterns";
import { callTo, dottedName, literalString, mentions } from "../../hcl/queries";
import { descendants, freeVariables, unwrap } from "../../hcl/walk";
import { keyConsumers, keysAreData, soleConsumers } from "../../project/loop-queries";
import type { Declaration } from "../../project/module";
import { parentOf } from "../../project/queries";
import { attributeOf, hasAttribute, keyTextOf } from "../../values/members";
import { canonicalText } from "../../values/set";
import { isPrimitive, isSequenceType } from "../../values/type";
import { isWhollyKnown } from "../../values/value";
import { edited, freshName, interpolated, keyVariable, replace, step } from "../edits";
import { ElementUses } from "../keys/element-uses";
import { keyFor, parentAttributes, qualifierAmong, tellingAttributes } from "../keys/key-attributes";
import { guess, mechanical, type Repair, type Suspect } from "../suspect";

const TAKES_A_LIST = /^(join|toset|tolist|sort|distinct|flatten|compact)$/;

/** All the rounds of a `for` that yields one key twice, and those that collide. */
function repeatsIn({
  fault,
  scope,
  evaluation,
}: Suspect): (Fact<"for"> & { colliding: readonly ForItem[] }) | undefined {
  if (fault.kind !== "duplicate-key") return undefined;
  const rounds = evaluation.facts("for").find((fact) => fact.loop === fault.loop && fact.scope.cell === scope.cell);
  return rounds && { ...rounds, colliding: fault.items };
}

/** The code around this read of `each.value` takes a list. */
function takesList(use: Expression, readers: readonly Declaration[], { instance, module }: Suspect): boolean {
  const parent = parentOf(use, module);
  if (parent?.kind === "for") return parent.collection === use;
  if (parent) return parent.kind === "call" && TAKES_A_LIST.test(parent.name) && parent.args.at(-1) === use;
  return readers.some((reader) => {
    const name = [...reader.block.body.attributes.values()].find(({ value }) => value === use)?.name ?? "";
    const type = currentSchema(instance, reader)?.attributes.get(name)?.type;
    return type !== undefined && isSequenceType(type);
  });
}

export const KEYS: readonly Repair[] = [
  // The key is the whole element, or fixed text: the element's attribute in quotes, or its bare name.
  guess("key-by-attribute", prose`Key each member by what names it`, ({ fault, faults, expr, scope, module, put }) => {
    const loop = fault.kind === "duplicate-key" ? fault.loop : scope.binding?.loop;
    if (loop?.kind !== "for" || loop.key !== expr) return undefined;
    if (fault.kind === "duplicate-key") {
      const name = literalString(expr)?.replace(`${loop.valueName.name}.`, "") ?? "";
      if (!fault.items.every(({ source }) => hasAttribute(source, name))) return undefined;
      return { edits: put(expr)`${loop.valueName.name}${step(name)}`, rekeys: keyConsumers(loop, module) };
    }
    const members = faults.flatMap((each) =>
      each.kind === "wrong-type" && each.scope.cell === scope.cell ? [each.value] : [],
    );
    const key =
      expr.kind === "variable" &&
      members[0] &&
      members[0].kind !== "null" &&
      keyFor(expr.name, members, members[0].type);
    return !!key && put(expr)`${key}`;
  }),

  // Each value is already written or read as a list, so the values of one key belong together.
  mechanical("group", prose`Group the values of each key`, (suspect) => {
    const { module, put } = suspect;
    const repeats = repeatsIn(suspect);
    if (!repeats) return undefined;
    const { loop, colliding } = repeats;
    const member = soleItem(loop.value);
    if (member) return put(loop.value)`${member}...`;
    const readers = soleConsumers(loop, module) ?? [];
    const uses = ElementUses.of(readers, module)?.values;
    if (!uses?.length || !colliding.every(({ value }) => isPrimitive(value.type))) return undefined;
    return uses.every((use) => takesList(use, readers, suspect)) && put(loop.value)`${loop.value}...`;
  }),

  mechanical("distinct", prose`Take each member once`, (suspect) => {
    const { expr, evaluation, text, put } = suspect;
    const repeats = repeatsIn(suspect);
    if (!repeats) return undefined;
    const { loop, collection, items } = repeats;
    const areEqual = (part: "source" | "value"): boolean =>
      [...groupBy(items, ({ key }) => keyTextOf(key)).values()].every(
        (same) => distinct(same.map((item) => canonicalText(item[part]))).length === 1,
      );
    // Lists that are put together overlap as a matter of course. An entry that is written twice may be a slip.
    const made = collection.origin;
    const isPutTogether =
      made?.kind === "for" ||
      made?.kind === "splat" ||
      ["concat", "flatten", "values"].some((name) => callTo(name, made));
    // Equal strings are one thing. Equal objects may be things that lack what tells them apart.
    const areNames =
      collection.kind === "sequence" &&
      isWhollyKnown(collection) &&
      items.every(({ source }) => isPrimitive(source.type));
    if (!loop.keyName && isPutTogether && areNames && areEqual("source"))
      return put(loop.collection)`distinct(${loop.collection})`;

    // The key is made from the value alone, so entries with one key are the same entry.
    const { value, valueName, keyName, condition } = loop;
    const reads = descendants(expr).filter((node) => text(node) === text(value));
    const isFromValue = reads.length > 0 && reads.length === freeVariables(expr).length && value.kind === "attribute";
    if (!isFromValue || condition || !areEqual("value") || !items.every((item) => isWhollyKnown(item.value)))
      return undefined;
    const name = freshName(value.name, loop);
    const renames = reads.map((read) => replace(read, name));
    const key = edited(expr, renames, evaluation);
    const names = mentions(value, keyName?.name) ? `${keyName?.name ?? ""}, ${valueName.name}` : valueName.name;
    const header = { ...loop.range, start: (keyName ?? valueName).range.start, end: value.range.end };
    return {
      kind: "guess",
      edits: put(header)`${name} in distinct([for ${names} in ${loop.collection} : ${value}]) : ${key} => ${name}`,
    };
  }),

  guess("extend-key", prose`Add what tells them apart to the key`, (suspect) => {
    const { expr, scope, module, evaluation, text, put } = suspect;
    const repeats = repeatsIn(suspect);
    if (!repeats) return undefined;
    const { loop, collection, items, colliding } = repeats;
    const rekeys = keyConsumers(loop, module);
    // Where the key is data, or equal entries were meant to be one, a longer key would be wrong.
    if (!rekeys || scope.secret || keysAreData(rekeys, module)) return undefined;
    if (!allDistinct(colliding.map(({ value }) => canonicalText(value)))) return undefined;
    const [{ name }, old] = [loop.valueName, interpolated(unwrap(expr), evaluation)];
    const sources = items.map(({ source }) => source);
    if (sources[0]?.kind === "sequence") {
      const key = keyFor(name, sources, sources[0].type);
      return !!key && { edits: put(expr)`${key}`, rekeys };
    }
    if (collection.kind === "mapping" && !mentions(expr, loop.keyName?.name)) {
      const parent = keyVariable(loop, "key");
      return { edits: [...parent.edits, ...put(expr)`${`"\${${parent.name}}-${old}"`}`], rekeys };
    }
    const separates = (attribute: string): boolean =>
      allDistinct(
        items.map(({ source, key }) => `${keyTextOf(attributeOf(source, attribute)) ?? ""}-${keyTextOf(key) ?? ""}`),
      );
    const [candidates, order] = [tellingAttributes(sources).filter(separates), parentAttributes(sources)];
    const read = ElementUses.of(rekeys, module)?.values.map((use) => dottedName(parentOf(use, module) ?? use)) ?? [];
    const naming =
      only(order.filter(separates)) ??
      only(candidates.filter((each) => /(^|_)(name|key)$/.test(each))) ??
      only(candidates);
    // An entry of a later list may be meant to replace the earlier one of its name.
    if (callTo("concat", collection.origin) && /name$/.test(text(expr)) && !qualifierAmong(candidates))
      return undefined;
    const attribute =
      naming ?? qualifierAmong(candidates) ?? only(candidates.filter((each) => read.includes(`each.value.${each}`)));
    if (attribute === undefined) return undefined;
    // The parts of a key go from the parent to the child, which is the order in which a loop writes them.
    const current = order.findIndex((each) => text(expr) === name + step(each));
    const isChild = naming === undefined || (current >= 0 && current < order.indexOf(attribute));
    const added = `\${${name}${step(attribute)}}`;
    return { edits: put(expr)`"${isChild ? `${old}-${added}` : `${added}-${old}`}"`, rekeys };
  }),
];
