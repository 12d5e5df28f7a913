import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { calledModule, moduleOf, type Evaluation, type ExpandedBlock } from "../../eval";
import type { Attribute, Block, GetAttribute } from "../../hcl/ast";
import { toggleOf } from "../../hcl/patterns";
import { argumentOf, callTo, generatedType, literalString, mentions, usesOf, type Dynamic } from "../../hcl/queries";
import { fieldUses } from "../../project/queries";
import type { BlockSchema } from "../../providers";
import { asList, commentsAround } from "../../repair/dynamic-blocks";
import {
  between,
  edited,
  elementName,
  fieldsAs,
  freshName,
  innerText,
  lastCharacter,
  operand,
  replace,
  variablesAs,
  withoutArgument,
} from "../../repair/edits";
import { printer } from "../../repair/printer";
import type { Proposal } from "../../repair/proposal";
import type { Edit } from "../../report/fix";
import { isMappingType, isSequenceType, type Type } from "../../values/type";
import type { RuleContext } from "../support/context";

const dynamicBlock = (type: string, loopArgument: string, body: string): string =>
  `dynamic "${type}" {\n${loopArgument}\n\ncontent {\n${body}\n}\n}`;

export function addContent({ block }: Dynamic, context: RuleContext): Proposal | undefined {
  const assigned = block.body.attributes.get("content");
  if (assigned) {
    const isPlain = assigned.value.kind === "object" && context.text(assigned.value).includes("\n");
    const edits = [replace(between(assigned.nameRange, assigned.value), " ")];
    return isPlain ? { kind: "mechanical", title: prose`Make ${"content"} a block`, edits } : undefined;
  }
  const isOwn = (name: string): boolean => ["for_each", "iterator", "labels"].includes(name);
  const attributes = [...block.body.attributes.values()];
  const inner = [...attributes.filter(({ name }) => !isOwn(name)), ...block.body.blocks];
  const start = Math.min(...inner.map(({ range }) => range.start));
  if (inner.length === 0 || attributes.some(({ name, range }) => isOwn(name) && range.start > start)) return undefined;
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

/** The collection that a `dynamic` block was given, and where its content reads the iterator. */
function loopOf({ block, content, iterator }: Dynamic, context: RuleContext): { type?: Type; uses?: GetAttribute[] } {
  const { expanded } = context.facts("dynamic").find((fact) => fact.expanded.dynamic.block === block) ?? {};
  const uses = content && expanded && fieldUses(iterator, content.body, moduleOf(expanded.scope));
  return { type: expanded?.collection.type, uses };
}

/** A `dynamic` whose content is a key and a value becomes a map. */
export function assignMap(dynamic: Dynamic, context: RuleContext): Proposal | undefined {
  const { block, content, forEach, type } = dynamic;
  const attributes = content?.body.attributes;
  const [key, value] = [attributes?.get("key") ?? attributes?.get("name"), attributes?.get("value")];
  const { uses } = loopOf(dynamic, context);
  if (!forEach || !key || !value || !uses || attributes?.size !== 2) return undefined;
  const [keyName, valueName] = [freshName("key", key.value, value.value), freshName("value", key.value, value.value)];
  const entry = [key, value]
    .map((each) => edited(each.value, fieldsAs(uses, keyName, valueName), context))
    .join(" => ");
  const [put, assignment] = [printer(context), `${commentsAround(dynamic, context)}${type} = `];
  const edits =
    entry === `${keyName} => ${valueName}`
      ? put(block)`${assignment}${forEach.value}`
      : put(block)`${assignment}{ for ${keyName}, ${valueName} in ${forEach.value} : ${entry} }`;
  return { kind: "mechanical", title: prose`Assign the map`, edits };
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
  const text = commentsAround(outer, context) + dynamicBlock(outer.type, `for_each = ${pairs}`, body);
  return { kind: "mechanical", title: prose`Loop once, over every pair`, edits: [replace(outer.block, text)] };
}

function sideOf(dynamic: Dynamic, newIterator: string, context: RuleContext): Side | undefined {
  const [collection, { type, uses }] = [dynamic.forEach?.value, loopOf(dynamic, context)];
  if (!collection || !type || !uses) return undefined;
  const name = dynamic.iterator === dynamic.type ? elementName(collection) : dynamic.iterator;
  const [member, members] = [`${newIterator}.value.${name}`, context.text(collection)];
  if (isMappingType(type)) {
    const edits = fieldsAs(uses, member, `${operand(collection, context)}[${member}]`);
    return { name, members: `keys(${members})`, edits };
  }
  const readsPosition = type.kind !== "set" && uses.some((use) => use.name === "key");
  return isSequenceType(type) && !readsPosition ? { name, members, edits: fieldsAs(uses, member, member) } : undefined;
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
  const renames = uses.map((use) => replace(use, block.type));
  const body = innerText(block, [withoutArgument(loopArgument, context), ...renames], context);
  const text = dynamicBlock(block.type, context.text(loopArgument), body);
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
  const fields: [string, string] = [`${name}.key`, `${name}.value`];
  const lines = items.map(({ value }, i) => `${names[i] ?? ""} = ${variablesAs(value, loop, fields, context)}`);
  const text = dynamicBlock(name, `for_each = ${context.text(loop.collection)}`, lines.join("\n"));
  return { kind: "mechanical", title: prose`Make it a ${"dynamic"} block`, edits: [replace(range, text)] };
}

/** A `dynamic` in a module call becomes a list, for an input that is declared as a list or a set. */
export function assignInput(dynamic: Dynamic, call: ExpandedBlock, evaluation: Evaluation): Proposal | undefined {
  const variable = calledModule(call)?.variables.get(dynamic.type);
  const type = variable && argumentOf(variable, "type");
  const isSoleSource =
    call.declaration.block.body.blocks.filter((block) => generatedType(block) === dynamic.type).length === 1;
  if (!isSoleSource || !(callTo("list", type) ?? callTo("set", type))) return undefined;
  const edits = asList(dynamic, { unset: [], key: "key" }, call.module.module, evaluation);
  return edits && { kind: "mechanical", title: prose`Pass the list`, edits };
}

/** `count = condition ? 1 : 0` in a `dynamic` block, which takes only `for_each`. */
export function countAsDynamicLoop({ nameRange, value }: Attribute): Proposal | undefined {
  const branches = toggleOf(value)?.map(({ branch, count }) => replace(branch, count === "1" ? "[1]" : "[]"));
  const edits = branches && [replace(nameRange, "for_each"), ...branches];
  return edits && { kind: "mechanical", title: prose`Make one block or none`, edits };
}
