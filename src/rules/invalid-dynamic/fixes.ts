import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { calledModule, moduleOf, type Evaluation, type ExpandedBlock, type ExpandedDynamic } from "../../eval";
import type { Attribute, Block } from "../../hcl/ast";
import { toggleOf } from "../../hcl/patterns";
import { argumentOf, callTo, generatedType, literalString, mentions, usesOf, type Dynamic } from "../../hcl/queries";
import { freeVariables } from "../../hcl/walk";
import { fieldUses } from "../../project/queries";
import type { BlockSchema } from "../../providers";
import { asList, commentsAround } from "../../repair/dynamic-blocks";
import {
  between,
  edited,
  elementName,
  freshName,
  innerText,
  lastCharacter,
  operand,
  replace,
  spaced,
  withoutArgument,
} from "../../repair/edits";
import type { Proposal } from "../../repair/proposal";
import type { Edit } from "../../report/fix";
import { isMappingType, isSequenceType } from "../../values/type";
import type { RuleContext } from "../support/context";

export function addContent({ block }: Dynamic, context: RuleContext): Proposal | undefined {
  const assigned = block.body.attributes.get("content");
  if (assigned) {
    const isPlain = assigned.value.kind === "object" && context.text(assigned.value).includes("\n");
    return isPlain
      ? {
          kind: "mechanical",
          title: prose`Make ${"content"} a block`,
          edits: [replace(between(assigned.nameRange, assigned.value), " ")],
        }
      : undefined;
  }
  const isOwn = (name: string): boolean => ["for_each", "iterator", "labels"].includes(name);
  const attributes = [...block.body.attributes.values()];
  const starts = [...attributes.filter(({ name }) => !isOwn(name)), ...block.body.blocks].map(
    ({ range }) => range.start,
  );
  const start = Math.min(...starts);
  if (starts.length === 0 || attributes.some(({ name, range }) => isOwn(name) && range.start > start)) return undefined;
  // A comment above the first argument is about that argument.
  const above =
    /(?:^[ \t]*(?:#|\/\/).*\r?\n)*[ \t]*$(?!\r?\n)/m.exec(context.text({ ...block.range, end: start }))?.[0] ?? "";
  const rest = { ...block.range, start: start - above.trimStart().length, end: lastCharacter(block).start };
  return {
    kind: "mechanical",
    title: prose`Put the arguments in a ${"content"} block`,
    edits: [replace(rest, `content {\n${context.text(rest).trim()}\n}\n`)],
  };
}

function expansionOf({ block }: Dynamic, context: RuleContext): ExpandedDynamic | undefined {
  return context.facts("dynamic").find(({ expanded }) => expanded.dynamic.block === block)?.expanded;
}

/** A `dynamic` whose content is a key and a value becomes a map. */
export function assignMap(dynamic: Dynamic, context: RuleContext): Proposal | undefined {
  const { content, forEach, iterator, type } = dynamic;
  const expanded = expansionOf(dynamic, context);
  const attributes = content?.body.attributes;
  const [key, value] = [attributes?.get("key") ?? attributes?.get("name"), attributes?.get("value")];
  const uses = content && expanded && fieldUses(iterator, content.body, moduleOf(expanded.scope));
  if (!forEach || !key || !value || !uses || attributes?.size !== 2) return undefined;
  const [keyName, valueName] = [freshName("key", key.value, value.value), freshName("value", key.value, value.value)];
  const renames = uses.map((use) => replace(use, use.name === "key" ? keyName : valueName));
  const entry = `${edited(key.value, renames, context)} => ${edited(value.value, renames, context)}`;
  const collection = context.text(forEach.value);
  const text =
    entry === `${keyName} => ${valueName}`
      ? collection
      : `{ for ${keyName}, ${valueName} in${spaced(collection)} : ${entry} }`;
  return {
    kind: "mechanical",
    title: prose`Assign the map`,
    edits: [replace(dynamic.block, `${commentsAround(dynamic, context)}${type} = ${text}`)],
  };
}

/** One side of a product: what to cross, and how the old iterator's fields are read from a pair. */
interface Side {
  readonly name: string;
  readonly members: string;
  readonly edits: readonly Edit[];
}

/** Two nested `dynamic` blocks of one type become one over their product. */
export function crossLoops(outer: Dynamic, inner: Dynamic, context: RuleContext): Proposal | undefined {
  if (!outer.content || !inner.content || !inner.forEach || outer.content.body.blocks.length > 1) return undefined;
  if (mentions(inner.forEach.value, outer.iterator)) return undefined;
  const [first, second] = [sideOf(outer, outer.type, context), sideOf(inner, outer.type, context)];
  if (!first || !second || first.name === second.name) return undefined;

  const innerBody =
    commentsAround(inner, context) + innerText(inner.content, [...first.edits, ...second.edits], context);
  const outside = first.edits.filter((edit) => !contains(inner.block.range, edit));
  const body = innerText(outer.content, [...outside, replace(inner.block, innerBody)], context);
  const pairs = `[for pair in setproduct(${first.members}, ${second.members}) : { ${first.name} = pair[0], ${second.name} = pair[1] }]`;
  const text = `${commentsAround(outer, context)}dynamic "${outer.type}" {\nfor_each = ${pairs}\n\ncontent {\n${body}\n}\n}`;
  return { kind: "mechanical", title: prose`Loop once, over every pair`, edits: [replace(outer.block, text)] };
}

function sideOf(dynamic: Dynamic, newIterator: string, context: RuleContext): Side | undefined {
  const { content, forEach, iterator, type } = dynamic;
  const expanded = expansionOf(dynamic, context);
  const uses = content && expanded && fieldUses(iterator, content.body, moduleOf(expanded.scope));
  if (!forEach || !uses) return undefined;
  const name = iterator === type ? elementName(forEach.value) : iterator;
  const member = `${newIterator}.value.${name}`;
  const collectionType = expanded.collection.type;

  if (isMappingType(collectionType)) {
    const lookUp = `${operand(forEach.value, context)}[${member}]`;
    return {
      name,
      members: `keys(${context.text(forEach.value)})`,
      edits: uses.map((use) => replace(use, use.name === "key" ? member : lookUp)),
    };
  }
  const readsPosition = collectionType.kind !== "set" && uses.some((use) => use.name === "key");
  if (!isSequenceType(collectionType) || readsPosition) return undefined;
  return { name, members: context.text(forEach.value), edits: uses.map((use) => replace(use, member)) };
}

/** The label also names the iterator, unless the block declares one. */
export function relabel({ block, content, type, iterator }: Dynamic, meant: string): Proposal {
  const uses = content && iterator === type && !argumentOf(block, "iterator") ? usesOf(type, content.body) : [];
  return {
    kind: "guess",
    title: prose`Use ${meant}`,
    edits: [replace(block.labelsRange, `dynamic "${meant}"`), ...uses.map((use) => replace(use, meant))],
  };
}

export function makeDynamic(
  block: Block,
  loopArgument: Attribute,
  { declaration }: ExpandedBlock,
  context: RuleContext,
): Proposal | undefined {
  const uses = usesOf("each", block.body).filter(({ range }) => !contains(loopArgument.range, range));
  // In a resource with a loop of its own, `each` could mean either element.
  if (uses.length > 0 && declaration.loop?.name === "for_each") return undefined;
  const body = innerText(
    block,
    [withoutArgument(loopArgument, context), ...uses.map((use) => replace(use, block.type))],
    context,
  );
  const text = `dynamic "${block.type}" {\n${context.text(loopArgument)}\n\ncontent {\n${body}\n}\n}`;
  return { kind: "mechanical", title: prose`Make it a ${"dynamic"} block`, edits: [replace(block, text)] };
}

/** `rule = [for x in list : { ... }]` becomes `dynamic "rule"`. */
export function asDynamic(
  { name, value: loop, range }: Attribute,
  schema: BlockSchema,
  context: RuleContext,
): Proposal | undefined {
  if (loop.kind !== "for" || loop.key || loop.condition || loop.value.kind !== "object") return undefined;
  const { items } = loop.value;
  const names = items.map(({ key }) => literalString(key) ?? "");
  // The lines are written anew, which would lose a comment.
  if (!names.every((each) => schema.attributes.has(each)) || /#|\/\/|\/\*/.test(context.text(loop))) return undefined;
  const fields = new Map([
    [loop.keyName?.name, `${name}.key`],
    [loop.valueName.name, `${name}.value`],
  ]);
  const renames = freeVariables(loop.value).map((use) => replace(use, fields.get(use.name) ?? use.name));
  const lines = items.map(({ value }, i) => `${names[i] ?? ""} = ${edited(value, renames, context)}`);
  const text = `dynamic "${name}" {\nfor_each = ${context.text(loop.collection)}\n\ncontent {\n${lines.join("\n")}\n}\n}`;
  return { kind: "mechanical", title: prose`Make it a ${"dynamic"} block`, edits: [replace(range, text)] };
}

/** A `dynamic` in a module call becomes a list, for an input that is declared as a list or a set. */
export function assignInput(dynamic: Dynamic, call: ExpandedBlock, evaluation: Evaluation): Proposal | undefined {
  const variable = calledModule(call)?.variables.get(dynamic.type);
  const type = variable && argumentOf(variable, "type");
  const isSoleSource =
    call.declaration.block.body.blocks.filter((block) => generatedType(block) === dynamic.type).length === 1;
  if (!isSoleSource || !(callTo("list", type) ?? callTo("set", type))) return undefined;
  const edit = asList(dynamic, { unset: [], key: "key" }, call.module.module, evaluation);
  return edit && { kind: "mechanical", title: prose`Pass the list`, edits: [edit] };
}

/** `count = condition ? 1 : 0` in a `dynamic` block, which takes only `for_each`. */
export function countAsDynamicLoop({ nameRange, value }: Attribute): Proposal | undefined {
  const toggle = toggleOf(value);
  const branches = toggle?.map(({ branch, count }) => replace(branch, count === "1" ? "[1]" : "[]"));
  return (
    branches && {
      kind: "mechanical",
      title: prose`Make one block or none`,
      edits: [replace(nameRange, "for_each"), ...branches],
    }
  );
}
