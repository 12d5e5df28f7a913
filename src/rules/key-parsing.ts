import { groupBy } from "../base/collections";
import { listOf, prose } from "../base/prose";
import { contains } from "../base/range";
import { moduleOf, ownBlock } from "../eval";
import { quoted } from "../hcl/quote";
import { ancestorsOf } from "../project/queries";
import { carryKeyParts } from "../repair/keys/key-parts";
import { keySplitIn, misreadKeys, type KeySplit } from "../repair/keys/key-splits";
import { missingKey } from "./missing-key";
import type { Rule } from "./support/rule";
import { snippet } from "./support/wording";

export const keyParsing: Rule = {
  id: "key-parsing",
  usualSeverity: "warning",
  summary: "A key that is split to recover what the code joined",
  *check(context) {
    const splits = context
      .facts("call")
      .filter(({ call, scope }) => call.name === "split" && scope.cell.source.declaration?.loop);
    for (const facts of groupBy(splits, ({ scope }) => ownBlock(scope)).values()) {
      const calls = [...groupBy(facts, ({ call }) => call).values()].map(([fact]) => fact);
      const split = calls.map(({ call, scope }) => keySplitIn(call, scope, context)).find(Boolean);
      // Where the wrong piece already fails a lookup, `missing-key` says so.
      const fails = context
        .faults(missingKey)
        .some(([{ expr, scope }]) => scope.cell === split?.scope.cell && keySplitIn(expr, scope, context));
      if (!split || fails || (context.run.pass !== "values" && isLookedUp(split))) continue;

      const { call, scope, separator, joiner } = split;
      const misread = misreadKeys(split, context);
      const joined = prose`${snippet(joiner, context)} joins the parts with ${quoted(separator)}`;
      yield {
        severity: misread.length > 0 ? "warning" : "notice",
        at: call.range,
        cell: scope.cell,
        argument: "",
        headline:
          misread.length > 0
            ? prose`Splitting the key gives the wrong parts`
            : prose`The key is split to get back what this code joined`,
        detail:
          misread.length > 0
            ? prose`${joined}, and a part of ${listOf(misread.map(quoted))} holds that too. Terraform plans with the wrong pieces.`
            : prose`${joined}. This works until a part holds that too.`,
        hint: prose`Carry the parts in the value, and read them from ${"each.value"}.`,
        related: [{ at: joiner.range, message: prose`the key is joined here` }],
        occurrences: misread,
        fixes: () => (misread.length > 0 ? [carryKeyParts(split, context)] : []),
      };
    }
  },
};

/** Whether a lookup by a piece fails takes values to tell, so that pass alone speaks of it. */
function isLookedUp({ call, scope }: KeySplit): boolean {
  return ancestorsOf(call, moduleOf(scope)).some(
    (node) => node.kind === "index" && contains(node.key.range, call.range),
  );
}
