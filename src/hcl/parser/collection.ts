import type { Expression, For, ObjectItem, ObjectLiteral, Tuple } from "../ast";
import { CLOSE_BRACE, CLOSE_BRACKET, COLON, COMMA, EQUALS, NEWLINE } from "../characters";
import { expression } from "./expression";
import type { Scanner } from "./scanner";

export type ForHeader = Pick<For, "keyName" | "valueName" | "collection">;

/** A tuple, an object or a `for` expression, at its opening bracket or brace. */
export function bracketed(scanner: Scanner, closer: typeof CLOSE_BRACKET | typeof CLOSE_BRACE): Expression {
  const start = scanner.at;
  scanner.advance(1);
  const outer = scanner.setNewlines(false);
  const literal = closer === CLOSE_BRACE ? object : tuple;
  const result = scanner.takeKeyword("for") ? forExpression(scanner, start, closer) : literal(scanner, start);
  scanner.setNewlines(outer);
  return result;
}

/** `k, v in collection`, in an expression or a template. */
export function forHeader(scanner: Scanner): ForHeader {
  const first = scanner.name("a name for the element");
  const second = scanner.take(COMMA) ? scanner.name("a name for the value") : undefined;
  if (!scanner.takeKeyword("in")) scanner.unexpected('the keyword "in"');
  return { keyName: second && first, valueName: second ?? first, collection: expression(scanner) };
}

function forExpression(scanner: Scanner, start: number, closer: number): For {
  const { keyName, valueName, collection } = forHeader(scanner);
  scanner.expect(COLON, "a colon after the collection");
  const key = closer === CLOSE_BRACE ? expression(scanner) : undefined;
  if (key && !scanner.takeSymbol("=>")) scanner.unexpected('"=>" between the key and the value');
  const value = expression(scanner);
  const groups = key !== undefined && scanner.takeSymbol("...");
  const condition = scanner.takeKeyword("if") ? expression(scanner) : undefined;
  scanner.expect(closer, key ? "a closing brace" : "a closing bracket");
  return {
    kind: "for",
    keyName,
    valueName,
    collection,
    key,
    value,
    groups,
    condition,
    range: scanner.rangeFrom(start),
  };
}

function tuple(scanner: Scanner, start: number): Tuple {
  const items: Expression[] = [];
  while (scanner.peek() !== CLOSE_BRACKET) {
    items.push(expression(scanner));
    if (!scanner.take(COMMA)) break;
  }
  scanner.expect(CLOSE_BRACKET, "a comma or a closing bracket");
  return { kind: "tuple", items, range: scanner.rangeFrom(start) };
}

function object(scanner: Scanner, start: number): ObjectLiteral {
  scanner.setNewlines(true);
  const items: ObjectItem[] = [];
  while (scanner.peek() !== CLOSE_BRACE) {
    if (scanner.take(NEWLINE)) continue;
    const key = objectKey(scanner);
    if (!scanner.take(EQUALS)) scanner.expect(COLON, "an equals sign after the key");
    items.push({ key, value: expression(scanner) });
    if (!scanner.take(NEWLINE) && !scanner.take(COMMA)) break;
  }
  scanner.expect(CLOSE_BRACE, "a comma, a new line or a closing brace");
  return { kind: "object", items, range: scanner.rangeFrom(start) };
}

/** A bare word is a string here, even `true` or `null`. */
function objectKey(scanner: Scanner): Expression {
  const key = expression(scanner);
  if (key.kind === "variable") return { kind: "literal", value: key.name.normalize(), range: key.range };
  return key.kind === "literal" ? { kind: "literal", value: String(key.value), range: key.range } : key;
}
