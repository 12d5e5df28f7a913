import { expect, test } from "vitest";
import { freeVariables, unwrap } from "../../src/hcl/walk";
import { outline, parsed } from "./print-tree";
import { parseExpression } from "./parse-expression";

const parse = (source: string) => parsed(parseExpression("a.tf", source));

test.each([
  ["a.b[c] + f(a)", "a c a"],
  ["{ a = b, (c) = d }", "b c d"],
  ["[for v in v : v]", "v"],
  ["{ for k, v in a : k => [for w in v : w + b] if c }", "a b c"],
  ["[[for v in a : v], v]", "a v"],
  ['"%{for k, v in a}${k}${v}${b}%{endfor}${k}"', "a b k"],
])("the free variables of %s", (source, names) => {
  expect(freeVariables(parse(source)).map(({ name }) => name)).toEqual(names.split(" "));
});

test.each([
  ['("${(a)}")', "a"],
  ['("${a}b")', '(template a "b")'],
])("%s unwrapped", (source, expected) => {
  expect(outline(unwrap(parse(source)))).toBe(expected);
});
