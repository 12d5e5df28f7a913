import { groupBy, type Group } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import type { Fault } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { argumentOf } from "../../hcl/queries";
import { expressionsGiven } from "../../project/deployment";
import { hasOpaque, hasSensitive } from "../../values/value";
import { wayOf } from "../support/chain";
import type { RuleContext } from "../support/context";
import { errorFor } from "../support/errors";
import type { Diagnostic } from "../support/rule";
import { shown, snippet } from "../support/wording";

type Failed = Fault<"condition">;

const MAX_MESSAGE_LENGTH = 300;

/** The faults are those of one condition. A validation is reported at each place that gives it a value. */
export function failedCondition(faults: Group<Failed>, context: RuleContext): Diagnostic[] {
  if (faults[0].check.type === "validation")
    return [...groupBy(faults, givenAt).values()].map((same) => rejectedValue(same, context));
  const [fault] = faults;
  const { address } = fault.scope.cell.source;
  return [
    errorFor(faults, context, {
      subject: context.text(fault.expr),
      headline: prose`A precondition of ${address} fails`,
      detail: prose`${snippet(fault.expr, context)} is false.${authorSays(fault)}`,
    }),
  ];
}

function givenAt({ scope: { cell }, expr }: Failed): Expression {
  const { caller, run } = cell.instance;
  const { name = "" } = cell.source;
  const variable = cell.instance.module.variables.get(name);
  const given = caller
    ? argumentOf(caller.block.declaration.block, name)
    : expressionsGiven(run.project.loader, run.deployment, name).at(-1);
  return given ?? (variable && argumentOf(variable, "default")) ?? expr;
}

function rejectedValue(faults: Group<Failed>, context: RuleContext): Diagnostic {
  const [fault] = faults;
  const { expr, scope } = fault;
  const { instance, source } = scope.cell;
  const at = givenAt(fault).range;
  const value = instance.cells.get(source.address)?.value;
  const isTelling = value !== undefined && !hasOpaque(value) && !hasSensitive(value);
  const calls = faults.map((each) => each.scope.cell.instance.address.text).filter(Boolean);
  const call = instance.caller?.block.declaration.address;
  return {
    severity: "error",
    at,
    cell: scope.cell,
    argument: scope.argument,
    subject: `${call ?? ""} ${context.text(expr)}`,
    occurrences: calls,
    headline: prose`${source.address}${call ? prose` of ${call}` : []} fails its validation`,
    detail: prose`${isTelling ? prose`It is ${shown(value, scope)}, so ` : []}${snippet(expr, context)} is false.${authorSays(fault)} ${"terraform plan"} fails${calls.length > 0 ? prose` in ${listOf(calls, 3)}` : []}.`,
    related: [
      ...(value ? wayOf(value, scope, at, prose`the value is made here`) : []),
      { at: expr.range, message: prose`this is the condition` },
    ],
  };
}

function authorSays({ message }: Failed): Prose {
  if (message.kind !== "string" || message.sensitive) return [];
  const text = message.value.replace(/\s+/g, " ").trim();
  // It is cut between words, since half of a secret would not be masked.
  const cut = text.length > MAX_MESSAGE_LENGTH ? `${text.slice(0, MAX_MESSAGE_LENGTH).replace(/\S*$/, "")}…` : text;
  return prose` Its message is: ${cut}`;
}
