import { expect, test } from "vitest";
import { areIdentical } from "../../src/values/identical";
import { evaluateIn } from "../support/expression";

const SCOPE = 'resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}\n';
const valueOf = (expression) => evaluateIn(SCOPE, expression).value;

test.each([
  ['"a"', '"b"'],
  ["1", "2"],
  ["1", '"1"'],
  ["true", "false"],
  ["null", "tostring(null)"],
  ['["a"]', 'tolist(["a"])'],
  ['tolist(["a"])', 'tolist(["a", "b"])'],
  ['tolist(["a", "b"])', 'tolist(["b", "a"])'],
  ["tomap({ a = 1 })", "tomap({ b = 1 })"],
  ["tomap({ a = 1 })", "tomap({ a = 1, b = 1 })"],
  ['["a"]', '[sensitive("a")]'],
  ["terraform_data.a.id", "terraform_data.b.id"],
  ['"x-${terraform_data.a.id}"', '"y-${terraform_data.a.id}"'],
])("%s is identical to itself, and not to %s", (one, other) => {
  expect(areIdentical(valueOf(one), valueOf(one))).toBe(true);
  expect(areIdentical(valueOf(one), valueOf(other))).toBe(false);
});
