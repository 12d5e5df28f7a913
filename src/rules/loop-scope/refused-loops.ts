import { prose, type Prose } from "../../base/prose";
import type { Cell } from "../../eval";
import type { Block } from "../../hcl/ast";
import { argumentOf, blocksOfType } from "../../hcl/queries";
import type { Diagnostic } from "../support/rule";
import type { Message } from "../support/wording";
import { REFUSED } from "./misplaced-loops";

const ASSERT_ALL = prose`Assert over the whole collection: ${"alltrue([for item in items : condition])"}.`;

/** The loops that a `check`, `import` or `provider` block does not take. */
export function refusedLoopsIn(cell: Cell): Diagnostic[] {
  const { otherBlock: block, range } = cell.source;
  const messages =
    block?.type === "check" ? inCheck(block) : block?.type === "import" ? inImport(block) : inProvider(block);
  return messages.map((message) => ({ severity: "error", at: range, cell, argument: "", ...message }));
}

function refusing(block: Block, names: readonly string[], what: Prose, hint: Prose): Message[] {
  return names.flatMap((name) => {
    const at = block.body.attributes.get(name)?.range;
    return at ? [{ at, argument: name, headline: prose`${what} takes no ${name}`, detail: REFUSED, hint }] : [];
  });
}

function inCheck(check: Block): Message[] {
  const loops = ["for_each", "count"];
  const { blocks } = check.body;
  const moveOut = prose`Move the data source out of the check, or put the check in a module and loop over that.`;
  return [
    ...refusing(check, loops, prose`A ${"check"} block`, ASSERT_ALL),
    ...blocksOfType(blocks, "assert").flatMap((block) =>
      refusing(block, loops, prose`An ${"assert"} block`, ASSERT_ALL),
    ),
    ...blocksOfType(blocks, "data").flatMap((block) =>
      refusing(block, loops, prose`The data source of a check`, moveOut),
    ),
    ...blocksOfType(blocks, "dynamic").map(({ labelsRange }) => ({
      at: labelsRange,
      argument: "dynamic",
      headline: prose`A ${"check"} block takes no ${"dynamic"} block`,
      detail: REFUSED,
      hint: ASSERT_ALL,
    })),
  ];
}

function inImport(block: Block): Message[] {
  const hint = prose`Use ${"for_each"}. Over a list, ${"each.key"} is the position.`;
  return refusing(block, ["count"], prose`An ${"import"} block`, hint);
}

function inProvider(block: Block | undefined): Message[] {
  if (!block) return [];
  const hint = prose`Write one block with an ${"alias"} for each. OpenTofu alone takes ${"for_each"} here.`;
  const unnamed = argumentOf(block, "alias") ? [] : ["for_each"];
  return [
    ...refusing(block, ["count"], prose`A ${"provider"} block`, hint),
    ...refusing(block, unnamed, prose`A ${"provider"} block without an ${"alias"}`, hint),
  ];
}
