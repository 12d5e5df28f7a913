import { distinct, groupBy, type Group } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import { calledModule, lookUp, ownBlock, type Fact, type Fault, type Scope } from "../../eval";
import { argumentOf, mentions } from "../../hcl/queries";
import type { Expression } from "../../hcl/ast";
import { rootOf, stepBase } from "../../hcl/walk";
import { lacksValueStep, misreadIterator } from "../../repair/catalogue/names";
import { replace } from "../../repair/edits";
import { isInSomeElement, loopOfElement } from "../../repair/loops";
import type { Proposal } from "../../repair/proposal";
import { repairsFor } from "../../repair/search";
import type { Value } from "../../values/value";
import { wayOf } from "../support/chain";
import type { RuleContext } from "../support/context";
import { errorFor, unless } from "../support/errors";
import { misreadOf } from "../support/faults";
import { releaseThatMayTake } from "../support/lock";
import type { Culprit, Diagnostic, Rule } from "../support/rule";
import { aValue, named, snippet } from "../support/wording";
import { declareAttributes, droppedAttribute } from "./dropped-attribute";
import { shapeMessage, valueAtFault } from "./messages";
import { fillAttributes } from "./missing-attributes";

const MAX_CULPRITS = 3;

export const valueShape: Rule = {
  id: "value-shape",
  usualSeverity: "error",
  summary: "An element that lacks the shape that its use needs",
  claims: {
    kinds: ["no-attribute", "no-element", "wrong-type", "branches", "call"],
    where: (fault, evaluation) => misreadOf(fault, evaluation) === "value",
  },
  *explain(claimed, context) {
    // Several reads of one wrongly shaped element have one cause.
    for (const groups of groupBy(claimed, ([fault]) => causeOf(fault, context)).values()) {
      if (!followsFromLoopArgument(groups[0][0], context)) yield errorOf(groups, context);
    }
  },
  *check(context) {
    yield* alwaysCaught(context);
    for (const [fact] of groupBy(context.facts("never-numeric"), ({ expr }) => expr).values()) {
      if (context.dependsOnElement(fact.expr, fact.scope)) yield neverNumeric(fact, context);
    }
  },
};

/** An element of a collection that is wrongly shaped itself has nothing new to say. */
function followsFromLoopArgument({ scope, latent }: Fault, context: RuleContext): boolean {
  const loopCell = ownBlock(scope)?.loopCell;
  if (!latent || loopCell === scope.cell) return false;
  return context.faults(valueShape).some(([other]) => other.scope.cell === loopCell);
}

function causeOf(fault: Fault, context: RuleContext): unknown {
  const binding = fault.kind === "no-attribute" ? lookUp(fault.scope, rootOf(fault.expr)?.name ?? "") : undefined;
  if (!binding || fault.kind !== "no-attribute" || fault.expr.kind !== "attribute") return fault.expr;
  const { range } = binding.loop ?? binding.dynamic?.block ?? fault.scope.cell.source;
  return [range.path, range.start, context.text(fault.expr.object), misreadIterator(fault)?.name].join();
}

function errorOf(groups: Group<Group<Fault>>, context: RuleContext): Diagnostic {
  const [faults] = groups;
  const [fault] = faults;
  const firsts = groups.map(([first]) => first);
  const value = valueAtFault(fault);
  const alike = firsts
    .slice(1)
    .map(({ expr }) => ({ at: expr.range, message: prose`${snippet(expr, context)} fails in the same way` }));
  // A wrong name fails whatever the element holds.
  const isMisnamed = fault.kind === "no-attribute" && (lacksValueStep(fault) || misreadIterator(fault) !== undefined);
  const dropped = fault.kind === "no-attribute" ? droppedAttribute(fault) : undefined;
  const way = value && !isMisnamed ? wayOf(value, fault.scope, fault.expr.range, flawOf(fault, value)) : [];
  const typed = dropped ? [{ at: dropped.objectType.range, message: prose`this type drops the attribute` }] : [];
  const diagnostic = errorFor(faults, context, {
    ...shapeMessage(fault, context),
    severity: faults.every((each) => each.kind === "branches" && each.mayBeIgnored) ? "warning" : "error",
    subject: fault.kind === "no-attribute" ? fault.name : fault.kind === "call" ? fault.call.name : fault.kind,
    anyElement: isMisnamed,
    culprits: faults.slice(0, MAX_CULPRITS).flatMap((each) => culpritOf(each, context)),
    related: [...way, ...typed, ...alike],
    alike: groups.slice(1),
    fixes: () => [dropped && declareAttributes(groups, context), fillAttributes(fault, context)],
  });
  const doubt = fault.kind === "wrong-type" ? releaseThatMayTake(fault) : undefined;
  return doubt ? unless(doubt, diagnostic) : diagnostic;
}

/** An element that lacks what others of its loop have. */
function culpritOf(fault: Fault, context: RuleContext): Culprit[] {
  const loop = loopOfElement(stepBase(fault.expr) ?? fault.expr, fault.scope);
  if (fault.kind !== "no-attribute" || !loop) return [];
  const isOdd = isInSomeElement(fault.name, loop, fault.scope, context);
  return isOdd ? [{ values: [fault.object], message: flawOf(fault, fault.object) }] : [];
}

function flawOf(fault: Fault, value: Value): Prose {
  if (fault.kind !== "no-attribute" || value.kind !== "mapping") return prose`this is ${aValue(value)}`;
  return droppedAttribute(fault) ? prose`this has ${fault.name}` : prose`this has no ${fault.name}`;
}

/** `each.value.port`, where its declared type has no `port` and the element of another loop here has. */
function readsWrongLoop(fault: Fault<"no-attribute">, call: Expression, context: RuleContext): boolean {
  const other = fault.object.kind === "opaque" ? misreadIterator(fault) : undefined;
  const loop = loopOfElement(stepBase(fault.expr) ?? fault.expr, fault.scope);
  if (!other || !loop || mentions(call, other.name)) return false;
  return !isInSomeElement(fault.name, loop, fault.scope, context);
}

/** A misread iterator inside `try()` plans, and always gives the fallback. */
function* alwaysCaught(context: RuleContext): Iterable<Diagnostic> {
  const caught = context
    .facts("caught")
    .flatMap(({ fault, expr }) =>
      fault.kind === "no-attribute" && (lacksValueStep(fault) || readsWrongLoop(fault, expr, context)) ? [fault] : [],
    );
  for (const group of groupBy(caught, (fault) => causeOf(fault, context)).values()) {
    const reads = [...groupBy(group, ({ expr }) => expr).values()];
    const [{ expr, scope }] = group;
    const name = rootOf(expr)?.name ?? "";
    const other = misreadIterator(group[0])?.name;
    const cause = other
      ? prose`The element of ${name} has no such attribute, and that of ${other} has.`
      : prose`${name} has only ${"key"} and ${"value"}.`;
    yield {
      severity: "warning",
      at: expr.range,
      cell: scope.cell,
      argument: scope.argument,
      subject: "try",
      headline: prose`${snippet(expr, context)} can never succeed, so ${"try()"} always falls back`,
      detail: prose`${cause} Terraform plans, and ignores what the element says for ${listOf(distinct(group.map((each) => each.name)))}.`,
      hint: prose`Read it from ${`${other ?? name}.value`}.`,
      fixes: () =>
        repairsFor(group, context, reads).map((each) => ({
          ...each,
          effect: prose`The values that were ignored now apply.`,
        })),
    };
  }
}

function neverNumeric({ expr, scope, value }: Fact<"never-numeric">, context: RuleContext): Diagnostic {
  const [cause] = value.kind === "unknown" ? value.causes : [];
  const { address } = scope.cell.source;
  return {
    severity: "warning",
    at: expr.range,
    cell: scope.cell,
    argument: scope.argument,
    subject: "number",
    headline: prose`${scope.argument} of ${address} takes a number, and gets an id`,
    detail: prose`${named(expr, scope, context)} is ${cause?.name ?? ""}, which is never numeric. The plan passes while it is unknown, and the apply fails.`,
    hint: prose`Give the input the type ${"string"}.`,
    related: cause ? [{ at: cause.range, message: prose`the id is made here` }] : [],
    fixes: () => [takeString(scope)],
  };
}

function takeString(scope: Scope): Proposal | undefined {
  const block = ownBlock(scope);
  const variable =
    block?.declaration.mode === "module" ? calledModule(block)?.variables.get(scope.argument) : undefined;
  const type = variable && argumentOf(variable, "type");
  return (
    type && {
      kind: "guess",
      title: prose`Take the id as a string`,
      edits: [replace(type, "string")],
      effect: prose`The input changes its type for every caller.`,
    }
  );
}
