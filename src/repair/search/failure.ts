import type { Group } from "../../base/collections";
import { moduleOf, type Evaluation, type Fault } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { literalString } from "../../hcl/queries";
import { stepBase } from "../../hcl/walk";
import { parentOf } from "../../project/queries";
import { opaque, type Value } from "../../values/value";
import type { Failure, Site } from "../suspect";

type Need = Omit<Failure, "fault" | "faults" | "scope" | "evaluation">;
type Operand = Pick<Site, "expr" | "value"> & Partial<Site>;

/** What the use needed, and the operands that it was given. The first is the one at fault. */
export function failureOf(faults: Group<Fault>, evaluation: Evaluation): { failure: Failure; operands: Group<Site> } {
  const [fault] = faults;
  const { instance, source } = fault.scope.cell;
  const [need, first, ...others] = needOf(fault);
  const siteOf = (operand: Operand): Site => ({ instance, declaration: source.declaration, path: [], ...operand });
  return {
    failure: { fault, faults, scope: fault.scope, evaluation, ...need },
    operands: [siteOf(first), ...others.map(siteOf)],
  };
}

function needOf(fault: Fault): [Need, Operand, ...Operand[]] {
  const { expr } = fault;
  const of = (operand: Expression, actual: Value, need?: Partial<Need>): [Need, Operand] => [
    { actual, ...need },
    { expr: operand, value: actual },
  ];
  switch (fault.kind) {
    case "no-attribute":
      return of(stepBase(expr) ?? expr, fault.object, { wanted: fault.name });
    case "no-element": {
      const lookup = expr.kind === "index" ? expr : undefined;
      return [
        ...of(stepBase(expr) ?? expr, fault.collection, { lookup, key: fault.key }),
        { expr: lookup?.key ?? expr },
      ];
    }
    case "wrong-type": {
      const { actual, expected, path } = fault.mismatch;
      const steps = path.map((step) => (typeof step === "string" ? step : undefined));
      return [
        { actual, expected },
        { expr, value: fault.value, path: steps },
      ];
    }
    case "not-iterable":
      return of(expr, fault.collection, { refusedBy: fault.by });
    case "loop-argument":
      return of(expr, fault.collection, { refusedBy: fault.loopArgument.name });
    case "call": {
      const { name: callee, args, expandsLast } = fault.call;
      const position = fault.failure.argument ?? 0;
      const need = { callee, wanted: callee === "lookup" ? literalString(args[1]) : undefined };
      const actual = fault.args[position] ?? opaque();
      const isSpread = expandsLast && position >= args.length - 1;
      const operand = isSpread
        ? { expr: args.at(-1) ?? expr, path: [undefined] }
        : { expr: args[position] ?? expr, value: actual };
      const others = args.filter((arg) => arg !== operand.expr).map((arg) => ({ expr: arg }));
      return [{ actual, ...need }, operand, ...others];
    }
    case "undeclared": {
      const next = parentOf(expr, moduleOf(fault.scope));
      return of(expr, opaque(), { wanted: next?.kind === "attribute" ? next.name : undefined });
    }
    case "instance-key":
      return of(stepBase(expr) ?? expr, opaque());
    default:
      return of(expr, opaque());
  }
}
