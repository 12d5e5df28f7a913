import { distinct, only } from "../../base/collections";
import { contains } from "../../base/range";
import type { Evaluation, Fact, ForItem } from "../../eval";
import type { Expression, For, Template } from "../../hcl/ast";
import { firstArgument } from "../../hcl/patterns";
import { callTo, dottedName, literalString, mentions } from "../../hcl/queries";
import { descendants, unwrap } from "../../hcl/walk";
import type { Edit } from "../../report/fix";
import { attributeOf } from "../../values/members";
import { OPAQUE } from "../../values/type";
import { isWhollyKnown, type Value } from "../../values/value";
import { before, keyVariable, replace, step } from "../edits";
import type { ElementUses } from "../keys/element-uses";
import { joinedKey, keyFor, namingAttribute } from "../keys/key-attributes";
import { BY_POSITION, type Rekeying } from "./id-lists";

/** Gives a `{ for ... : unknown => ... }` a key that is known at plan. */
export function rekeyFor(loop: For, uses: ElementUses, evaluation: Evaluation): Rekeying | undefined {
  const fact = evaluation.facts("for").find((candidate) => candidate.loop === loop);
  const key = loop.key && unwrap(loop.key);
  if (!key || !fact || loop.groups || !fact.items.some((item) => item.key?.kind === "unknown")) return undefined;

  const [searched, sought] = callTo("index", key)?.args ?? [];
  if (searched && sought && evaluation.text(searched) === evaluation.text(loop.collection))
    return dottedName(sought) === loop.valueName.name ? bySourceKey(fact) : undefined;

  const rekeying =
    (key.kind === "template"
      ? (withoutSharedParts(key, fact, evaluation) ?? byInnerKey(key, fact, evaluation))
      : undefined) ??
    byMapKey(fact, evaluation) ??
    byName(fact) ??
    bySourceKey(fact);
  return rekeying && { ...rekeying, edits: [...rekeying.edits, ...keepOldKey(loop, key, uses, evaluation)] };
}

const readsElement = (part: Expression, { keyName, valueName }: For): boolean =>
  mentions(part, keyName?.name, valueName.name);

/** What a path from one of the loop's variables holds in this round. */
function valueOf(path: Expression, loop: For, item: ForItem): Value | undefined {
  if (path.kind === "variable") return path.name === loop.valueName.name ? item.source : item.sourceKey;
  const base = path.kind === "attribute" ? valueOf(path.object, loop, item) : undefined;
  return base && path.kind === "attribute" ? attributeOf(base, path.name) : undefined;
}

function isStatic(part: Expression, { loop, items }: Fact<"for">): boolean {
  const [inner = part] = part.kind === "call" && part.args.length === 1 ? part.args : [];
  return items.map((item) => valueOf(inner, loop, item)).every((value) => value && isWhollyKnown(value));
}

/** An unknown that is the same for every element tells none apart, so the key is as unique without it. */
function withoutSharedParts(key: Template, fact: Fact<"for">, evaluation: Evaluation): Rekeying | undefined {
  const own = key.parts.filter((part) => readsElement(part, fact.loop));
  if (own.length === 0 || !own.every((part) => isStatic(part, fact))) return undefined;
  const texts = own.map((part) => evaluation.text(part));
  return { edits: [replace(key, joinedKey(texts))] };
}

/** A name for the round of a loop, to stand in a key for an unknown that the round gives. */
function roundName(loop: For, evaluation: Evaluation): (Rekeying & { readonly name: string }) | undefined {
  const rounds = evaluation.facts("for").filter((fact) => fact.loop === loop);
  const isList = rounds.some(({ collection }) => collection.kind === "sequence");
  const areNames = rounds.every(({ items }) => items.every(({ source }) => source.kind === "string"));
  if (isList && areNames) return { name: loop.valueName.name, edits: [] };
  if (rounds.some(({ collection }) => collection.type.kind === "set")) return undefined;
  return {
    ...keyVariable(loop, `${loop.valueName.name}_${isList ? "index" : "key"}`),
    effect: isList ? BY_POSITION : undefined,
  };
}

/** In a flattened list, an unknown attribute gives way to the key of the loop that filled it. */
function byInnerKey(key: Template, fact: Fact<"for">, evaluation: Evaluation): Rekeying | undefined {
  const { loop, items } = fact;
  const part = only(key.parts.filter((each) => readsElement(each, loop) && !isStatic(each, fact)));
  const object = only(distinct(items.map(({ source }) => source.origin)));
  if (part?.kind !== "attribute" || object?.kind !== "object") return undefined;
  const filled = object.items.find((item) => literalString(item.key) === part.name);
  const around = distinct(evaluation.facts("for").map((each) => each.loop)).filter(({ range }) =>
    contains(range, object.range),
  );
  const filler = filled && only(around.filter((each) => readsElement(filled.value, each)));
  const round = filler && roundName(filler, evaluation);
  if (!filled || !round) return undefined;

  const { name } = round;
  const held = literalString(object.items.find(({ value }) => dottedName(value) === name)?.key);
  if (!held && object.items.some((item) => literalString(item.key) === name)) return undefined;
  const separator = evaluation.text(object).includes("\n") ? "\n" : ", ";
  const added = held ? [] : [before(filled.key, `${name} = ${name}${separator}`)];
  return {
    edits: [...round.edits, ...added, replace(part, loop.valueName.name + step(held ?? name))],
    effect: round.effect,
  };
}

/** Gives keys that are known at plan to `merge([for ... : { for ... : "${unknown}-${known}" => ... }]...)`. */
export function rekeyMerged(outer: For, inner: For, uses: ElementUses, evaluation: Evaluation): Rekeying | undefined {
  const key = inner.key && unwrap(inner.key);
  if (key?.kind !== "template" || inner.groups) return undefined;
  const unknowns = key.parts.flatMap((part) => {
    const filler = [inner, outer].find((loop) => readsElement(part, loop));
    const isKnown = evaluation.facts("for").every((fact) => fact.loop !== filler || isStatic(part, fact));
    return filler && !isKnown ? [{ part, filler }] : [];
  });
  const { part, filler } = only(unknowns) ?? {};
  const round = filler && roundName(filler, evaluation);
  if (!part || !round) return undefined;
  return {
    edits: [...round.edits, replace(part, round.name), ...keepOldKey(inner, key, uses, evaluation)],
    effect: round.effect,
  };
}

/** A loop over `values(map)` has the map's keys at hand. */
function byMapKey({ loop }: Fact<"for">, evaluation: Evaluation): Rekeying | undefined {
  const map = firstArgument("values", loop.collection);
  if (!map || !loop.key || loop.keyName) return undefined;
  const { name, edits } = keyVariable(loop, "key");
  return { edits: [...edits, replace(loop.collection, evaluation.text(map)), replace(loop.key, name)] };
}

function byName({ loop, collection, items }: Fact<"for">): Rekeying | undefined {
  const sources = collection.kind === "sequence" ? items.map(({ source }) => source) : [];
  const name = namingAttribute(sources);
  // A resource has many attributes that differ by luck, where a written object has only those that its author chose.
  const areWritten = sources[0] && sources.every(({ origin }) => origin?.kind === "object");
  const key = name
    ? loop.valueName.name + step(name)
    : areWritten
      ? keyFor(loop.valueName.name, sources, OPAQUE)
      : undefined;
  return key && loop.key ? { edits: [replace(loop.key, key)] } : undefined;
}

function bySourceKey({ loop, collection }: Fact<"for">): Rekeying | undefined {
  if (collection.type.kind === "set" || !loop.key) return undefined;
  const isList = collection.kind === "sequence";
  const { name, edits } = keyVariable(loop, isList ? "index" : "key");
  return { edits: [replace(loop.key, name), ...edits], effect: isList ? BY_POSITION : undefined };
}

/** Whatever read the old key gets the same text from the value. */
function keepOldKey({ value, valueName }: For, key: Expression, uses: ElementUses, evaluation: Evaluation): Edit[] {
  if (uses.keys.length === 0) return [];
  const [written, held] = [evaluation.text(key), evaluation.text(value)];
  const isPartOfValue = dottedName(key) !== undefined && descendants(key).some((node) => dottedName(node) === held);
  if (written === held || (isPartOfValue && mentions(value, valueName.name)))
    return uses.keys.map((use) => replace(use, `each.value${written.slice(held.length)}`));
  return uses.carryKey([{ value, fields: [written] }], evaluation);
}
