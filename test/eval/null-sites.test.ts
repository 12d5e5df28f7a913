import { expect, test } from "vitest";
import { mayFailOnNull } from "../../src/eval/probes/null-sites";
import { memoryTree } from "../../src/files/overlay-tree";
import { Loader } from "../../src/project/loader";

const moduleWith = (text: string) =>
  new Loader(
    memoryTree({
      "main.tf": `${text}
        locals {
          rules = var.net.rules
          built = merge(var.net.tags, {})
          ring  = local.ring
        }
        module "m" {}`,
    }),
  ).module(".");

test.each([
  ["[for r in var.net.rules : r]", true],
  ["[for r in local.rules : r]", true],
  ["[for r in (var.on ? [] : local.rules) : r]", true],
  ['[for r in try("${var.net.rules}", []) : r]', true],
  ['[for r in lookup(var.net, "rules", []) : r]', true],
  ["[for n in var.nets : [for r in n : r]]", true],
  ['"%{ for r in var.net.rules }${r}%{ endfor }"', true],
  ["local.built[var.net.key]", true],
  ["var.net.rules[*].port", true],
  ["[for var in var.nets : [for r in var.rules : r]]", true],
  ["[for local in var.nets : [for r in local.built : r]]", true],
  ["[for each in var.nets : local.built[each.key]]", true],
  ["var.net.rules", false],
  ["[for n in var.nets : n.rules]", false],
  ["[for t in local.built : t]", false],
  ["[for m in module.m : m]", false],
  ["[for r in local.ring : r]", false],
  ['var.net.tags["a"]', false],
])("a left-out attribute may break %s: %s", (expression, expected) => {
  const module = moduleWith(`locals {\n  x = ${expression}\n}\noutput "x" {\n  value = ${expression}\n}`);
  expect(["local.x", "output.x"].map((address) => mayFailOnNull(address, module))).toEqual([expected, expected]);
});

test.each([
  ["for_each = toset(var.net.names)", true],
  ["count = var.net.size", true],
  ['dynamic "rule" {\n for_each = each.value.rules\n content {}\n}', true],
  ["for_each = var.nets\n name = local.built[each.key]", false],
])("a left-out attribute may break a block with %s: %s", (body, expected) => {
  expect(mayFailOnNull("a_b.c", moduleWith(`resource "a_b" "c" {\n${body}\n}`))).toBe(expected);
});
