import { parse } from "@cdktf/hcl2json";
import fc from "fast-check";
import { expect, test } from "vitest";
import { syntaxError } from "../../src/hcl/parser/authority";
import { parseConfig, parseTemplate } from "../../src/hcl/parser/parse";
import { childrenOf, descendants } from "../../src/hcl/walk";
import { contains } from "../../src/base/range";
import { expressionsOf, outline, parsed } from "./print-tree";
import { fragmentSoup, mutatedSource } from "./sources";
import { parseExpression } from "./parse-expression";

const RUNS = { numRuns: 3000, seed: 1 };

test("any text gives a tree, or a failure inside the text", () => {
  const anyText = fc.oneof(mutatedSource, fragmentSoup, fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(anyText, fc.constantFrom(parseConfig, parseExpression, parseTemplate), (text, parser) => {
      const result = parser("a", text);
      if (result.kind === "failure")
        expect(contains({ path: "a", start: 0, end: text.length }, result.range)).toBe(true);
    }),
    RUNS,
  );
});

test("we accept what HashiCorp's parser accepts, and nothing else", { timeout: 60_000 }, async () => {
  await fc.assert(
    fc.asyncProperty(mutatedSource, async (text) => {
      const rejected = await parse("a", text).then(
        () => false,
        (error: Error) => error.message.startsWith("parse config:"),
      );
      expect(parseConfig("a", text).kind === "failure").toBe(rejected);
      expect((await syntaxError("a", text)) !== undefined).toBe(rejected);
    }),
    RUNS,
  );
});

test("a value's range holds just its text, and its children in order", () => {
  fc.assert(
    fc.property(mutatedSource, (text) => {
      const body = parseConfig("a", text);
      for (const value of body.kind === "failure" ? [] : expressionsOf(body)) {
        const alone = parseExpression("a", `${text.slice(value.range.start, value.range.end)}\n`);
        expect(outline(parsed(alone))).toBe(outline(value));
        for (const node of descendants(value)) {
          const edges = [
            node.range.start,
            ...childrenOf(node).flatMap(({ range }) => [range.start, range.end]),
            node.range.end,
          ];
          expect(edges).toEqual(edges.toSorted((a, b) => a - b));
        }
      }
    }),
    RUNS,
  );
});
