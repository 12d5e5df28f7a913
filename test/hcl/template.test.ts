import { describe, expect, test } from "vitest";
import { parseTemplate } from "../../src/hcl/parser/parse";
import { failureOf, outline, parsed } from "./print-tree";
import { parseExpression } from "./parse-expression";

describe("plain text", () => {
  test.each([
    ['""', ""],
    [String.raw`"\n\r\t\"\\\u00e9\U0001F600"`, '\n\r\t"\\é😀'],
    ['"$${a} %%{b} $ % $$ 5%"', "${a} %{b} $ % $$ 5%"],
    ['"e\u0301 e\\u0301"', "é é"],
    ["<<E\nE\n", ""],
    ['<<E\n  a\\n"\n  E\n', '  a\\n"\n'],
    ["<<E\nE a\n$E\nE\n", "E a\n$E\n"],
    ["<<E\r\na\r\nE\r\n", "a\r\n"],
    ["<<-E\n    a\n\n \n\t\tb\n  E\n", "  a\n\n \nb\n"],
    ["<<-E\r\n  a\r\n\r\n   b\r\nE\r\n", "a\r\n\r\n b\r\n"],
  ])("%j", (source, value) => {
    expect(parsed(parseExpression("a.tf", source))).toMatchObject({ kind: "literal", value });
  });
});

describe("sequences", () => {
  test.each([
    ['"${a}"', "(passthrough a)"],
    ['" ${~ a}"', "(template a)"],
    ['"a ${~ b ~} c ${\nd\n} "', '(template "a" b "c " d " ")'],
    ['"${"${{ a = 1 }}"}"', '(passthrough (passthrough (object "a" 1)))'],
    ['"%{ if a }b%{ else }${c}%{ endif }"', '(template (template-if a (template "b") (template c)))'],
    [
      '"%{for k, v in a}%{if v}b%{endif}%{endfor}"',
      '(template (template-for:k,v a (template (template-if v (template "b") (template)))))',
    ],
    ["<<E\n${a}\nE\n", '(template a "\\n")'],
    ["<<E\n${a}E\nE\n", '(template a "E\\n")'],
    ["<<E\n${<<E\na\nE\n}\nE\n", '(template "a\\n" "\\n")'],
    ["<<-E\n  a\n${b}\nE\n", '(template "  a\\n" b "\\n")'],
    ["<<-E\n   a\n  ${b}\nE\n", '(template " a\\n" b "\\n")'],
    ["<<E\na\n  ${~b~}\n  c\nE\n", '(template "a\\n" b "  c\\n")'],
  ])("%j", (source, expected) => {
    expect(outline(parsed(parseExpression("a.tf", source)))).toBe(expected);
  });
});

describe("rejected", () => {
  test.each([
    '"a',
    '"a\nb"',
    '"\\q"',
    '"\\u12"',
    '"\\ud800"',
    '"\\U00110000"',
    '"${}"',
    '"${a"',
    '"${a b}"',
    '"%{a}"',
    '"%{if a}"',
    '"%{endif}"',
    '"%{if a}%{else}%{else}%{endif}"',
    '"%{for a in b}%{endif}"',
    "<<E\na\n",
    "<<E\na\nE",
    "<<E \nE\n",
    "<< E\nE\n",
    "<<E\na\rb\nE\n",
  ])("%j", (source) => {
    expect(failureOf(parseExpression("a.tf", source)).cause).toBe("syntax");
  });
});

describe("a template file", () => {
  test.each([
    ["", '""'],
    ['"a\\n" $', JSON.stringify('"a\\n" $')],
    ["${a}", "(passthrough a)"],
    ["%{ for v in a ~}\n${v}\n%{ endfor ~}\n", '(template (template-for:v a (template v "\\n")))'],
  ])("%j", (source, expected) => {
    expect(outline(parsed(parseTemplate("a.tftpl", source)))).toBe(expected);
  });
});
