import type { Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import type { Cell } from "../../eval";
import type { Proposal } from "../../repair/proposal";
import type { Severity } from "../../report/finding";
import type { RuleContext } from "./context";

/** A rule reads what one evaluation recorded. It evaluates nothing, and knows nothing of GitHub. */
export interface Rule {
  readonly id: string;
  /** For the list of rules. Each finding has its own. */
  readonly usualSeverity: Severity;
  /** What it reports, with no full stop. It titles the rule in the list of rules and in SARIF. */
  readonly summary: string;
  check(context: RuleContext): Iterable<Diagnostic>;
}

/** A finding as one evaluation shows it. Drafts of one rule at one place become one finding. */
export interface Diagnostic {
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
