import { prose } from "../../base/prose";
import { moduleOf, ownBlock, type Scope } from "../../eval";
import type { For } from "../../hcl/ast";
import { mentions } from "../../hcl/queries";
import { unwrap } from "../../hcl/walk";
import { soleConsumers } from "../../project/loop-queries";
import { firstCharacter, interpolated, lastCharacter, replace } from "../../repair/edits";
import { ElementUses } from "../../repair/keys/element-uses";
import type { Proposal } from "../../repair/proposal";
import type { RuleContext } from "../support/context";

/** The `{ for ... : k => { for ... } }` that the block around this scope loops over. */
export function nestedFor(scope: Scope): { outer: For; inner: For } | undefined {
  const outer = ownBlock(scope)?.collection?.origin;
  const inner = outer?.kind === "for" && outer.key && !outer.groups ? unwrap(outer.value) : undefined;
  return outer?.kind === "for" && inner?.kind === "for" && inner.key ? { outer, inner } : undefined;
}

export function mergeNested(scope: Scope, context: RuleContext): Proposal[] {
  const { outer, inner } = nestedFor(scope) ?? {};
  const rekeys = outer && soleConsumers(outer, moduleOf(scope));
  if (!outer?.key || !inner?.key || !rekeys) return [];
  const padding = (side: RegExp): number => side.exec(context.text(outer))?.[1]?.length ?? 0;
  const edits = [
    replace({ ...firstCharacter(outer), end: outer.range.start + 1 + padding(/^\{( *)for/) }, "merge(["),
    replace({ ...outer.key.range, end: outer.value.range.start }, ""),
    replace({ ...lastCharacter(outer), start: outer.range.end - 1 - padding(/\S( *)\}$/) }, "]...)"),
  ];
  const title = prose`Merge the inner maps into one`;
  // Inner keys that say nothing of the outer element could collide, and merge would keep only the last.
  const prefixed = replace(inner.key, `"${interpolated(outer.key, context)}-${interpolated(inner.key, context)}"`);
  const isQualified = mentions(inner.key, outer.keyName?.name, outer.valueName.name);
  const readsKey = ElementUses.of(rekeys, moduleOf(scope))?.keys.length !== 0;
  if (isQualified) return [{ kind: "guess", title, edits, rekeys }];
  return readsKey ? [] : [{ kind: "guess", title, edits: [...edits, prefixed], rekeys }];
}
