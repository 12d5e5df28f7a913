import type { ExpandedBlock, ExpandedDynamic } from "../../eval/expr/records";
import type { Attribute, Block } from "../../hcl/ast";
import { freeVariables } from "../../hcl/walk";
import type { Edit } from "../../report/fix";
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import type { BlockSchema } from "../../providers";
import { isMappingType, isSequenceType } from "../../values/type";
import { argumentOf, literalString, type Dynamic } from "../../project/module";
import type { Proposal } from "../support/rule";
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
} from "../../repair/support/edits";
import type { Evidence } from "../../eval/result";
import { fieldUses, mentions, moduleOf, usesOf } from "../../project/queries";
import { commentsAround } from "../../repair/edits/block-assignment";

export function addContent({ block }: Dynamic, evidence: Evidence): Proposal | undefined {
  const assigned = block.body.attributes.get("content");
  if (assigned) {
    const isPlain = assigned.value.kind === "object" && evidence.text(assigned.value).includes("\n");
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
    /(?:^[ \t]*(?:#|\/\/).*\r?\n)*[ \t]*$(?!\r?\n)/m.exec(evidence.text({ ...block.range, end: start }))?.[0] ?? "";
  const rest = { ...block.range, start: start - above.trimStart().length, end: lastCharacter(block).start };
  return {
    kind: "mechanical",
    title: prose`Put the arguments in a ${"content"} block`,
    edits: [replace(rest, `content {\n${evidence.text(rest).trim()}\n}\n`)],
  };
}

function expansionOf({ block }: Dynamic, evidence: Evidence): ExpandedDynamic | undefined {
  return evidence.facts("dynamic").find(({ expanded }) => expanded.dynamic.block === block)?.expanded;
}

/** A `dynamic` whose content is a key and a value becomes a map. */
export function assignMap(dynamic: Dynamic, evidence: Evidence): Proposal | undefined {
  const { content, forEach, iterator, type } = dynamic;
  const expanded = expansionOf(dynamic, evidence);
  const attributes = content?.body.attributes;
  const [key, value] = [attributes?.get("key") ?? attributes?.get("name"), attributes?.get("value")];
  const uses = content && expanded && fieldUses(iterator, content.body, moduleOf(expanded.scope));
  if (!forEach || !key || !value || !uses || attributes?.size !== 2) return undefined;
  const [keyName, valueName] = [freshName("key", key.value, value.value), freshName("value", key.value, value.value)];
  const renames = uses.map((use) => replace(use, use.name === "key" ? keyName : valueName));
  const entry = `${edited(key.value, renames, evidence)} => ${edited(value.value, renames, evidence)}`;
  const collection = evidence.text(forEach.value);
  const text =
    entry === `${keyName} => ${valueName}`
      ? collection
      : `{ for ${keyName}, ${valueName} in${spaced(collection)} : ${entry} }`;
  return {
    kind: "mechanical",
    title: prose`Assign the map`,
    edits: [replace(dynamic.block, `${commentsAround(dynamic, evidence)}${type} = ${text}`)],
  };
}

/** One side of a product: what to cross, and how the old iterator's fields are read from a pair. */
interface Side {
  readonly name: string;
  readonly members: string;
  readonly edits: readonly Edit[];
}

/** Two nested `dynamic` blocks of one type become one over their product. */
export function crossLoops(outer: Dynamic, inner: Dynamic, evidence: Evidence): Proposal | undefined {
  if (!outer.content || !inner.content || !inner.forEach || outer.content.body.blocks.length > 1) return undefined;
  if (mentions(inner.forEach.value, outer.iterator)) return undefined;
  const [first, second] = [sideOf(outer, outer.type, evidence), sideOf(inner, outer.type, evidence)];
  if (!first || !second || first.name === second.name) return undefined;

  const innerBody =
    commentsAround(inner, evidence) + innerText(inner.content, [...first.edits, ...second.edits], evidence);
  const outside = first.edits.filter((edit) => !contains(inner.block.range, edit));
  const body = innerText(outer.content, [...outside, replace(inner.block, innerBody)], evidence);
  const pairs = `[for pair in setproduct(${first.members}, ${second.members}) : { ${first.name} = pair[0], ${second.name} = pair[1] }]`;
  const text = `${commentsAround(outer, evidence)}dynamic "${outer.type}" {\nfor_each = ${pairs}\n\ncontent {\n${body}\n}\n}`;
  return { kind: "mechanical", title: prose`Loop once, over every pair`, edits: [replace(outer.block, text)] };
}

function sideOf(dynamic: Dynamic, newIterator: string, evidence: Evidence): Side | undefined {
  const { content, forEach, iterator, type } = dynamic;
  const expanded = expansionOf(dynamic, evidence);
  const uses = content && expanded && fieldUses(iterator, content.body, moduleOf(expanded.scope));
  if (!forEach || !uses) return undefined;
  const name = iterator === type ? elementName(forEach.value) : iterator;
  const member = `${newIterator}.value.${name}`;
  const collectionType = expanded.collection.type;

  if (isMappingType(collectionType)) {
    const lookUp = `${operand(forEach.value, evidence)}[${member}]`;
    return {
      name,
      members: `keys(${evidence.text(forEach.value)})`,
      edits: uses.map((use) => replace(use, use.name === "key" ? member : lookUp)),
    };
  }
  const readsPosition = collectionType.kind !== "set" && uses.some((use) => use.name === "key");
  if (!isSequenceType(collectionType) || readsPosition) return undefined;
  return { name, members: evidence.text(forEach.value), edits: uses.map((use) => replace(use, member)) };
}

/** The label also names the iterator, unless the block declares one. */
export function relabel({ block, content, type, iterator }: Dynamic, meant: string): Proposal {
  const uses = content && iterator === type && !argumentOf(block, "iterator") ? usesOf(type, content.body) : [];
  return {
    kind: "guess",
    title: prose`Use ${meant}`,
    edits: [replace(block.header, `dynamic "${meant}"`), ...uses.map((use) => replace(use, meant))],
  };
}

export function makeDynamic(
  block: Block,
  header: Attribute,
  { declaration }: ExpandedBlock,
  evidence: Evidence,
): Proposal | undefined {
  const uses = usesOf("each", block.body).filter(({ range }) => !contains(header.range, range));
  // In a resource with a loop of its own, `each` could mean either element.
  if (uses.length > 0 && declaration.loop?.name === "for_each") return undefined;
  const body = innerText(
    block,
    [withoutArgument(header, evidence), ...uses.map((use) => replace(use, block.type))],
    evidence,
  );
  const text = `dynamic "${block.type}" {\n${evidence.text(header)}\n\ncontent {\n${body}\n}\n}`;
  return { kind: "mechanical", title: prose`Make it a ${"dynamic"} block`, edits: [replace(block, text)] };
}

/** `rule = [for x in list : { ... }]` becomes `dynamic "rule"`. */
export function asDynamic(
  { name, value: loop, range }: Attribute,
  schema: BlockSchema,
  evidence: Evidence,
): Proposal | undefined {
  if (loop.kind !== "for" || loop.key || loop.condition || loop.value.kind !== "object") return undefined;
  const { items } = loop.value;
  const names = items.map(({ key }) => literalString(key) ?? "");
  // The lines are written anew, which would lose a comment.
  if (!names.every((each) => schema.attributes.has(each)) || /#|\/\/|\/\*/.test(evidence.text(loop))) return undefined;
  const fields = new Map([
    [loop.keyName?.name, `${name}.key`],
    [loop.valueName.name, `${name}.value`],
  ]);
  const renames = freeVariables(loop.value).map((use) => replace(use, fields.get(use.name) ?? use.name));
  const lines = items.map(({ value }, i) => `${names[i] ?? ""} = ${edited(value, renames, evidence)}`);
  const text = `dynamic "${name}" {\nfor_each = ${evidence.text(loop.collection)}\n\ncontent {\n${lines.join("\n")}\n}\n}`;
  return { kind: "mechanical", title: prose`Make it a ${"dynamic"} block`, edits: [replace(range, text)] };
}
