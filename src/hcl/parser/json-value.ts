import type { StringNode, ValueNode } from "@humanwhocodes/momoa";
import type { Expression } from "../ast";
import { wholeExpression } from "./expression";
import { propertyOf, rangeOf, type JsonFile } from "./json-document";
import { Scanner } from "./scanner";
import { bareTemplate } from "./template";

/** What the strings in a JSON value stand for. */
export type Strings = "template" | "expression" | "literal";

export function jsonValue(file: JsonFile, node: ValueNode, strings: Strings): Expression {
  const range = rangeOf(file, node);
  switch (node.type) {
    case "String":
      return jsonString(file, node, strings);
    case "Boolean":
      return { kind: "literal", value: node.value, range };
    case "Number": {
      // The text keeps the digits that a JavaScript number would lose.
      const text = file.text.slice(range.start, range.end);
      if (!text.startsWith("-")) return { kind: "number", text, range };
      const operand: Expression = { kind: "number", text: text.slice(1), range: { ...range, start: range.start + 1 } };
      return { kind: "unary", operator: "-", operand, range };
    }
    case "Array":
      return { kind: "tuple", items: node.elements.map(({ value }) => jsonValue(file, value, strings)), range };
    case "Object": {
      const items = node.members.map(propertyOf).map(({ name, key, value }) => ({
        key: jsonString(file, key, strings),
        // The object may be a provider's nested block, where this key holds a comment.
        value: jsonValue(file, value, name === "//" ? "literal" : strings),
      }));
      return { kind: "object", items, range };
    }
    default:
      return { kind: "literal", value: null, range };
  }
}

function jsonString(file: JsonFile, node: StringNode, strings: Strings): Expression {
  const range = rangeOf(file, node);
  if (strings === "literal" || (strings === "template" && !/[$%]\{/.test(node.value))) {
    return { kind: "literal", value: node.value.normalize(), range };
  }
  // Decoding only shortens a string, so ranges fall early after an escape but stay between the quotes.
  const scanner = new Scanner(file.path, node.value, range.start + 1);
  return strings === "expression" ? wholeExpression(scanner) : { ...bareTemplate(scanner), range };
}
