import { allDistinct } from "../../base/collections";
import { prose, type Prose } from "../../base/prose";
import { contains } from "../../base/range";
import { moduleOf, ownBlock, type Evaluation } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { firstArgument } from "../../hcl/patterns";
import { dottedName, literalString } from "../../hcl/queries";
import { unwrap } from "../../hcl/walk";
import { soleConsumers } from "../../project/loop-queries";
import { ancestorsOf } from "../../project/queries";
import type { Edit } from "../../report/fix";
import { after, edited, forAsMap, replace, step } from "../edits";
import type { Proposal } from "../proposal";
import { ElementUses } from "./element-uses";
import { picksIn, type KeySplit } from "./key-splits";

/** Puts the parts in each entry's value, and reads them from there. The keys stay as they are. */
export function carryKeyParts(split: KeySplit, evaluation: Evaluation): Proposal | undefined {
  const { loop, scope, parts, separator, joiner } = split;
  const module = moduleOf(scope);
  if (unwrap(loop.key ?? loop.value) !== joiner) return readCarriedParts(split, evaluation);
  const whole = ancestorsOf(loop, module).at(-1) ?? loop;
  const consumers = soleConsumers(unwrap(whole), module);
  const uses = consumers && ElementUses.of(consumers, module);
  if (!consumers || !uses || loop.groups) return undefined;

  const picks = consumers.flatMap((consumer) => picksIn(consumer, separator, module));
  const names = parts.map((part, position) => (part ? partName(part, position) : `part${position + 1}`));
  if (!allDistinct(names) || !picks.every(({ position }) => position !== undefined && parts[position] !== undefined))
    return undefined;
  const reads = picks.map(({ pick, position = 0 }) => replace(pick, `each.value${step(names[position] ?? "")}`));
  const title = prose`Carry the parts in the value`;
  const effect = effectOf(separator);

  if (!loop.key) {
    const edits = setAsMap(split, whole, names, evaluation);
    const remaining = uses.values.filter((use) => !picks.some(({ pick }) => contains(pick.range, use.range)));
    return (
      edits && {
        kind: "mechanical",
        title,
        effect,
        edits: [...edits, ...reads, ...remaining.map((use) => replace(use, "each.key"))],
      }
    );
  }
  const needed = parts.flatMap((part, i) =>
    part && picks.some(({ position }) => position === i) ? [{ text: evaluation.text(part), name: names[i] ?? "" }] : [],
  );
  const carried = uses.carry(
    [{ value: loop.value, fields: needed.map(({ text }) => text) }],
    needed.map(({ name }) => name),
    evaluation,
  );
  return { kind: "mechanical", title, effect, edits: [...carried, ...reads] };
}

function effectOf(separator: string): Prose {
  return prose`Arguments get the whole part, where they got only what came before its first ${separator}.`;
}

/** The key is an attribute of an object that has the parts beside it, and that object is the block's element. */
function readCarriedParts({ loop, scope, parts, separator }: KeySplit, evaluation: Evaluation): Proposal | undefined {
  const [block, object] = [ownBlock(scope), unwrap(loop.value)];
  if (!block || object.kind !== "object" || !block.instances.every(({ element }) => element?.value.origin === object))
    return undefined;
  const edits = picksIn(block.declaration, separator, moduleOf(scope)).map(({ pick, position = -1 }) => {
    const part = parts[position];
    const name = literalString(
      part && object.items.find(({ value }) => evaluation.text(value) === evaluation.text(part))?.key,
    );
    return name === undefined ? undefined : replace(pick, `each.value${step(name)}`);
  });
  return edits.every((edit) => edit !== undefined)
    ? { kind: "mechanical", title: prose`Read the parts from the value`, edits, effect: effectOf(separator) }
    : undefined;
}

function partName(part: Expression, position: number): string {
  const [inner = part] = part.kind === "call" ? part.args : [];
  const name = dottedName(inner)?.split(".").at(-1) ?? `part${position + 1}`;
  return part.kind === "call" ? `${name}_${part.name}` : name;
}

/** `toset(flatten([for ... : [for ... : "a-b"]]))` becomes `merge([for ... : { for ... : "a-b" => {...} }]...)`. */
function setAsMap(
  { loop, parts }: KeySplit,
  whole: Expression,
  names: readonly string[],
  evaluation: Evaluation,
): Edit[] | undefined {
  const listed = firstArgument("toset", whole);
  const outer = firstArgument("flatten", listed);
  const fields = parts.flatMap((part, i) => (part ? [`${names[i] ?? ""} = ${evaluation.text(part)}`] : [])).join(", ");
  const asMap = forAsMap(loop, [after(loop.value, ` => { ${fields} }`)], evaluation);
  if (listed === loop) return [replace(whole, asMap)];
  if (outer?.kind !== "for" || outer.value !== loop) return undefined;
  return [replace(whole, `merge(${edited(outer, [replace(loop, asMap)], evaluation)}...)`)];
}
