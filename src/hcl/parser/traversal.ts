import type { Expression } from "../ast";
import { CLOSE_BRACKET, DOT, isDigit, OPEN_BRACKET, STAR } from "../characters";
import { expression } from "./expression";
import { fail } from "./failure";
import type { Scanner } from "./scanner";
import { numberLiteral } from "./term";

/** Reads the attributes, indexes and splats that follow `root`, which began at `start`. */
export function traversal(scanner: Scanner, root: Expression, start: number): Expression {
  let result = root;
  for (;;) {
    const next = scanner.peek();
    if (next !== DOT && next !== OPEN_BRACKET) return result;
    const marker = scanner.at;
    if (takeDot(scanner)) {
      result = scanner.take(STAR) ? splat(scanner, result, start, marker, dotSteps) : dotStep(scanner, result, start);
    } else if (!scanner.take(OPEN_BRACKET)) {
      return result;
    } else if (scanner.take(STAR)) {
      scanner.expect(CLOSE_BRACKET, "a closing bracket");
      result = splat(scanner, result, start, marker, traversal);
    } else {
      result = index(scanner, result, start);
    }
  }
}

/** `[*]` applies every later step to each element, and `.*` only the steps written with a dot. */
function splat(
  scanner: Scanner,
  source: Expression,
  start: number,
  marker: number,
  steps: typeof traversal,
): Expression {
  scanner.descend();
  const each = steps(scanner, { kind: "splat-item", range: scanner.rangeFrom(marker) }, marker);
  scanner.ascend();
  return { kind: "splat", source, each, range: scanner.rangeFrom(start) };
}

function takeDot(scanner: Scanner): boolean {
  return scanner.peek() === DOT && scanner.following() !== DOT && scanner.take(DOT);
}

function dotSteps(scanner: Scanner, root: Expression, start: number): Expression {
  let result = root;
  while (takeDot(scanner)) result = dotStep(scanner, result, start);
  return result;
}

function dotStep(scanner: Scanner, object: Expression, start: number): Expression {
  if (isDigit(scanner.peek())) {
    const key = numberLiteral(scanner);
    if (key.text.includes(".")) fail("Two indexes in a row need brackets, as in [0][1].", key.range);
    return { kind: "index", collection: object, key, range: scanner.rangeFrom(start) };
  }
  const { name, range } = scanner.name("an attribute name");
  return { kind: "attribute", object, name: name.normalize(), nameRange: range, range: scanner.rangeFrom(start) };
}

function index(scanner: Scanner, collection: Expression, start: number): Expression {
  const outer = scanner.setNewlines(false);
  const key = expression(scanner);
  scanner.expect(CLOSE_BRACKET, "a closing bracket");
  scanner.setNewlines(outer);
  return { kind: "index", collection, key, range: scanner.rangeFrom(start) };
}
