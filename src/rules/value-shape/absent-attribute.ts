import { distinct } from "../../base/collections";
import { listOf, prose } from "../../base/prose";
import { moduleOf, type Fault, type Scope } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { quoted } from "../../hcl/quote";
import { stepBase } from "../../hcl/walk";
import { parentOf } from "../../project/queries";
import { fillsOptionalArgument } from "../../repair/argument-schemas";
import { replace } from "../../repair/edits";
import { elementsBehind, emptyOf, loopOfElement } from "../../repair/loops";
import type { Proposal } from "../../repair/proposal";
import { attributeOf, hasAttribute } from "../../values/members";
import type { Type } from "../../values/type";
import type { RuleContext } from "../support/context";

/** Some elements have the attribute and others leave it out, in a place where "none" has a plain meaning. */
export function allowAbsent(reads: readonly Fault<"no-attribute">[], context: RuleContext): Proposal | undefined {
  const edits = reads.map(({ expr, scope, name, object }) => {
    const element = stepBase(expr);
    const loop = element && loopOfElement(element, scope);
    const holders = loop ? elementsBehind(loop, scope, context).filter((other) => hasAttribute(other, name)) : [];
    const present = holders[0] && attributeOf(holders[0], name);
    if (!element || !present || object.kind !== "mapping") return undefined;
    // An attribute that only this element has may be the same one under a wrong name.
    if (![...object.entries.keys()].every((own) => holders.some((other) => hasAttribute(other, own)))) return undefined;
    const fallback = noneFor(expr, scope, present.type);
    return fallback && replace(expr, `lookup(${context.text(element)}, ${quoted(name)}, ${fallback})`);
  });
  if (!edits.every((edit) => typeof edit === "object")) return undefined;
  return {
    kind: "guess",
    title: prose`Let an element leave it out`,
    edits,
    effect: prose`An element without ${listOf(distinct(reads.map(({ name }) => name)))} is taken to have none.`,
  };
}

/** What stands for "none" in place of this expression: nothing to loop over, a filter not met, an argument not set. */
export function noneFor(expr: Expression, scope: Scope, type: Type | undefined): string | undefined {
  const parent = parentOf(expr, moduleOf(scope));
  if (parent?.kind === "for" && parent.condition === expr) return "false";
  const isLooped = parent ? parent.kind === "for" && parent.collection === expr : scope.inLoopArgument;
  if (isLooped) return emptyOf(type);
  return fillsOptionalArgument(expr, scope) ? "null" : undefined;
}
