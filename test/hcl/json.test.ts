import fc from "fast-check";
import { assert, describe, expect, test } from "vitest";
import { parseJsonConfig, parseJsonVariables } from "../../src/hcl/parser/json";
import { descendants } from "../../src/hcl/walk";
import { contains } from "../../src/base/range";
import { expressionsOf, failureOf, outlineBody, parsed } from "./print-tree";

const resource = (body: unknown) => ({ resource: { t: { n: body } } });
const loop = { x: { for_each: "${a}", iterator: "i", content: { b: "${i}" } } };
const LOOP = "dynamic:x{for_each=(passthrough a) iterator=i content{b=(passthrough i)}}";

describe("structure", () => {
  test.each<[string, unknown, string]>([
    [
      "values",
      { locals: { a: [-1.5, true, null], b: { "${k}": "x${y}" } } },
      'locals{a=(tuple (- 1.5) true null) b=(object (passthrough k) (template "x" y))}',
    ],
    ["comments", { "//": "${", locals: { "//": 1, a: 1 } }, "locals{a=1}"],
    [
      "arrays at any level",
      [{ provider: [{ aws: [{}, { alias: "b" }] }] }, { locals: null }],
      'provider:aws{} provider:aws{alias="b"}',
    ],
    [
      "a variable",
      { variable: { v: { type: "list(string)", default: ["${a}"], validation: { condition: "${b}" } } } },
      'variable:v{type=(list string) default=(tuple "${a}") validation{condition=(passthrough b)}}',
    ],
    [
      "an output",
      { output: { o: { value: "${a}", description: "${" } } },
      'output:o{value=(passthrough a) description="${"}',
    ],
    [
      "references",
      resource({ depends_on: ["a.b"], lifecycle: { ignore_changes: "all" } }),
      "resource:t:n{depends_on=(tuple (.b a)) lifecycle{ignore_changes=all}}",
    ],
    ["moved", { moved: [{ from: "a.b", to: 'a.b["c"]' }] }, 'moved{from=(.b a) to=(index (.b a) "c")}'],
    ["dynamic", resource({ dynamic: loop }), `resource:t:n{${LOOP}}`],
    [
      "dynamic in a provider's block",
      resource({ rule: [{ filter: { dynamic: loop } }] }),
      `resource:t:n{rule{filter{${LOOP}}}}`,
    ],
    ["a map with the key dynamic", resource({ tags: { dynamic: "a" } }), 'resource:t:n{tags=(object "dynamic" "a")}'],
    [
      "names that are blocks only elsewhere",
      { locals: { lifecycle: 1, type: "a b", constructor: 2 } },
      'locals{lifecycle=1 type="a b" constructor=2}',
    ],
    [
      "a provisioner",
      resource({ provisioner: [{ file: { when: "destroy", connection: {} } }] }),
      "resource:t:n{provisioner:file{when=destroy connection{}}}",
    ],
    [
      "settings",
      { terraform: { required_providers: { a: { source: "b/a" } }, backend: { s3: {} } } },
      'terraform{required_providers{a=(object "source" "b/a")} backend:s3{}}',
    ],
    ["a replacement character", { locals: { a: "\uFFFD${b}" } }, 'locals{a=(template "\uFFFD" b)}'],
  ])("%s", (_, config, expected) => {
    const body = parsed(parseJsonConfig("a.tf.json", JSON.stringify(config)));
    expect(outlineBody(body)).toBe(expected);
    expect([body, ...body.blocks.map((block) => block.body)].every(({ json }) => json)).toBe(true);
  });
});

test("variable files hold literals, with every digit and every repeated key", () => {
  const body = parsed(
    parseJsonVariables("a.tfvars.json", '{"locals": "${a}", "b": {"c": 12345678901234567890, "c": 1}}'),
  );
  expect(outlineBody(body)).toBe('locals="${a}" b=(object "c" 12345678901234567890 "c" 1)');
});

test("ranges are exact in a string with no escapes, and inside one with them", () => {
  const text = String.raw`{"locals": {"a": "x${"$"}{var.b}", "c": "\u00e9\n${"$"}{f(\"d\")}"}}`;
  const [plain, escaped] = expressionsOf(parsed(parseJsonConfig("a.tf.json", text)));
  assert(plain && escaped);
  expect([...descendants(plain)].map(({ range }) => text.slice(range.start, range.end))).toEqual([
    '"x${var.b}"',
    "x",
    "var.b",
    "var",
  ]);
  expect([...descendants(escaped)].map(({ range }) => contains(escaped.range, range))).toEqual([
    true,
    true,
    true,
    true,
  ]);
});

test.each([
  ["", "not valid JSON"],
  ['{"locals": {},}', "not valid JSON"],
  ['{"locals": {"a": "\n"}}', "'\\n'"],
  ["\uFEFF{}", "byte-order mark"],
  [Buffer.from("\uFEFF{}", "utf16le").toString(), "UTF-16"],
  ['{"resource": {"a": 1}}', "Expected a JSON object"],
  ['{"locals": {"a": 1, "a": 2}}', "already set"],
  ['{"locals": {"a": "${b"}}', "closing brace"],
])("%j is rejected", (text, message) => {
  expect(failureOf(parseJsonConfig("a.tf.json", text))).toMatchObject({
    cause: message === "UTF-16" ? "encoding" : "syntax",
    message: expect.stringContaining(message),
  });
});

test("deep nesting is a limit, unless it is inside a string", () => {
  expect(failureOf(parseJsonConfig("a.tf.json", "[".repeat(100_000))).cause).toBe("limit");
  expect(parseJsonVariables("a.tfvars.json", `{"a": "${"[".repeat(100_000)}"}`)).toHaveProperty("blocks");
});

test("damaged JSON is accepted only if it is still JSON, and fails inside the text", () => {
  const damage = fc.constantFrom("", ...'{}[],:"\\ \n0-.e/u');
  fc.assert(
    fc.property(fc.json({ maxDepth: 3 }), fc.nat(), fc.nat(2), damage, (value, position, length, inserted) => {
      const whole = `{"a":${value}}`;
      const at = position % whole.length;
      const text = whole.slice(0, at) + inserted + whole.slice(at + length);
      const result = parseJsonVariables("a", text);
      if (result.kind === "failure")
        expect(contains({ path: "a", start: 0, end: text.length }, result.range)).toBe(true);
      else expect(() => void JSON.parse(text)).not.toThrow();
    }),
    { numRuns: 2000, seed: 1 },
  );
});
