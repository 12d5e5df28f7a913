import { only } from "../../base/collections";
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { lookUp, moduleOf, type Fault } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { branchesOf, callTo, dottedName } from "../../hcl/queries";
import { childrenOf, descendants, rootOf, stepBase } from "../../hcl/walk";
import { withSteps } from "../../project/queries";
import { before, operand, replace } from "../../repair/edits";
import { loopOfElement, typeLoopedOver } from "../../repair/loops";
import type { Proposal } from "../../repair/proposal";
import type { RuleContext } from "../support/context";
import { noneFor } from "./absent-attribute";

/** Ways to read an attribute only where its object is there. All the reads are of the same object. */
export function nullObjectFixes(
  reads: readonly Fault<"no-attribute">[],
  context: RuleContext,
): (Proposal | undefined)[] {
  const [first] = reads;
  return first
    ? [guardHeader(first, context), guardBlock(first, context), skipBlock(first, context), guardReads(reads, context)]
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

function guardHeader({ expr, scope }: Fault<"no-attribute">, context: RuleContext): Proposal | undefined {
  const header = context
    .facts("dynamic")
    .map((fact) => fact.expr)
    .find(({ range }) => contains(range, expr.range));
  const base = stepBase(expr);
  if (!header || !base || !dottedName(base) || lookUp(scope, rootOf(base)?.name ?? "")?.loop) return undefined;
  const empty = branchesOf(header).some((branch) => branch.kind === "object") ? "{}" : "[]";
  return {
    kind: isAlwaysRead(expr, header) ? "mechanical" : "guess",
    title: prose`Make no block when it is null`,
    edits: [replace(header, `${context.text(base)} == null ? ${empty} : ${operand(header, context)}`)],
  };
}

/** The loop of a resource or a module call reads an input that may be left out. */
function guardBlock({ expr, scope }: Fault<"no-attribute">, context: RuleContext): Proposal | undefined {
  const { kind, declaration } = scope.cell.source;
  const input = dottedName(stepBase(expr) ?? expr);
  if (kind !== "loop-argument" || !declaration?.loop || !input?.startsWith("var.")) return undefined;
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
  const header = loopOfElement(stepBase(expr) ?? expr, scope)?.dynamic?.forEach?.value;
  const object = header?.kind === "tuple" ? only(header.items) : undefined;
  if (!header || !object || !rootOf(object)) return undefined;
  return {
    kind: "guess",
    title: prose`Make no block when it is null`,
    edits: [before(header, `${context.text(object)} == null ? [] : `)],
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
