import { groupBy, type Group } from "../../base/collections";
import type { Fault } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { dottedName } from "../../hcl/queries";
import { descendants, stepBase } from "../../hcl/walk";
import { hasAttribute } from "../../values/members";
import { elementType } from "../../values/type";
import { membersOf, opaque } from "../../values/value";
import type { RuleContext } from "./context";
import { ofKinds } from "./faults";

// Two faults in a looped block mention no loop, and still are about its own.

/** `var.users.name`, in a block with `for_each = var.users`. */
export function readsOfWholeCollection(context: RuleContext): Group<Fault>[] {
  return inLoopedBodies(context, (fault, loopArgument) => {
    const read = fault.kind === "no-attribute" ? dottedName(stepBase(fault.expr) ?? fault.expr) : undefined;
    return (
      read !== undefined && descendants(loopArgument).some((node) => dottedName(node) === read) && membersHave(fault)
    );
  });
}

/** `user.name`, in a block with `for_each = { for user in var.users : ... }`. */
export function readsOfForVariables(context: RuleContext): Group<Fault<"undeclared">>[] {
  return ofKinds(
    inLoopedBodies(context, (fault, loopArgument) => fault.kind === "undeclared" && declares(loopArgument, fault.root)),
    "undeclared",
  );
}

export function declares(loopArgument: Expression | undefined, name: string): boolean {
  return loopArgument?.kind === "for" && [loopArgument.keyName?.name, loopArgument.valueName.name].includes(name);
}

function membersHave(fault: Fault): boolean {
  if (fault.kind !== "no-attribute") return false;
  const [member = opaque(elementType(fault.object.type))] = membersOf(fault.object);
  return hasAttribute(member, fault.name);
}

function inLoopedBodies(
  context: RuleContext,
  isWanted: (fault: Fault, loopArgument: Expression) => boolean,
): Group<Fault>[] {
  const { run } = context;
  const faults = run.log.faults.filter((fault) => {
    const { instance: module, source } = fault.scope.cell;
    const loopArgument = source.kind === "loop-argument" ? undefined : source.declaration?.loop?.value;
    const isOwn = run.pass === "values" || module === run.root;
    return loopArgument !== undefined && isOwn && isWanted(fault, loopArgument) && !context.involvesLoop(fault);
  });
  return [...groupBy(faults, ({ expr }) => expr).values()];
}
