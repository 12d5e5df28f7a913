import { assert, describe, expect, test } from "vitest";
import { MAX_FILE_LENGTH, MAX_NESTING } from "../../src/hcl/limits";
import { parseConfig } from "../../src/hcl/parser/parse";
import { failureOf, outlineBody, parsed } from "./print-tree";
import { storedTree } from "../../src/files/stored-tree";
import { Loader } from "../../src/project/loader";

describe("structure", () => {
  test.each([
    ["", ""],
    ["b = 1\na = 2", "b=1 a=2"],
    ['a "b\\u0041" c {\n\td = 1\n\te {}\n}', "a:bA:c{d=1 e{}}"],
    ["a { b = [\n1] }\n", "a{b=(tuple 1)}"],
    ["\uFEFFa = 1 # b\r\nc { // d\r\n}\r\n", "a=1 c{}"],
    ["a = /* \n */ 1\n# end", "a=1"],
    ["a = <<E\nb\nE\nc = 1\n", 'a="b\\n" c=1'],
    ["for = 1\nnull {}\n", "for=1 null{}"],
  ])("%j", (source, expected) => {
    expect(outlineBody(parsed(parseConfig("a.tf", source)))).toBe(expected);
  });
});

test("blocks and arguments have their ranges", () => {
  const source = '\nresource "a" b  {\n  c = 1 # d\n} \n';
  const block = parsed(parseConfig("a.tf", source)).blocks[0];
  assert(block);
  const attribute = block.body.attributes.get("c");
  assert(attribute);
  const ranges = [block.labelsRange, block.braces, block.range, attribute.nameRange, attribute.range];
  expect(ranges.map(({ start, end }) => source.slice(start, end))).toEqual([
    'resource "a" b',
    "{\n  c = 1 # d\n}",
    source.trim(),
    "c",
    "c = 1",
  ]);
});

describe("a failure points at the fault, marked here by ^", () => {
  test.each([
    "a = 1\n^a = 2",
    "a = 1^, b = 2",
    "a = ^\n1",
    "a = 1 +^\n2",
    "a = b\n^.c",
    "a^\n{}",
    "a {\n^",
    "a { b = 1^\n}",
    "a { b ^{} }",
    "a {\nb = 1 ^}",
    "a {} ^b {}",
    'a ^"${b}" {}',
    '^"a" = 1',
    "a = 1^\rb = 2",
    "^}",
  ])("%j", (marked) => {
    const failure = failureOf(parseConfig("a.tf", marked.replace("^", "")));
    expect(failure).toMatchObject({ cause: "syntax", range: { path: "a.tf", start: marked.indexOf("^") } });
  });
});

describe("encodings", () => {
  const parseBytes = (bytes: Buffer) =>
    new Loader(
      storedTree({ entries: () => new Map([["a.tf", "file"]]), bytes: () => bytes, linkTarget: () => undefined }),
    ).parse("a.tf");

  test.each([
    ["UTF-16", Buffer.from("\uFEFFa = 1\n", "utf16le")],
    ["UTF-16", Buffer.from("\uFEFF# a\nb = 1\n", "utf16le").swap16()],
    ["UTF-16", Buffer.from("a = 1\n", "utf16le")],
    ["NUL", Buffer.from("a = 1\n\0")],
    ["not valid UTF-8", Buffer.from('# é\na = "café"\n', "latin1")],
    ["not valid UTF-8", Buffer.from("a = <<E\ncafé\nE\n", "latin1")],
    ["not valid UTF-8", Buffer.from("café = 1\n", "latin1")],
  ])("%s is named (%#)", (cause, bytes) => {
    expect(failureOf(parseBytes(bytes)).message).toContain(cause);
  });

  test.each([
    ["Latin-1 in a comment", Buffer.from('# café\na = "b" /* é */\n', "latin1")],
    ["NUL in a string", Buffer.from('a = "\0"\n')],
    ["a real replacement character", Buffer.from('a = "caf\uFFFD"\n')],
  ])("%s is accepted, as by Terraform", (_, bytes) => {
    expect(parsed(parseBytes(bytes)).attributes.has("a")).toBe(true);
  });
});

describe("limits", () => {
  describe.each<[string, (levels: number) => string]>([
    ["blocks", (n) => "a {\n".repeat(n) + "}\n".repeat(n)],
    ["brackets", (n) => `a = ${"[".repeat(n)}${"]".repeat(n)}`],
    ["strings", (n) => `a = ${'"${'.repeat(n)}1${'}"'.repeat(n)}`],
    ["directives", (n) => `a = "${"%{if b}".repeat(n >> 1)}${"%{endif}".repeat(n >> 1)}"`],
    ["negations", (n) => `a = ${"!".repeat(n)}b`],
    ["conditionals", (n) => `a = ${"b ? 1 : ".repeat(n)}2`],
    ["operators", (n) => `a = 1${"+1".repeat(n)}`],
    ["steps", (n) => `a = b${".c".repeat(n)}`],
    ["splats", (n) => `a = b${"[*]".repeat(n)}`],
    ["chains inside chains", (n) => `a = ${"(".repeat(n / 10)}b${".c.c.c.c.c.c.c.c.c)".repeat(n / 10)}`],
  ])("%s", (_, source) => {
    test("are read within the limit", () => {
      expect(parseConfig("a.tf", source(MAX_NESTING - 10))).toHaveProperty("blocks");
    });

    test.each([MAX_NESTING + 10, 50_000])("are refused at %i levels", (levels) => {
      expect(failureOf(parseConfig("a.tf", source(levels)))).toMatchObject({
        cause: "limit",
        message: expect.stringContaining("deep"),
      });
    });
  });

  test("width is not depth", () => {
    expect(parseConfig("a.tf", `a = [${"b.c + 1, ".repeat(20_000)}]`)).toHaveProperty("blocks");
  });

  test("a file that is too long is refused", () => {
    expect(parseConfig("a.tf", " ".repeat(MAX_FILE_LENGTH))).toHaveProperty("blocks");
    expect(failureOf(parseConfig("a.tf", " ".repeat(MAX_FILE_LENGTH + 1))).cause).toBe("limit");
  });

  test.each(["1", "1.", "1e"])("a number made of a million %j does not overflow the pattern", (digits) => {
    expect(() => parseConfig("a.tf", `a = ${digits.repeat(990_000)}`)).not.toThrow();
  });
});
