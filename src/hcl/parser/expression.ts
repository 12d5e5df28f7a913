import type { BinaryOperator, Expression } from "../ast";
import {
  AMPERSAND,
  BANG,
  BAR,
  COLON,
  END,
  EQUALS,
  GREATER,
  LESS,
  MINUS,
  PERCENT,
  PLUS,
  QUESTION,
  SLASH,
  STAR,
} from "../characters";
import type { Scanner } from "./scanner";
import { term } from "./term";
import { traversal } from "./traversal";

const PRECEDENCE: Readonly<Record<BinaryOperator, number>> = {
  "||": 1,
  "&&": 2,
  "==": 3,
  "!=": 3,
  "<": 4,
  "<=": 4,
  ">": 4,
  ">=": 4,
  "+": 5,
  "-": 5,
  "*": 6,
  "/": 6,
  "%": 6,
};

export function expression(scanner: Scanner): Expression {
  const start = scanner.start();
  scanner.descend();
  let result = binary(scanner, 0);
  if (scanner.take(QUESTION)) {
    const whenTrue = expression(scanner);
    scanner.expect(COLON, "a colon and the value for a false condition");
    const whenFalse = expression(scanner);
    result = { kind: "conditional", condition: result, whenTrue, whenFalse, range: scanner.rangeFrom(start) };
  }
  scanner.ascend();
  return result;
}

/** An expression that is the whole text, and may run over lines. */
export function wholeExpression(scanner: Scanner): Expression {
  scanner.setNewlines(false);
  const result = expression(scanner);
  return scanner.peek() === END ? result : scanner.unexpected("the end of the expression");
}

/** Reads operands joined by operators that bind tighter than `floor`. */
function binary(scanner: Scanner, floor: number): Expression {
  const start = scanner.start();
  let left = operand(scanner);
  for (;;) {
    const operator = nextOperator(scanner);
    if (operator === undefined || PRECEDENCE[operator] <= floor) return left;
    scanner.advance(operator.length);
    const right = binary(scanner, PRECEDENCE[operator]);
    left = { kind: "binary", operator, left, right, range: scanner.rangeFrom(start) };
  }
}

function operand(scanner: Scanner): Expression {
  const next = scanner.peek();
  const start = scanner.at;
  if (next !== BANG && next !== MINUS) return traversal(scanner, term(scanner), start);
  scanner.descend();
  scanner.advance(1);
  const inner = operand(scanner);
  scanner.ascend();
  return { kind: "unary", operator: next === BANG ? "!" : "-", operand: inner, range: scanner.rangeFrom(start) };
}

function nextOperator(scanner: Scanner): BinaryOperator | undefined {
  switch (scanner.peek()) {
    case BAR:
      return scanner.following() === BAR ? "||" : undefined;
    case AMPERSAND:
      return scanner.following() === AMPERSAND ? "&&" : undefined;
    case EQUALS:
      return scanner.following() === EQUALS ? "==" : undefined;
    case BANG:
      return scanner.following() === EQUALS ? "!=" : undefined;
    case LESS:
      return scanner.following() === EQUALS ? "<=" : "<";
    case GREATER:
      return scanner.following() === EQUALS ? ">=" : ">";
    case PLUS:
      return "+";
    case MINUS:
      return "-";
    case STAR:
      return "*";
    case SLASH:
      return "/";
    case PERCENT:
      return "%";
    default:
      return undefined;
  }
}
