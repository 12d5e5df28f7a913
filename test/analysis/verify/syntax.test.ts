import { expect, test } from "vitest";
import { areWellFormed, editedBlocks } from "../../../src/analysis/verify/syntax";
import { memoryTree } from "../../../src/files/overlay-tree";
import { parseConfig } from "../../../src/hcl/parser/parse";
import { Loader } from "../../../src/project/loader";

const block = (name: string, value = "1") => `output "${name}" {\n  value = ${value}\n}`;
const file = (...blocks: string[]) => `${blocks.join("\n\n")}\n`;
const [a, b, c] = ["a", "b", "c"].map((name) => block(name));
const original = file(a, b, c);

test.each([
  ["an edit", file(a, block("b", "2"), c), block("b", "2")],
  ["edits in two blocks", file(block("a", "2"), block("b", "2"), c), `${block("a", "2")}\n\n${block("b", "2")}`],
  ["a block before one that starts alike", file(a, block("x"), b, c), `${block("x")}\n\n${b}`],
  ["a block at the end", file(a, b, c, block("x")), file(c, block("x"))],
  ["a block that goes", file(a, c), c],
])("only the blocks around %s are parsed", (_, edited, expected) => {
  expect(editedBlocks(original, edited, parseConfig("main.tf", original))).toBe(expected);
});

test("texts that are with the parser together each get their own answer", async () => {
  const loader = new Loader(memoryTree({ "main.tf": original }));
  const answers = ["2", "= 2", "3", "[2"].map((value) =>
    areWellFormed(new Map([["main.tf", file(a, block("b", value), c)]]), loader),
  );
  expect(await Promise.all(answers)).toEqual([true, false, true, false]);
});
