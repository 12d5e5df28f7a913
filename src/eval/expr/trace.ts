import type { CallFailure } from "../../functions/contract";
import type { Call, GetAttribute, Index } from "../../hcl/ast";
import { hasProviderObject, hasUnknown, type Value } from "../../values/value";
import type { Budget, Cost } from "./budget";
import type { Binding, Scope } from "./scope";

/** A reference, or a call whose result does not follow from its arguments alone. */
export type Question =
  | { readonly expr: GetAttribute | Index; readonly args?: undefined }
  | { readonly expr: Call; readonly args: readonly Value[] };

export interface Exchange {
  readonly question: Question;
  readonly binding: Binding | undefined;
  readonly inLoopArgument: boolean;
  readonly answer: Value | undefined;
}

/** All that an expression learns from its host. Where it would learn the same, it gives the same. */
export class Trace {
  readonly exchanges: Exchange[] = [];
  /** The host's `checksDeadCode`, if that made a difference. */
  checksDeadCode?: boolean;
  /** False once it has met something that belongs to one module instance. */
  isPortable = true;
  /** What the answers took, which is not the expression's own cost. */
  readonly spentByHost = { steps: 0, elements: 0 };
  private readonly asked = new Set<Question["expr"]>();

  constructor(private readonly budget: Budget) {}

  /** A reference has one value in all the rounds of a loop. */
  lacks(expr: GetAttribute | Index): boolean {
    return this.isPortable && !this.asked.has(expr);
  }

  add(
    question: Question,
    { binding, inLoopArgument }: Scope,
    answer: Value | CallFailure | undefined,
    before: Cost,
  ): void {
    const { steps, elements } = this.budget.since(before);
    this.spentByHost.steps += steps;
    this.spentByHost.elements += elements;
    this.asked.add(question.expr);
    // An unknown value names the instance that it waits for, and a provider's object refers to its run.
    if (answer?.kind === "failure" || (answer && (hasUnknown(answer) || hasProviderObject(answer))))
      this.isPortable = false;
    else this.exchanges.push({ question, binding, inLoopArgument, answer });
  }
}
