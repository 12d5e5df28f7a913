import { expect, test } from "vitest";
import { plainText } from "../../src/base/prose";
import { tuple } from "../../src/values/value";
import { call, valueOf } from "./call";

test.each([
  ["merge", [{}, ["a"]], "it takes a map or an object, and this is a tuple", 1],
  ["join", [",", [["a"]]], "one of the members is a tuple, which does not convert to a string", 1],
  ["upper", [null], "this argument must not be null", 0],
  ["lookup", [{}], "it takes at least 2 arguments, and is given 1", undefined],
  ["yamldecode", ["a: 1\nb: c: d"], "the YAML is not valid at line 2", 0],
])("%s says what is wrong, and where", (name, args, reason, argument) => {
  const failure = call(name, ...args);
  expect([plainText(failure.reason), failure.argument]).toEqual([reason, argument]);
});

// The secret carries no mark, as after `nonsensitive`.
test.each([
  ["tonumber", "hunter2"],
  ["tolist", { hunter2: 1 }],
  ["lookup", {}, "hunter2"],
  ["parseint", "hunter2", 10],
  ["format", "%d", "hunter2"],
  ["regex", "(hunter2", "a"],
  ["jsondecode", "{hunter2"],
  ["yamldecode", "a: *hunter2"],
  ["csvdecode", 'a\nhunter2"'],
  ["cidrhost", "hunter2", 1],
  ["timeadd", "hunter2", "1h"],
])("%s does not quote the value that it rejects", (name, ...args) => {
  const failure = call(name, ...args);
  expect(failure.kind).toBe("failure");
  expect(JSON.stringify(failure)).not.toContain("hunter2");
});

const thousand = valueOf(Array.from({ length: 1000 }, (_, i) => i));
const megabyte = "a".repeat(2 ** 20);
const doubled = (value, times) => (times === 0 ? value : doubled(tuple([value, value]), times - 1));
const aliases = Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`).join("\n");

test.each(
  [
    ["setproduct", thousand, thousand, thousand],
    ["concat", ...Array(4001).fill(thousand)],
    ["flatten", doubled(thousand, 40)],
    ["jsonencode", doubled(thousand, 40)],
    ["format", "%999999999s", "a"],
    ["formatlist", "%1000000s", thousand],
    ["indent", 1e9, "a\nb"],
    ["join", megabyte, thousand],
    ["replace", megabyte, "a", megabyte],
    ["replace", megabyte, "/a/", megabyte],
    ["yamldecode", `a0: &a0 x\n${aliases}`],
  ].map(([name, ...args]) => [name, args]),
)("%s stops at the size limit (%#)", (name, args) => {
  const { kind, limit } = call(name, ...args);
  expect({ kind, limit }).toEqual({ kind: "failure", limit: true });
});

test("a document nested too deep for the stack is opaque", () => {
  expect(call("jsondecode", "[".repeat(100_000) + "]".repeat(100_000)).kind).toBe("opaque");
});
