import { distinct, only } from "../../base/collections";
import { contains } from "../../base/range";
import type { Evaluation, Fact } from "../../eval";
import type { Expression, For, Template } from "../../hcl/ast";
import { firstArgument } from "../../hcl/patterns";
import { callTo, dottedName, literalString, mentions } from "../../hcl/queries";
import { descendants, unwrap } from "../../hcl/walk";
import type { Edit } from "../../report/fix";
import { OPAQUE } from "../../values/type";
import { isWhollyKnown } from "../../values/value";
import { before, keyVariable, replace, step } from "../edits";
import type { ElementUses } from "../keys/element-uses";
import { joinedKey, keyFor, namingAttribute } from "../keys/key-attributes";
import { runsOf, valueInRound } from "../loops";
import { BY_POSITION, type Rekeying } from "./id-lists";

/** Gives a `{ for ... : unknown => ... }`, which may stand inside other loops, a key that is known at plan. */
export function rekeyFor(loop: For, uses: ElementUses, evaluation: Evaluation): Rekeying | undefined {
  const isUnknown = ({ items }: Fact<"for">): boolean => items.some((item) => item.key?.kind === "unknown");
  const [fact, key] = [runsOf(loop, evaluation).find(isUnknown), loop.key && unwrap(loop.key)];
  if (!loop.key || !key || !fact || loop.groups) return undefined;

  // `index(list, member)` is the member's position.
  const [searched, sought] = callTo("index", key)?.args ?? [];
  if (searched && sought && evaluation.text(searched) === evaluation.text(loop.collection))
    return dottedName(sought) === loop.valueName.name ? byRound(loop.key, loop, evaluation) : undefined;

  const loops = loopsAround(key, evaluation);
  const rekeying =
    loops.length > 1
      ? key.kind === "template" && byRoundOfPart(key, loops, evaluation)
      : ((key.kind === "template"
          ? (withoutSharedParts(key, loop, evaluation) ?? byInnerKey(key, fact, evaluation))
          : undefined) ??
        byMapKey(loop.key, loop, evaluation) ??
        byName(loop.key, fact) ??
        byRound(loop.key, loop, evaluation));
  return rekeying ? { ...rekeying, edits: [...rekeying.edits, ...keepOldKey(loop, key, uses, evaluation)] } : undefined;
}

const loopsAround = ({ range }: Expression, evaluation: Evaluation): For[] =>
  distinct(evaluation.facts("for").map(({ loop }) => loop)).filter((loop) => contains(loop.range, range));

const readsElement = (part: Expression, { keyName, valueName }: For): boolean =>
  mentions(part, keyName?.name, valueName.name);

/** The part reads this loop's element, and is unknown in some round. */
function isUnknownIn(loop: For, part: Expression, evaluation: Evaluation): boolean {
  const [inner = part] = part.kind === "call" && part.args.length === 1 ? part.args : [];
  const values = runsOf(loop, evaluation).flatMap((run) => run.items.map((round) => valueInRound(inner, round, run)));
  return readsElement(part, loop) && !values.every((value) => value && isWhollyKnown(value));
}

/** An unknown that is the same for every element tells none apart, so the key is as unique without it. */
function withoutSharedParts(key: Template, loop: For, evaluation: Evaluation): Rekeying | undefined {
  const own = key.parts.filter((part) => readsElement(part, loop));
  if (own.length === 0 || own.some((part) => isUnknownIn(loop, part, evaluation))) return undefined;
  return { edits: [replace(key, joinedKey(own.map((part) => evaluation.text(part))))] };
}

/** What names each round of a loop: its member if that is a known string, or else its key or position. */
function roundName(loop: For, prefix: string, evaluation: Evaluation): (Rekeying & { name: string }) | undefined {
  const runs = runsOf(loop, evaluation);
  const isList = runs.some(({ collection }) => collection.kind === "sequence");
  const areNames = runs.every(({ items }) => items.every(({ source }) => source.kind === "string"));
  if (isList && areNames) return { name: loop.valueName.name, edits: [] };
  if (runs.some(({ collection }) => collection.type.kind === "set")) return undefined;
  return { ...keyVariable(loop, prefix + (isList ? "index" : "key")), effect: isList ? BY_POSITION : undefined };
}

/** Puts the name of the round in the place of an unknown that the round gives. */
function byRound(unknown: Expression, loop: For, evaluation: Evaluation, prefix = ""): Rekeying | undefined {
  const round = roundName(loop, prefix, evaluation);
  return round && { edits: [...round.edits, replace(unknown, round.name)], effect: round.effect };
}

/** In `merge([for ... : { for ... : "${unknown}-${known}" => ... }]...)`, each part stands for one of the loops. */
function byRoundOfPart(key: Template, loops: readonly For[], evaluation: Evaluation): Rekeying | undefined {
  const unknowns = key.parts.flatMap((part) =>
    loops.filter((loop) => isUnknownIn(loop, part, evaluation)).map((loop) => ({ part, loop })),
  );
  const found = only(unknowns);
  return found && byRound(found.part, found.loop, evaluation, `${found.loop.valueName.name}_`);
}

/** In a flattened list, an unknown attribute gives way to the key of the loop that filled it. */
function byInnerKey(key: Template, { loop, items }: Fact<"for">, evaluation: Evaluation): Rekeying | undefined {
  const part = only(key.parts.filter((each) => isUnknownIn(loop, each, evaluation)));
  const object = only(distinct(items.map(({ source }) => source.origin)));
  if (part?.kind !== "attribute" || object?.kind !== "object") return undefined;
  const filled = object.items.find((item) => literalString(item.key) === part.name);
  const filler = filled && only(loopsAround(object, evaluation).filter((each) => readsElement(filled.value, each)));
  const round = filler && roundName(filler, `${filler.valueName.name}_`, evaluation);
  if (!filled || !round) return undefined;

  const { name, edits, effect } = round;
  const held = literalString(object.items.find(({ value }) => dottedName(value) === name)?.key);
  if (!held && object.items.some((item) => literalString(item.key) === name)) return undefined;
  const separator = evaluation.text(object).includes("\n") ? "\n" : ", ";
  const added = held ? [] : [before(filled.key, `${name} = ${name}${separator}`)];
  return { edits: [...edits, ...added, replace(part, loop.valueName.name + step(held ?? name))], effect };
}

/** A loop over `values(map)` has the map's keys at hand. */
function byMapKey(key: Expression, loop: For, evaluation: Evaluation): Rekeying | undefined {
  const map = firstArgument("values", loop.collection);
  if (!map || loop.keyName) return undefined;
  const { name, edits } = keyVariable(loop, "key");
  return { edits: [...edits, replace(loop.collection, evaluation.text(map)), replace(key, name)] };
}

function byName(key: Expression, { loop, collection, items }: Fact<"for">): Rekeying | undefined {
  const sources = collection.kind === "sequence" ? items.map(({ source }) => source) : [];
  const name = namingAttribute(sources);
  // A resource has many attributes that differ by luck, where a written object has only those that its author chose.
  const areWritten = sources.length > 0 && sources.every(({ origin }) => origin?.kind === "object");
  const text = name ? loop.valueName.name + step(name) : areWritten && keyFor(loop.valueName.name, sources, OPAQUE);
  return text ? { edits: [replace(key, text)] } : undefined;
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
