import { expect, test } from "vitest";
import { Revision } from "../../src/analysis/check/revision";
import { Evaluation } from "../../src/eval";
import { memoryTree } from "../../src/files/overlay-tree";
import { Loader } from "../../src/project/loader";
import { RULES } from "../../src/rules";
import { isClaimedBy } from "../../src/rules/support/rule";

const block = (name, body) => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
const OTHERS = block("plain", "") + block("counted", "count = 1") + block("keyed", "for_each = { a = 1 }");

// Every kind of fault, and each way in which rules divide a kind between them.
test.each([
  ["loop-argument", "unknown-keys", "for_each = toset([terraform_data.plain.id])"],
  ["loop-argument", "unknown-count", "count = length(terraform_data.plain.id)"],
  ["loop-argument", "sensitive-keys", "for_each = sensitive({ a = 1 })"],
  ["loop-argument", "invalid-collection", 'for_each = ["a"]'],
  ["loop-argument", "invalid-collection", "for_each = null"],
  ["loop-argument", "invalid-collection", "count = -1"],
  ["not-iterable", "invalid-collection", "input = [for x in 1 : x]"],
  ["duplicate-key", "duplicate-key", 'input = { for x in ["a", "a"] : x => x }'],
  ["undeclared", "loop-scope", "input = each.key"],
  ["cycle", "loop-cycle", "count = length(terraform_data.tried)"],
  ["instance-key", "instance-reference", "input = terraform_data.counted.id"],
  ["no-attribute", "instance-reference", "input = [for all in [terraform_data.keyed] : all.id]"],
  ["no-attribute", "value-shape", "input = { a = 1 }.b"],
  ["no-element", "instance-reference", 'input = terraform_data.counted["a"]'],
  ["no-element", "instance-reference", "input = terraform_data.keyed[0]"],
  ["no-element", "missing-key", "input = terraform_data.counted[1]"],
  ["no-element", "missing-key", "input = [1][1]"],
  ["no-element", "value-shape", "input = [for x in [true] : x[0]]"],
  ["wrong-type", "value-shape", "input = [] + 1"],
  ["branches", "value-shape", "input = true ? [1] : { a = 1 }"],
  ["call", "value-shape", "input = upper([])"],
])("a fault of kind %s belongs to %s alone: %s", (kind, id, body) => {
  const tree = memoryTree({ "main.tf": OTHERS + block("tried", body) });
  const revision = new Revision(new Loader(tree), { paths: ["."], varFiles: [] });
  const run = revision.run(revision.targetsIn()[0]);
  const evaluation = new Evaluation(run);
  const claims = run.log.faults.map((fault) => [
    fault.kind,
    ...RULES.filter((rule) => isClaimedBy(rule, fault, evaluation)).map((rule) => rule.id),
  ]);
  expect(new Set(claims.map(String))).toEqual(new Set([`${kind},${id}`]));
});
