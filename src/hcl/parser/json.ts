import type { ValueNode } from "@humanwhocodes/momoa";
import type { Attribute, Block, Body, ParseFailure } from "../ast";
import { catchingSyntaxErrors, fail } from "./failure";
import { withinHeight } from "./height";
import { jsonRoot, propertyOf, rangeOf, type JsonFile, type Property } from "./json-document";
import { CONFIG_FILE, PROVIDER_BLOCK, TERRAGRUNT_FILE, VARIABLES_FILE, type Shape } from "./json-shape";
import { jsonValue, type Strings } from "./json-value";

export const parseJsonConfig = parserOf(CONFIG_FILE);
export const parseJsonVariables = parserOf(VARIABLES_FILE);
export const parseJsonTerragrunt = parserOf(TERRAGRUNT_FILE);

function parserOf(shape: Shape): (path: string, text: string) => Body | ParseFailure {
  return (path, text) =>
    catchingSyntaxErrors(path, text, () => bodyOf({ path, text }, jsonRoot({ path, text }), shape));
}

function bodyOf(file: JsonFile, node: ValueNode, shape: Shape): Body {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[][] = [];
  for (const property of propertiesOf(file, node)) {
    const { name, key, value } = property;
    const nested = blockShape(shape, property);
    const nameRange = rangeOf(file, key);
    if (nested) {
      blocks.push(blocksOf(file, name, [], property, nested));
    } else {
      if (attributes.has(name)) fail("This argument is already set.", nameRange);
      const expression = withinHeight(jsonValue(file, value, stringsOf(shape, name)));
      attributes.set(name, { name, nameRange, value: expression, range: rangeOf(file, key, value) });
    }
  }
  return { kind: "body", attributes, blocks: blocks.flat(), json: true };
}

/** Each label is a level of objects. Blocks share the outer levels, so `labelsRange` is the last label alone. */
function blocksOf(
  file: JsonFile,
  type: string,
  labels: readonly string[],
  { key, value }: Property,
  shape: Shape,
): Block[] {
  const isUnlabelled = membersOf(value).some(
    ({ name, value }) => name === shape.orUnlabelledWith && value.type === "String",
  );
  if (labels.length < (shape.labels ?? 0) && !isUnlabelled) {
    return propertiesOf(file, value).flatMap((label) => blocksOf(file, type, [...labels, label.name], label, shape));
  }
  if (value.type === "Null") return [];
  return elementsOf(value).map((node) => ({
    type,
    labels,
    body: bodyOf(file, node, shape),
    labelsRange: rangeOf(file, key),
    braces: rangeOf(file, node),
    range: rangeOf(file, key, node),
  }));
}

/** An array of objects stands for one object with all their properties. */
function propertiesOf(file: JsonFile, node: ValueNode): Property[] {
  if (node.type === "Null") return [];
  return elementsOf(node)
    .flatMap((part) => (part.type === "Object" ? part.members : fail("Expected a JSON object.", rangeOf(file, part))))
    .map(propertyOf)
    .filter(({ name }) => name !== "//");
}

function elementsOf(node: ValueNode): ValueNode[] {
  return node.type === "Array" ? node.elements.map(({ value }) => value) : [node];
}

function blockShape({ blocks = {} }: Shape, { name, value }: Property): Shape | undefined {
  if (Object.hasOwn(blocks, name)) return blocks[name];
  // Read as an argument, a block that holds a `dynamic` would refer to an iterator that nothing declares.
  return blocks.dynamic && holdsDynamic(value) ? PROVIDER_BLOCK : undefined;
}

function holdsDynamic(node: ValueNode): boolean {
  if (!elementsOf(node).every(({ type }) => type === "Object")) return false;
  return membersOf(node).some(({ name, value }) =>
    name === "dynamic" ? membersOf(value).some((block) => isLoop(block.value)) : holdsDynamic(value),
  );
}

function isLoop(node: ValueNode): boolean {
  const names = membersOf(node).map(({ name }) => name);
  return names.includes("for_each") && names.includes("content");
}

function membersOf(node: ValueNode): Property[] {
  return elementsOf(node).flatMap((part) => (part.type === "Object" ? part.members.map(propertyOf) : []));
}

function stringsOf(shape: Shape, name: string): Strings {
  if (shape.expressions?.includes(name)) return "expression";
  return shape.literals?.includes(name) ? "literal" : (shape.strings ?? "template");
}
