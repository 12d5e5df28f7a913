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

/*
 * Two faults in a looped block mention no loop, and still are about its own: reading the collection as if it were one
 * element, and reading a variable of the header's `for` outside it.
 */

export function readsOfWholeCollection(context: RuleContext): Group<Fault>[] {
  return inLoopedBodies(context, (fault, header) => {
    const read = fault.kind === "no-attribute" ? dottedName(stepBase(fault.expr) ?? fault.expr) : undefined;
    return read !== undefined && descendants(header).some((node) => dottedName(node) === read) && membersHave(fault);
  });
}

export function readsOfHeaderVariables(context: RuleContext): Group<Fault<"undeclared">>[] {
  return ofKinds(
    inLoopedBodies(context, (fault, header) => fault.kind === "undeclared" && declares(header, fault.root)),
    "undeclared",
  );
}

export function declares(header: Expression | undefined, name: string): boolean {
  return header?.kind === "for" && [header.keyName?.name, header.valueName.name].includes(name);
}

function membersHave(fault: Fault): boolean {
  if (fault.kind !== "no-attribute") return false;
  const [member = opaque(elementType(fault.object.type))] = membersOf(fault.object);
  return hasAttribute(member, fault.name);
}

function inLoopedBodies(context: RuleContext, isWanted: (fault: Fault, header: Expression) => boolean): Group<Fault>[] {
  const { run } = context;
  const faults = run.log.faults.filter((fault) => {
    const { instance: module, source } = fault.scope.cell;
    const header = source.kind === "loop-argument" ? undefined : source.declaration?.loop?.value;
    const isOwn = run.pass === "values" || module === run.root;
    return header !== undefined && isOwn && isWanted(fault, header) && !context.involvesLoop(fault);
  });
  return [...groupBy(faults, ({ expr }) => expr).values()];
}
