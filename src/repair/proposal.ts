import type { Prose } from "../base/prose";
import type { Range } from "../base/range";
import type { Declaration } from "../project/module";
import type { Edit } from "../report/fix";

/** A fix that has not been verified yet. Its text uses `\n`, and need not be indented or aligned. */
export interface Proposal {
  /** Its edit in the catalogue. The same edit at two sites is one reading of the mistake. */
  readonly id?: string;
  /**
   * `mechanical`: the mistake has one reading, and the edit gives the same result for every input that planned, apart
   * from its `effect` and `rekeys`. `guess`: it picks a name, a key or a meaning that the code does not state, or rests
   * on the values in sight. A guess is never safe.
   */
  readonly kind: "mechanical" | "guess";
  /** A poorer way to write the repair before it, and not another reading. It is tried only if no earlier one holds. */
  readonly isFallback?: boolean;
  readonly title: Prose;
  readonly edits: readonly Edit[];
  /** What it changes besides removing the fault. A fix that has an effect is unsafe. */
  readonly effect?: Prose;
  /** The blocks whose instances get other keys. */
  readonly rekeys?: readonly Declaration[];
  readonly diffOnly?: boolean;
  /** Where the value was built wrongly, if the edit shows that. */
  readonly cause?: Cause;
}

export interface Cause {
  readonly at: Range;
  readonly headline: Prose;
}
