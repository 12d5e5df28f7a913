import type { CallFailure } from "../../functions/contract";
import type { Call, GetAttribute, Index } from "../../hcl/ast";
import { hasFailed, hasProviderObject, hasUnknown, type Value } from "../../values/value";
import type { Budget, Cost } from "./budget";
import type { Binding, Scope } from "./scope";

/** A reference, or a call whose result does not follow from its arguments alone. */
export type Question =
  | { readonly expr: GetAttribute | Index; readonly args?: undefined }
  | { readonly expr: Call; readonly args: readonly Value[] };

export type Answer = Value | CallFailure | undefined;

export interface Exchange {
  readonly question: Question;
  readonly binding: Binding | undefined;
  readonly inLoopArgument: boolean;
  readonly answer: Value | undefined;
}

/** All that an expression learns from its host. Where it would learn the same, it gives the same. */
export class Trace {
  readonly exchanges: Exchange[] = [];
  /** What it decoded. A run pays for each once, whoever decodes it. */
  readonly documents = new Set<Value>();
  /** The host's `checksDeadCode`, if that made a difference. */
  checksDeadCode?: boolean;
  /** False once it has met something that holds for this evaluation alone. */
  isPortable = true;
  private readonly asked = new Set<Question["expr"]>();
  private start: Cost;

  constructor(private readonly budget: Budget) {
    this.start = budget.cost;
  }

  /** Without the cells that it read, and without its documents. */
  get ownCost(): Cost {
    const { steps, elements } = this.budget.since(this.start);
    return { steps, elements: Math.max(0, elements) };
  }

  /** A reference has one value in all the rounds of a loop. */
  lacks(expr: GetAttribute | Index): boolean {
    return this.isPortable && !this.asked.has(expr);
  }

  /** `before` is what the budget had spent when the question was put. */
  add(question: Question, { binding, inLoopArgument }: Scope, answer: Answer, before: Cost): void {
    this.leaveOut(before);
    this.asked.add(question.expr);
    if (answer?.kind === "failure" || (answer && !isPortable(answer))) this.isPortable = false;
    else this.exchanges.push({ question, binding, inLoopArgument, answer });
  }

  addDocument(document: Value, before: Cost): void {
    this.leaveOut(before);
    this.documents.add(document);
  }

  private leaveOut(before: Cost): void {
    const { steps, elements } = this.budget.since(before);
    this.start = { steps: this.start.steps + steps, elements: this.start.elements + elements };
  }
}

/** An unknown value names the instance that it waits for, a provider's object refers to its run, and failures look alike. */
function isPortable(value: Value): boolean {
  return !hasUnknown(value) && !hasProviderObject(value) && !hasFailed(value);
}
