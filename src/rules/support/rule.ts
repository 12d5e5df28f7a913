import type { Cell } from "../../eval/graph/cell";
import type { Severity } from "../../report/finding";
import type { Edit } from "../../report/fix";
import type { Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import type { Declaration } from "../../project/module";
import type { Evidence } from "../../eval/result";

/** A rule reads what one evaluation recorded. It evaluates nothing, and knows nothing of GitHub. */
export interface Rule {
  readonly id: string;
  /** For the list of rules. Each finding has its own. */
  readonly usualSeverity: Severity;
  /** What it reports, with no full stop. It titles the rule in the list of rules and in SARIF. */
  readonly summary: string;
  check(evidence: Evidence): Iterable<Draft>;
}

/** A finding as one evaluation shows it. Drafts of one rule at one place become one finding. */
export interface Draft {
  readonly severity: Severity;
  readonly at: Range;
  /** The declaration that it lies in. */
  readonly cell: Cell;
  readonly argument: string;
  /** Tells it from the rule's other findings in the same argument. */
  readonly subject?: string;
  readonly headline: Prose;
  readonly detail: Prose;
  /** What happens here, as a clause, for a finding that several environments give in different ways. */
  readonly brief?: Prose;
  readonly hint?: Prose;
  readonly related?: readonly Pointer[];
  /** The instances or keys that it strikes. One more than at the base makes the finding new. Never shown. */
  readonly occurrences?: readonly string[];
  /** Findings with no fix that share this are consequences of one thing, and are reported as one. */
  readonly sharedCause?: string;
  /** Best first. The first that passes verification is offered, unless another passes and gives other instances. */
  readonly fixes?: () => readonly (Proposal | undefined)[];
}

export interface Pointer {
  readonly at: Range;
  readonly message: Prose;
}

/** A fix that has not been verified yet. Its text uses `\n`, and need not be indented or aligned. */
export interface Proposal {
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
}
