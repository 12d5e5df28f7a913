import type { Expression } from "../hcl/ast";
import { prose, type Prose } from "../model/prose";
import type { Range } from "../model/range";
import { sizeOf, type Value } from "../values/value";
import { LimitExceeded, MOST_ELEMENTS } from "./limits";

/** In elements, so that one limit bounds both time and memory. */
const COSTS = {
  instance: 5,
  nestedBlock: 2,
  round: 1,
  cell: 1,
  fault: 1,
  member: 0.25,
  character: 0.005,
  /** A part of a value that is compared or converted. */
  visit: 0.1,
  /** A member that is looked at in a search for a string. */
  glance: 0.005,
} as const;
const STEP_COST = 0.05;

/** One more is enough to trip the limit, so there is no need to make the rest. */
export const MOST_INSTANCES = MOST_ELEMENTS / COSTS.instance;

/** What one evaluation has used of its limit. */
export class Budget {
  private spent = 0;

  spend(on: keyof typeof COSTS, count: number, at: Range): void {
    if ((this.spent += COSTS[on] * count) > MOST_ELEMENTS) throw exhaustedAt(at);
  }

  /** For any expression, which is the evaluator's hottest path. */
  step(expr: Expression): void {
    if ((this.spent += STEP_COST) > MOST_ELEMENTS) throw exhaustedAt(expr.range);
  }

  /** For what a literal, a `for` or a function gives. One with an origin was paid for there. */
  spendOnResult(result: Value, at: Range): void {
    if (sizeOf(result) > MOST_ELEMENTS)
      throw new LimitExceeded(at, prose`one value has more than ${mostInWords()} elements`);
    if (result.origin) return;
    if (result.kind === "string") this.spend("character", result.value.length, at);
    else if (result.kind === "sequence") this.spend("member", result.items.length, at);
    else if (result.kind === "mapping") this.spend("member", result.entries.size, at);
  }
}

function exhaustedAt(at: Range): LimitExceeded {
  return new LimitExceeded(at, prose`its loops build more than ${mostInWords()} elements`);
}

const mostInWords = (): Prose => [MOST_ELEMENTS.toLocaleString("en-US")];
