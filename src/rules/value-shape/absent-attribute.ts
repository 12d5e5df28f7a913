import { distinct } from "../../base/collections";
import { listOf, prose } from "../../base/prose";
import type { Fault } from "../../eval";
import { quoted } from "../../hcl/quote";
import { stepBase } from "../../hcl/walk";
import { hasAttribute } from "./wrong-name";
import { attributeOf } from "../../repair/keys/key-attributes";
import type { Proposal } from "../../repair/proposal";
import { replace } from "../../repair/edits";
import { elementsBehind, loopOfElement, noneFor } from "../../repair/loops";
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
