import type { Call, Expression, NumberLiteral, Parentheses } from "../ast";
import {
  CLOSE_BRACE,
  CLOSE_BRACKET,
  CLOSE_PAREN,
  COLON,
  COMMA,
  isDigit,
  LESS,
  OPEN_BRACE,
  OPEN_BRACKET,
  OPEN_PAREN,
  QUOTE,
} from "../characters";
import { bracketed } from "./collection";
import { expression } from "./expression";
import { fail } from "./failure";
import type { Scanner } from "./scanner";
import { heredocTemplate, quotedTemplate } from "./template";

/** An expression with no operator and no step after it. */
export function term(scanner: Scanner): Expression {
  const next = scanner.peek();
  switch (next) {
    case QUOTE:
      return quotedTemplate(scanner);
    case OPEN_BRACKET:
      return bracketed(scanner, CLOSE_BRACKET);
    case OPEN_BRACE:
      return bracketed(scanner, CLOSE_BRACE);
    case OPEN_PAREN:
      return parentheses(scanner);
    case LESS:
      return heredocTemplate(scanner);
    default:
      return isDigit(next) ? numberLiteral(scanner) : named(scanner);
  }
}

/** HCL takes all of `1.2.3` as one number and then rejects it, but leaves the dots of `1...`. */
const NUMBER_LIKE = /\d(?:[\d.]*(?:[eE][+-]?)?\d)*/y;
const NUMBER = /^\d+(?:\.\d*)?(?:[eE][+-]?\d+)?$/;

export function numberLiteral(scanner: Scanner): NumberLiteral {
  const start = scanner.at;
  NUMBER_LIKE.lastIndex = start;
  NUMBER_LIKE.test(scanner.text);
  scanner.advance(NUMBER_LIKE.lastIndex - start);
  const text = scanner.text.slice(start, scanner.end);
  const range = scanner.rangeFrom(start);
  return NUMBER.test(text) ? { kind: "number", text, range } : fail("This is not a valid number.", range);
}

function parentheses(scanner: Scanner): Parentheses {
  const start = scanner.at;
  scanner.advance(1);
  const outer = scanner.setNewlines(false);
  const inner = expression(scanner);
  scanner.expect(CLOSE_PAREN, "a closing parenthesis");
  scanner.setNewlines(outer);
  return { kind: "parentheses", inner, range: scanner.rangeFrom(start) };
}

function named(scanner: Scanner): Expression {
  const start = scanner.at;
  const name = scanner.identifier("an expression");
  const next = scanner.peek();
  if (next === OPEN_PAREN || (next === COLON && scanner.following() === COLON)) return call(scanner, name, start);
  const range = scanner.rangeFrom(start);
  if (name === "true" || name === "false") return { kind: "literal", value: name === "true", range };
  return name === "null" ? { kind: "literal", value: null, range } : { kind: "variable", name, range };
}

function call(scanner: Scanner, firstName: string, start: number): Call {
  let name = firstName;
  while (scanner.takeSymbol("::")) name += `::${scanner.identifier("a function name")}`;
  scanner.expect(OPEN_PAREN, "an opening parenthesis");
  const outer = scanner.setNewlines(false);
  const args: Expression[] = [];
  let expandsLast = false;
  while (scanner.peek() !== CLOSE_PAREN) {
    args.push(expression(scanner));
    expandsLast = scanner.takeSymbol("...");
    if (expandsLast || !scanner.take(COMMA)) break;
  }
  scanner.expect(CLOSE_PAREN, expandsLast ? "a closing parenthesis" : "a comma or a closing parenthesis");
  scanner.setNewlines(outer);
  return { kind: "call", name, args, expandsLast, range: scanner.rangeFrom(start) };
}
