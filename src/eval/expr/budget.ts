import { prose, type Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import type { Expression } from "../../hcl/ast";
import { MAX_PARTS, sizeOf, type Value } from "../../values/value";
import { LimitExceeded, MAX_ELEMENTS, MAX_STEPS } from "./limits";

/** Memory in elements, each some 400 bytes, and time in steps, each the evaluation of one expression. */
const COSTS = {
  instance: { elements: 5, steps: 20 },
  nestedBlock: { elements: 2, steps: 10 },
  round: { elements: 1, steps: 1 },
  cell: { elements: 1, steps: 10 },
  fault: { elements: 1, steps: 10 },
  fact: { elements: 0.5, steps: 1 },
  member: { elements: 0.25, steps: 1 },
  character: { elements: 0.01, steps: 0.02 },
  call: { elements: 0, steps: 3 },
  /** A part inside a value that is compared or searched. */
  visit: { elements: 0, steps: 4 },
  /** A part of a value that may be copied, as by a conversion. */
  copy: { elements: 0.1, steps: 1 },
} as const;

/** One more is enough to trip the limit, so there is no need to make the rest. */
export const MAX_INSTANCES = MAX_ELEMENTS / COSTS.instance.elements;

export interface Cost {
  readonly elements: number;
  readonly steps: number;
}

/** What one evaluation has used of its limits. */
export class Budget {
  private elements = 0;
  private steps = 0;
  /** The elements up to here may be in use for the rest of the evaluation. */
  private kept = 0;
  private readonly documents = new WeakSet<Value>();

  spend(on: keyof typeof COSTS, count: number, at: Range): void {
    this.add(COSTS[on], count, at);
  }

  affords({ elements, steps }: Cost): boolean {
    return this.elements + elements <= MAX_ELEMENTS && this.steps + steps <= MAX_STEPS;
  }

  /** For a result that is taken from an earlier evaluation. */
  spendAgain(cost: Cost, at: Range): void {
    this.add(cost, 1, at);
  }

  private add({ elements, steps }: Cost, count: number, at: Range): void {
    if ((this.elements += elements * count) > MAX_ELEMENTS)
      throw new LimitExceeded(at, prose`its loops build more than ${inWords(MAX_ELEMENTS)} elements`);
    if ((this.steps += steps * count) > MAX_STEPS) throw outOfSteps(at);
  }

  /** For any expression, which is the evaluator's hottest path. */
  step(expr: Expression): void {
    if (++this.steps > MAX_STEPS) throw outOfSteps(expr.range);
  }

  /** For what a literal, a `for` or a function gives. One with an origin was paid for there. */
  spendOnResult(result: Value, at: Range): void {
    if (sizeOf(result) > MAX_PARTS)
      throw new LimitExceeded(at, prose`one value has more than ${inWords(MAX_PARTS)} parts`);
    if (result.origin) return;
    if (result.kind === "string") this.spend("character", result.value.length, at);
    else if (result.kind === "sequence") this.spend("member", result.items.length, at);
    else if (result.kind === "mapping") this.spend("member", result.entries.size, at);
  }

  /** For decoded text. The same text gives the same value, which is paid for once. */
  spendOnDocument(document: Value, at: Range): void {
    if (this.documents.has(document)) return;
    this.documents.add(document);
    this.spend("member", sizeOf(document), at);
  }

  get spent(): number {
    return this.steps;
  }

  get cost(): Cost {
    return { elements: this.elements, steps: this.steps };
  }

  since({ elements, steps }: Cost): Cost {
    return { elements: this.elements - elements, steps: this.steps - steps };
  }

  /** A point to `release` back to. */
  get held(): number {
    return this.elements;
  }

  /** Gives back the memory of what was built since `held` and is now garbage. The time stays spent. */
  release(held: number): void {
    this.elements = Math.max(held, this.kept);
  }

  /** Puts all that is built so far beyond `release`, because some of it went into a cache. */
  keep(): void {
    this.kept = this.elements;
  }
}

function outOfSteps(at: Range): LimitExceeded {
  return new LimitExceeded(at, prose`its loops take more than ${inWords(MAX_STEPS)} steps`);
}

const inWords = (count: number): Prose => [count.toLocaleString("en-US")];
