import { prose } from "../../base/prose";
import { lookUp, moduleOf, ownBlock, type ExpandedBlock, type Scope } from "../../eval";
import type { Index } from "../../hcl/ast";
import { dottedName, mentions } from "../../hcl/queries";
import { freeVariables, unwrap } from "../../hcl/walk";
import { attributesOf, parentOf, withSteps } from "../../project/queries";
import { isRequiredArgument } from "../../repair/argument-schemas";
import { after, edited, replace, spaced, wrap } from "../../repair/edits";
import type { Proposal } from "../../repair/proposal";
import type { RuleContext } from "../support/context";

/** The other block exists only under a condition, so read it under the same one. */
export function underOtherCondition(
  expr: Index,
  other: ExpandedBlock | undefined,
  scope: Scope,
  context: RuleContext,
): Proposal | undefined {
  const loopArgument =
    other?.module === scope.cell.instance && other.declaration.loop ? unwrap(other.declaration.loop.value) : undefined;
  const module = moduleOf(scope);
  const whole = withSteps(expr, module);
  // Null is a fair answer only as a whole value, not inside a string or a call.
  const isWholeValue =
    attributesOf(module).some(({ value }) => value === whole) || parentOf(whole, module)?.kind === "object";
  if (!loopArgument || !isWholeValue || isRequiredArgument(scope)) return undefined;

  let condition: string | undefined;
  if (
    loopArgument.kind === "conditional" &&
    context.text(expr.key) === "0" &&
    context.text(loopArgument.whenFalse) === "0"
  ) {
    condition = context.text(loopArgument.condition);
  }
  const own = ownBlock(scope)?.declaration.loop?.value;
  if (
    loopArgument.kind === "for" &&
    loopArgument.condition &&
    own &&
    dottedName(expr.key) === "each.key" &&
    context.text(loopArgument.collection) === context.text(own)
  ) {
    const fields = new Map([
      [loopArgument.keyName?.name, "each.key"],
      [loopArgument.valueName.name, "each.value"],
    ]);
    const renames = freeVariables(loopArgument.condition).flatMap((use) =>
      fields.has(use.name) ? [replace(use, fields.get(use.name) ?? "")] : [],
    );
    condition = mentions(loopArgument.key ?? loopArgument, loopArgument.keyName?.name)
      ? edited(loopArgument.condition, renames, context)
      : undefined;
  }
  if (condition === undefined) return undefined;
  return {
    kind: "guess",
    title: prose`Read it only where it is created`,
    edits: wrap(whole, `${condition} ? `, " : null"),
    effect: prose`The value is null wherever there is no such instance.`,
  };
}

/** A `for` that makes no instances reads a filtered block for every element. It takes the same filter. */
export function withOtherFilter(
  expr: Index,
  other: ExpandedBlock | undefined,
  scope: Scope,
  context: RuleContext,
): Proposal | undefined {
  const filtered = other?.module === scope.cell.instance ? other.declaration.loop?.value : undefined;
  const own = lookUp(scope, dottedName(expr.key) ?? "")?.loop;
  if (filtered?.kind !== "for" || !filtered.condition || own?.kind !== "for" || own.condition || own.groups)
    return undefined;
  const isInStep =
    context.text(own.collection) === context.text(filtered.collection) &&
    own.keyName?.name === dottedName(expr.key) &&
    dottedName(filtered.key ?? filtered) === filtered.keyName?.name;
  if (!isInStep || context.decidesLoop(scope)) return undefined;
  const names = new Map([
    [filtered.keyName?.name, own.keyName?.name],
    [filtered.valueName.name, own.valueName.name],
  ]);
  const renames = freeVariables(filtered.condition).map((use) => replace(use, names.get(use.name) ?? use.name));
  return {
    kind: "guess",
    title: prose`Read it only where it is created`,
    edits: [after(own.value, ` if${spaced(edited(filtered.condition, renames, context))}`)],
    effect: prose`The result has no entry where there is no such instance.`,
  };
}
