import { allDistinct } from "../base/collections";
import { prose } from "../base/prose";
import { hasNoInstances, type ExpandedBlock } from "../eval";
import { isWithin } from "../files/paths";
import type { Expression } from "../hcl/ast";
import { pickedFrom, sameExpression } from "../hcl/patterns";
import { callTo } from "../hcl/queries";
import { unwrap } from "../hcl/walk";
import { isKeyedByPosition } from "../plan/change";
import { ancestorsOf, fieldUses, parentOf } from "../project/queries";
import { keyByName, positionalLoop } from "../repair/keys/positional-loops";
import { show } from "../values/describe";
import { canonicalText } from "../values/set";
import { isMappingType } from "../values/type";
import { hasSensitive, isWhollyKnown, membersOf, string, type Value } from "../values/value";
import { wayOf } from "./support/chain";
import type { RuleContext } from "./support/context";
import type { Diagnostic, Rule } from "./support/rule";
import { snippet } from "./support/wording";

const DEMONSTRATION = /(^|\/)(examples?|tests?|fixtures?)(\/|$)/;

export const unstableKeys: Rule = {
  id: "unstable-keys",
  usualSeverity: "warning",
  summary: "Instances keyed by their place in a list",
  yieldsTo: "instance-churn",
  *check(context) {
    for (const block of context.run.blocks) {
      const { mode, loop } = block.declaration;
      const mayShift = loop && (mode === "managed" || mode === "module") && !hasNoInstances(block);
      const diagnostic = mayShift ? keyedByPosition(block, context) : undefined;
      if (diagnostic) yield diagnostic;
    }
  },
};

function keyedByPosition(block: ExpandedBlock, context: RuleContext): Diagnostic | undefined {
  const { declaration, loopCell } = block;
  const positional = positionalLoop(block, context);
  const { list, value } =
    positional ?? firstOfParallelLists(block, context) ?? firstOfCrossedLists(block, context) ?? {};
  if (!list || !value || !loopCell || !declaration.loop) return undefined;
  const members = value.kind === "mapping" ? [...value.entries.keys()].map((key) => string(key)) : membersOf(value);
  const isKnown =
    members.length > 1 && isWhollyKnown(value) && !hasSensitive(value) && allDistinct(members.map(canonicalText));
  const isOrdered = value.type.kind === "list" || value.type.kind === "map";
  if (!isKnown && (value.kind !== "opaque" || value.failed || !isOrdered)) return undefined;

  const [first, second] = members;
  const example =
    isKnown && positional && first && second && isKeyedByPosition(block)
      ? prose` Remove ${show(first, 40)}, and ${show(second, 40)} moves from key 1 to key 0.`
      : [];
  const at = declaration.loop.range;
  const deployed = isKnown && !isOnlyDemonstrated(block) ? positional : undefined;
  return {
    severity: deployed ? "warning" : "notice",
    at,
    cell: loopCell,
    argument: "",
    headline: prose`${declaration.address} is keyed by position in ${snippet(unwrap(list), context)}`,
    detail: prose`Adding or removing a member shifts the later ones to other keys, and Terraform changes or replaces those instances.${example}`,
    hint: prose`Use ${"for_each"} with keys that name the members.`,
    related: deployed ? wayOf(value, deployed.scope, at, prose`the list is made here`) : [],
    fixes: () => [deployed && keyByName(block, deployed, context)],
  };
}

/** `count = length(a)`, with the index used only to pick from `a` and from lists that run beside it. */
function firstOfParallelLists(
  { declaration, module }: ExpandedBlock,
  context: RuleContext,
): { list: Expression; value: Value } | undefined {
  const counted = declaration.loop?.name === "count" ? callTo("length", declaration.loop.value) : undefined;
  const [list] = counted?.args ?? [];
  const [value] = context.factAt("call", counted, module)?.args ?? [];
  if (!list || !value) return undefined;
  const picked = fieldUses("count", declaration.block.body, module.module)?.map((use) =>
    pickedFrom(parentOf(use, module.module)),
  );
  const picksOwn = picked?.some((each) => {
    // A map has positions only by way of its keys or values.
    const ordered = isMappingType(value.type) ? (callTo("keys", each) ?? callTo("values", each))?.args[0] : each;
    return value.type.kind !== "set" && ordered && sameExpression(ordered, list);
  });
  return picksOwn && !picked?.includes(undefined) ? { list, value } : undefined;
}

/** `count = length(a) * length(b)`, with the index divided up to pick a member of each. */
function firstOfCrossedLists(
  { declaration, module }: ExpandedBlock,
  context: RuleContext,
): { list: Expression; value: Value } | undefined {
  const product = declaration.loop?.name === "count" ? unwrap(declaration.loop.value) : undefined;
  if (product?.kind !== "binary" || product.operator !== "*") return undefined;
  const [first, second] = [product.left, product.right].map((side) => callTo("length", side));
  const fact = context.factAt("call", first, module);
  const [list, value] = [first?.args[0], fact?.args[0]];
  const uses = fieldUses("count", declaration.block.body, module.module) ?? [];
  const picks = (use: Expression): boolean =>
    ancestorsOf(use, module.module).some((node) => node.kind === "index" || callTo("element", node));
  return list && value && second && uses.length > 0 && uses.every(picks) ? { list, value } : undefined;
}

/** A library's example shows how to call it. Nobody edits that list on live infrastructure. */
function isOnlyDemonstrated({ module: { module, run } }: ExpandedBlock): boolean {
  const root = run.root.module.directory;
  return DEMONSTRATION.test(root) && !isWithin(root, module.directory);
}
