import type { Fault } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { dottedName } from "../../hcl/queries";
import { descendants, stepBase } from "../../hcl/walk";
import { hasAttribute } from "../../values/members";
import { elementType } from "../../values/type";
import { membersOf, opaque } from "../../values/value";

// Two faults in a looped block mention no loop, and still are about its own.

/** `var.users.name`, in a block with `for_each = var.users`. */
export function readsWholeCollection(fault: Fault): boolean {
  const loopArgument = fault.scope.cell.source.declaration?.loop?.value;
  const read = fault.kind === "no-attribute" ? dottedName(stepBase(fault.expr) ?? fault.expr) : undefined;
  if (!loopArgument || read === undefined) return false;
  return descendants(loopArgument).some((node) => dottedName(node) === read) && membersHave(fault);
}

/** `user.name`, in a block with `for_each = { for user in var.users : ... }`. */
export function readsForVariable(fault: Fault): boolean {
  return fault.kind === "undeclared" && declares(fault.scope.cell.source.declaration?.loop?.value, fault.root);
}

export function declares(loopArgument: Expression | undefined, name: string): boolean {
  return loopArgument?.kind === "for" && [loopArgument.keyName?.name, loopArgument.valueName.name].includes(name);
}

function membersHave(fault: Fault): boolean {
  if (fault.kind !== "no-attribute") return false;
  const [member = opaque(elementType(fault.object.type))] = membersOf(fault.object);
  return hasAttribute(member, fault.name);
}
