import { namesOf } from "../../addresses/references";
import { distinct } from "../../base/collections";
import { listOf, prose } from "../../base/prose";
import { contains } from "../../base/range";
import { lookUp, moduleOf, type Fault, type Scope } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { soleItem } from "../../hcl/patterns";
import { branchesOf, callTo, dottedName } from "../../hcl/queries";
import { quoted } from "../../hcl/quote";
import { childrenOf, descendants, rootOf, stepBase } from "../../hcl/walk";
import { parentOf, withSteps } from "../../project/queries";
import { fillsOptionalArgument } from "../../repair/argument-schemas";
import { before, operand, replace } from "../../repair/edits";
import { elementsBehind, emptyOf, loopOfElement, typeLoopedOver } from "../../repair/loops";
import type { Proposal } from "../../repair/proposal";
import { attributeOf, hasAttribute } from "../../values/members";
import type { Type } from "../../values/type";
import type { RuleContext } from "../support/context";

/** Ways to read an attribute only where its object is there. All the reads are of the same object. */
export function nullObjectFixes(
  reads: readonly Fault<"no-attribute">[],
  context: RuleContext,
): (Proposal | undefined)[] {
  const [first] = reads;
  return first
    ? [guardDynamic(first, context), guardBlock(first, context), skipBlock(first, context), guardReads(reads, context)]
    : [];
}

/** A guard around the whole would also change the result for inputs that skip the read. */
function isAlwaysRead(read: Expression, whole: Expression): boolean {
  const skippable = descendants(whole).flatMap((node) => {
    if (node.kind === "conditional") return [node.whenTrue, node.whenFalse];
    if (node.kind === "for") return childrenOf(node).filter((child) => child !== node.collection);
    return node.kind === "binary" && ["&&", "||"].includes(node.operator) ? [node] : [];
  });
  return !skippable.some(({ range }) => contains(range, read.range));
}

function guardDynamic({ expr, scope }: Fault<"no-attribute">, context: RuleContext): Proposal | undefined {
  const loopArgument = context
    .facts("dynamic")
    .map((fact) => fact.expr)
    .find(({ range }) => contains(range, expr.range));
  const base = stepBase(expr);
  if (!loopArgument || !base || !dottedName(base) || lookUp(scope, rootOf(base)?.name ?? "")?.loop) return undefined;
  const empty = branchesOf(loopArgument).some((branch) => branch.kind === "object") ? "{}" : "[]";
  return {
    kind: isAlwaysRead(expr, loopArgument) ? "mechanical" : "guess",
    title: prose`Make no block when it is null`,
    edits: [replace(loopArgument, `${context.text(base)} == null ? ${empty} : ${operand(loopArgument, context)}`)],
  };
}

/** The loop of a resource or a module call reads an input that may be left out. */
function guardBlock({ expr, scope }: Fault<"no-attribute">, context: RuleContext): Proposal | undefined {
  const { kind, declaration } = scope.cell.source;
  const names = namesOf(stepBase(expr) ?? expr);
  if (kind !== "loop-argument" || !declaration?.loop || names[0] !== "var") return undefined;
  const input = names.join(".");
  const { name, value } = declaration.loop;
  const none = name === "count" ? "0" : callTo("toset", value) ? "toset([])" : "{}";
  return {
    kind: isAlwaysRead(expr, value) ? "mechanical" : "guess",
    title: prose`Make no instance when it is null`,
    edits: [replace(value, `${input} == null ? ${none} : ${operand(value, context)}`)],
  };
}

/** `for_each = [settings]` makes a block even where there are no settings. */
function skipBlock({ expr, scope }: Fault<"no-attribute">, context: RuleContext): Proposal | undefined {
  const loopArgument = loopOfElement(stepBase(expr) ?? expr, scope)?.dynamic?.forEach?.value;
  const object = soleItem(loopArgument);
  if (!loopArgument || !object || !rootOf(object)) return undefined;
  return {
    kind: "guess",
    title: prose`Make no block when it is null`,
    edits: [before(loopArgument, `${context.text(object)} == null ? [] : `)],
  };
}

function guardReads(reads: readonly Fault<"no-attribute">[], context: RuleContext): Proposal | undefined {
  const edits = reads.map(({ expr, scope }) => {
    const [object, whole] = [stepBase(expr), withSteps(expr, moduleOf(scope))];
    const none = noneFor(whole, scope, typeLoopedOver(whole, context));
    return object && dottedName(object) && none
      ? before(whole, `${context.text(object)} == null ? ${none} : `)
      : undefined;
  });
  if (!edits.every((edit) => edit !== undefined)) return undefined;
  return {
    kind: "guess",
    title: prose`Read it only where the object is set`,
    edits,
    effect: prose`An object that is null is taken to set nothing.`,
  };
}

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
function noneFor(expr: Expression, scope: Scope, type: Type | undefined): string | undefined {
  const parent = parentOf(expr, moduleOf(scope));
  if (parent?.kind === "for" && parent.condition === expr) return "false";
  const isLooped = parent ? parent.kind === "for" && parent.collection === expr : scope.inLoopArgument;
  if (isLooped) return emptyOf(type);
  return fillsOptionalArgument(expr, scope) ? "null" : undefined;
}
