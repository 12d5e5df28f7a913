import { interned } from "../../base/interned";
import type { Attribute, Block, Body, Name } from "../ast";
import { CLOSE_BRACE, END, EQUALS, NEWLINE, OPEN_BRACE, QUOTE } from "../characters";
import { expression } from "./expression";
import { fail } from "./failure";
import { withinHeight } from "./height";
import type { Scanner } from "./scanner";
import { quotedTemplate } from "./template";

/** Reads up to `closer`, and leaves it. */
export function body(scanner: Scanner, closer: number): Body {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[] = [];
  for (let next = scanner.peek(); next !== closer; next = scanner.peek()) {
    if (next === NEWLINE) {
      scanner.advance(1);
      continue;
    }
    const start = scanner.at;
    const name = scanner.name(next === END ? "a closing brace" : "an argument or a block");
    if (!scanner.take(EQUALS)) blocks.push(block(scanner, name.name, start));
    else if (attributes.has(name.name)) fail("This argument is already set.", name.range);
    else attributes.set(name.name, attribute(scanner, name, start));
    if (scanner.peek() !== END) scanner.expect(NEWLINE, "the end of the line");
  }
  return { kind: "body", attributes, blocks };
}

function attribute(scanner: Scanner, { name, range }: Name, start: number): Attribute {
  const value = withinHeight(expression(scanner));
  return { name, nameRange: range, value, range: scanner.rangeFrom(start) };
}

function block(scanner: Scanner, type: string, start: number): Block {
  const labels: string[] = [];
  while (scanner.peek() !== OPEN_BRACE) labels.push(label(scanner));
  const labelsRange = scanner.rangeFrom(start);
  const open = scanner.at;
  scanner.descend();
  scanner.advance(1);
  const next = scanner.peek();
  const content = next === NEWLINE || next === CLOSE_BRACE ? body(scanner, CLOSE_BRACE) : oneLineBody(scanner);
  scanner.expect(CLOSE_BRACE, "a closing brace, since a block on one line holds one argument");
  scanner.ascend();
  return { type, labels, body: content, labelsRange, braces: scanner.rangeFrom(open), range: scanner.rangeFrom(start) };
}

function label(scanner: Scanner): string {
  if (scanner.peek() !== QUOTE) return scanner.identifier("an equals sign, a label or an opening brace");
  const text = quotedTemplate(scanner);
  return text.kind === "literal" ? interned(String(text.value)) : fail("A label cannot hold a template.", text.range);
}

function oneLineBody(scanner: Scanner): Body {
  const start = scanner.at;
  const name = scanner.name("an argument or a closing brace");
  scanner.expect(EQUALS, "an equals sign, since a block on one line holds one argument");
  return { kind: "body", attributes: new Map([[name.name, attribute(scanner, name, start)]]), blocks: [] };
}
