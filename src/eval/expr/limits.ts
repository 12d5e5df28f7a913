import { prose, type Prose } from "../../base/prose";
import type { Range } from "../../base/range";

/** Loop rounds, instances and collection members that one evaluation of a root may hold. It bounds memory. */
export const MAX_ELEMENTS = 2_000_000;
/** Bounds the time of one evaluation. Joining 1,500 rows with themselves on one comparison takes 14,000,000. */
export const MAX_STEPS = 100_000_000;
export const MAX_MODULE_DEPTH = 32;
/** How many locals, variables, outputs and resources one value may pass through in a row. */
export const MAX_REFERENCE_DEPTH = 10_000;

/** Ends one evaluation. Unlike a fault, nothing in the user's code can catch it. */
export class LimitExceeded extends RangeError {
  constructor(
    readonly range: Range,
    readonly reason: Prose,
  ) {
    super("limit exceeded");
  }
}

export function tooDeep(at: Range): LimitExceeded {
  return new LimitExceeded(at, prose`its values refer to each other in a longer chain than tfloop can follow`);
}
