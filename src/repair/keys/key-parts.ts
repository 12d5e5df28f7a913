import { allDistinct } from "../../base/collections";
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { moduleOf, ownBlock, type Evaluation } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { firstArgument, sameExpression } from "../../hcl/patterns";
import { dottedName, literalString } from "../../hcl/queries";
import { unwrap } from "../../hcl/walk";
import { soleConsumers } from "../../project/loop-queries";
import { ancestorsOf } from "../../project/queries";
import type { Edit } from "../../report/fix";
import { after, edited, inBraces, replace, step } from "../edits";
import type { Proposal } from "../proposal";
import { ElementUses } from "./element-uses";
import { picksIn, type KeySplit } from "./key-splits";

/** Puts the parts in each entry's value, and reads them from there. The keys stay as they are. */
export function carryKeyParts(split: KeySplit, evaluation: Evaluation): Proposal | undefined {
  const isCarried = unwrap(split.loop.key ?? split.loop.value) !== split.joiner;
  const edits = isCarried ? readingCarried(split) : carrying(split, evaluation);
  const title = isCarried ? prose`Read the parts from the value` : prose`Carry the parts in the value`;
  const effect = prose`Arguments get the whole part, where they got only what came before its first ${split.separator}.`;
  return edits && { kind: "mechanical", title, effect, edits };
}

function carrying({ loop, scope, parts, separator }: KeySplit, evaluation: Evaluation): Edit[] | undefined {
  const module = moduleOf(scope);
  const whole = ancestorsOf(loop, module).at(-1) ?? loop;
  const consumers = soleConsumers(unwrap(whole), module);
  const uses = consumers && ElementUses.of(consumers, module);
  if (!consumers || !uses || loop.groups) return undefined;

  const picks = consumers.flatMap((consumer) => picksIn(consumer, separator, module));
  const fields = parts.flatMap((part, position) =>
    part ? [{ position, name: partName(part, position), text: evaluation.text(part) }] : [],
  );
  const names = new Map(fields.map(({ position, name }) => [position, name]));
  if (!allDistinct([...names.values()]) || !picks.every(({ position }) => names.has(position))) return undefined;
  const reads = picks.map(({ pick, position }) => replace(pick, `each.value${step(names.get(position) ?? "")}`));
  if (loop.key) {
    const needed = fields.filter((field) => picks.some(({ position }) => position === field.position));
    const carrier = { value: loop.value, fields: needed.map(({ text }) => text) };
    return [
      ...uses.carry(
        [carrier],
        needed.map(({ name }) => name),
        evaluation,
      ),
      ...reads,
    ];
  }

  // `toset(flatten([for ... : [for ... : "a-b"]]))` becomes `merge([for ... : { for ... : "a-b" => {...} }]...)`.
  const listed = firstArgument("toset", whole);
  const outer = firstArgument("flatten", listed);
  const isNested = outer?.kind === "for" && outer.value === loop;
  if (listed !== loop && !isNested) return undefined;
  const value = after(loop.value, ` => { ${fields.map(({ name, text }) => `${name} = ${text}`).join(", ")} }`);
  const map = edited(outer ?? loop, [value, ...inBraces(loop, loop, evaluation)], evaluation);
  const asKeys = uses.values.filter((use) => !picks.some(({ pick }) => contains(pick.range, use.range)));
  return [
    replace(whole, isNested ? `merge(${map}...)` : map),
    ...reads,
    ...asKeys.map((use) => replace(use, "each.key")),
  ];
}

/** The key is an attribute of an object that has the parts beside it, and that object is the block's element. */
function readingCarried({ loop, scope, parts, separator }: KeySplit): Edit[] | undefined {
  const [block, object] = [ownBlock(scope), unwrap(loop.value)];
  if (!block || object.kind !== "object" || !block.instances.every(({ element }) => element?.value.origin === object))
    return undefined;
  const edits = picksIn(block.declaration, separator, moduleOf(scope)).map(({ pick, position }) => {
    const part = parts[position];
    const name = literalString(part && object.items.find(({ value }) => sameExpression(value, part))?.key);
    return name === undefined ? undefined : replace(pick, `each.value${step(name)}`);
  });
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
}

function partName(part: Expression, position: number): string {
  const [inner = part] = part.kind === "call" ? part.args : [];
  const name = dottedName(inner)?.split(".").at(-1) ?? `part${position + 1}`;
  return part.kind === "call" ? `${name}_${part.name}` : name;
}
