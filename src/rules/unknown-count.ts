import { localNameOf, variableNameOf } from "../addresses/references";
import { allDistinct } from "../base/collections";
import { prose } from "../base/prose";
import { contains } from "../base/range";
import { moduleOf, type Fault } from "../eval";
import type { Expression } from "../hcl/ast";
import { calleeRange, firstArgument } from "../hcl/patterns";
import { argumentOf, callTo, dottedName } from "../hcl/queries";
import { descendants } from "../hcl/walk";
import { localAt } from "../project/loop-queries";
import { referencesTo } from "../project/queries";
import { replace } from "../repair/edits";
import type { Proposal } from "../repair/proposal";
import { repairsFor } from "../repair/search";
import type { RuleContext } from "./support/context";
import type { Rule } from "./support/rule";
import { unknownHeader } from "./support/unknowns";

export const unknownCount: Rule<"loop-argument"> = {
  id: "unknown-count",
  usualSeverity: "error",
  summary: "A `count` that is unknown until apply",
  claims: {
    kinds: ["loop-argument"],
    where: ({ refusal, loopArgument }) => refusal === "unknown" && loopArgument.name === "count",
  },
  dependsOnState: true,
  *check(context) {
    for (const faults of context.faults(unknownCount)) {
      const [fault] = faults;
      yield {
        ...unknownHeader(faults, context, {
          subject: prose`The ${"count"} of ${fault.scope.cell.source.address} is`,
          consequence: prose`It depends on`,
        }),
        hint: prose`Count something that is written in the code: a list's length, or a separate on/off input in place of a test on an id.`,
        fixes: () => [countUnfiltered(fault, context), countList(fault), ...repairsFor(faults, context)],
      };
    }
  },
};

/** A list of unknown ids has a length. What is left once equal or empty ones are dropped has none. */
function countUnfiltered(fault: Fault<"loop-argument">, context: RuleContext): Proposal | undefined {
  const counted = countedBy(fault);
  const filter = ["toset", "distinct", "compact"].map((name) => callTo(name, counted)).find(Boolean);
  const [list] = filter?.args ?? [];
  // Where the list is written with blanks or repeats, the function is there to drop them.
  const written = list ? descendants(list) : [];
  const items = written.flatMap((node) => (node.kind === "tuple" ? node.items : []));
  const mayHoldBlanks =
    written.some((node) => node.kind === "conditional" || (variableNameOf(node) ?? localNameOf(node))) ||
    items.some((item) => item.kind === "literal" && !item.value);
  const repeats = !allDistinct(items.map((item) => context.text(item)));
  if (!filter || !list || (filter.name === "compact" ? mayHoldBlanks : repeats)) return undefined;
  return {
    kind: "guess",
    title: prose`Count the list itself`,
    edits: [replace(filter, context.text(list))],
    effect: prose`What ${`${filter.name}()`} would drop is now counted too.`,
  };
}

/** What `length()` is given, or the value of that local if only this block reads it. */
function countedBy({ loopArgument, scope }: Fault<"loop-argument">): Expression | undefined {
  const counted = firstArgument("length", loopArgument.value);
  const [module, block] = [moduleOf(scope), scope.cell.source.declaration?.block];
  const local = counted && localAt(counted, module);
  if (!local || !block) return counted;
  return referencesTo(dottedName(counted) ?? "", module).every(({ range }) => contains(block.range, range))
    ? local
    : undefined;
}

function countList({ loopArgument, scope }: Fault<"loop-argument">): Proposal | undefined {
  const counted = firstArgument("length", loopArgument.value);
  const [root, name = ""] = (counted && dottedName(counted))?.split(".") ?? [];
  const variable = root === "var" ? moduleOf(scope).variables.get(name) : undefined;
  const type = variable && callTo("set", argumentOf(variable, "type"));
  if (!type) return undefined;
  return {
    kind: "guess",
    title: prose`Take a list, whose length is known before its members are`,
    edits: [replace(calleeRange(type), "list")],
    effect: prose`${`var.${name}`} keeps its callers' order and repeats, so instances may get other members.`,
  };
}
