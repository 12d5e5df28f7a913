import { describe, expect, test } from "vitest";
import { descendants } from "../../src/hcl/walk";
import { failureOf, outline, parsed } from "./print-tree";
import { parseExpression } from "./parse-expression";

describe("structure", () => {
  test.each([
    ["a || b && c == d < e + f * g", "(|| a (&& b (== c (< d (+ e (* f g))))))"],
    ["a - b - c", "(- (- a b) c)"],
    ["a-b - 1-2", "(- (- a-b 1) 2)"],
    ["a % b / c >= d != e", "(!= (>= (/ (% a b) c) d) e)"],
    ["!a.b == -c[0]", "(== (! (.b a)) (- (index c 0)))"],
    ["a ? b : c ? d : e", "(conditional a b (conditional c d e))"],
    ["a ? b ? c : d : e", "(conditional a (conditional b c d) e)"],
    ["[1.5e-3, 007, true, null,]", "(tuple 1.5e-3 007 true null)"],
    ["a.0.b", "(.b (index a 0))"],
    ["a[*].b[0].c", "(splat a (.c (index (.b *) 0)))"],
    ["a.*.b.0[1].c", "(.c (index (splat a (index (.b *) 0)) 1))"],
    ["a[*].b[*].c", "(splat a (splat (.b *) (.c *)))"],
    ["a.*", "(splat a *)"],
    ["provider::aws::arn_parse(a,)", "(provider::aws::arn_parse a)"],
    ["max(1, a.b...)", "(max... 1 (.b a))"],
    ["{ a = 1, a: 2\n null = 3, (a) = 4, 5 = 6 }", '(object "a" 1 "a" 2 "null" 3 (parentheses a) 4 5 6)'],
    ["{ a = 1 # one\n b = [\n2\n] }", '(object "a" 1 "b" (tuple 2))'],
    ["[for v in a : v if v]", "(for:v a v v)"],
    ["{\n for k, v in a :\n k => 1...\n if v\n}", "(for:k,v... a k 1 v)"],
    ["[format, for_each, for-x]", "(tuple format for_each for-x)"],
    ["größe.名前", "(.名前 größe)"],
    ["a /* b */ +\n // c\n d", "(+ a d)"],
  ])("%j", (source, expected) => {
    expect(outline(parsed(parseExpression("a.tf", source)))).toBe(expected);
  });
});

describe("ranges leave out space and comments", () => {
  test.each([
    [" a . b /* c */ + ( 1 ) # d", ["a . b /* c */ + ( 1 )", "a . b", "a", "( 1 )", "1"]],
    ["a[*].b ", ["a[*].b", "a", "[*].b", "[*]"]],
    ["a.*.b[0] ", ["a.*.b[0]", "a.*.b", "a", ".*.b", ".*", "0"]],
    ['"😀${ a }b" ', ['"😀${ a }b"', "😀", "a", "b"]],
    ['"%{if a}b%{endif}"', ['"%{if a}b%{endif}"', "%{if a}b%{endif}", "a", "b", "b", ""]],
    ["f(<<-E\r\n  a\r\n  E \r\n)", ["f(<<-E\r\n  a\r\n  E \r\n)", "<<-E\r\n  a\r\n  E"]],
    ["\uFEFF{ a = -1 }", ["{ a = -1 }", "a", "-1", "1"]],
  ])("%j", (source, expected) => {
    const nodes = [...descendants(parsed(parseExpression("a.tf", source)))];
    expect(nodes.map(({ range }) => source.slice(range.start, range.end))).toEqual(expected);
  });
});

describe("rejected", () => {
  test.each([
    "",
    "a b",
    "a ? b",
    "a +",
    "1.2.3",
    "a.0.1",
    "a.",
    "a.*.b.*.c",
    "a::b",
    "f(a..., b)",
    "[a b]",
    "[,]",
    "[for]",
    "{ for = 1 }",
    "[for v in a : v => v]",
    "[for v in a : v...]",
    "{for v in a : v}",
    "{ a = 1 b = 2 }",
    "{ a =\n1 }",
    "'a'",
    "a & b",
    "a /* b",
  ])("%j", (source) => {
    expect(failureOf(parseExpression("a.tf", source)).cause).toBe("syntax");
  });
});
