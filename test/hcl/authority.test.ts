import { expect, test } from "vitest";
import { syntaxError } from "../../src/hcl/parser/authority";

const LONG_TAIL = "z {\n  y = [{ x = (1) }]\n}\n".repeat(500);

test.each([
  "",
  "a = 1",
  "\uFEFFa = <<E\r\nb\r\nE\r\n",
  "a = p::q::f(1) # b",
  "a = 1e99999999",
  "a = 1\nb {}\nb c {}\na {}\n",
])("%j is valid, even where hcl2json cannot convert it", async (text) => {
  expect(await syntaxError("a.tf", text)).toBeUndefined();
});

test.each([
  ["a = «=» 1", "Invalid expression: Expected the start of an expression, but found an invalid expression token."],
  ["\uFEFFa = «=» 1", "Invalid expression"],
  ["a = 1\r\n«a» = 2\r\n", 'Attribute redefined: The argument "a" was already set at line 1. Each'],
  ['\ta = "e\u0301👨‍👩‍👧" «b»\nc = "\n', "Missing newline after argument"],
  ["a = {b«\n»}", "Missing attribute value"],
  [`a «{»\n${LONG_TAIL}`, "Unclosed configuration block"],
  [`a {\n  b = [1 «2»]\n${LONG_TAIL}}\n`, "Missing item separator"],
  [`a {\n  b = 1\n  «b» = 2\n${LONG_TAIL}}\n`, "Attribute redefined"],
  [`a {\n  b = "c«\n»${LONG_TAIL}}\n`, "Invalid multi-line string"],
  ["caf«\uFFFD» = 1", "not valid UTF-8"],
])("the first error has its words and its place (%#)", async (marked, message) => {
  const range = { path: "a.tf", start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  expect(await syntaxError("a.tf", marked.replace(/[«»]/g, ""))).toMatchObject({
    message: expect.stringContaining(message),
    range,
  });
});

test("a file that would stall HashiCorp's parser is judged by ours", async () => {
  const valid = `a = "${"$".repeat(200_000)}"\n`;
  expect(await syntaxError("a.tf", valid)).toBeUndefined();
  expect((await syntaxError("a.tf", `${valid}b = =`))?.message).toBe("Expected an expression.");
});

test("JSON is judged as JSON", async () => {
  expect(await syntaxError("a.tfvars.json", '{"locals": "${"}')).toBeUndefined();
  expect((await syntaxError("a.tf.json", '{"locals": }'))?.message).toContain("not valid JSON");
});

test.each(["[", '"${', "!", "b ? 1 : ", "f("])("it survives %j nested thousands deep", async (opener) => {
  const deep = `b = ${opener.repeat(5_000)}`;
  expect(await syntaxError("a.tf", deep)).toBeUndefined();
  expect((await syntaxError("a.tf", `a = 1\na = 2\n${deep}`))?.message).toContain("Attribute redefined");
  expect((await syntaxError("a.tf", `b = ${"[".repeat(195)};${opener.repeat(5_000)}`))?.message).toContain(
    "Invalid character",
  );
  expect((await syntaxError("a.tf", "a = = 1"))?.message).toContain("Invalid expression");
});
