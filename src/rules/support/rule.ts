import type { Group } from "../../base/collections";
import type { Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import type { Cell, Evaluation, Fault } from "../../eval";
import type { Proposal } from "../../repair/proposal";
import type { Severity } from "../../report/finding";
import type { Value } from "../../values/value";
import type { RuleContext } from "./context";

/** Configurations and ignore comments name these, so they never change. */
export type RuleId =
  | "constant-filter"
  | "duplicate-key"
  | "empty-dynamic"
  | "instance-churn"
  | "instance-reference"
  | "instance-removal"
  | "invalid-collection"
  | "invalid-dynamic"
  | "key-parsing"
  | "loop-cycle"
  | "loop-scope"
  | "missing-key"
  | "overwritten-key"
  | "plan-failure"
  | "sensitive-keys"
  | "unknown-count"
  | "unknown-keys"
  | "unstable-keys"
  | "unused-loop"
  | "value-shape";

/** A rule reads what one evaluation recorded. It evaluates nothing, and knows nothing of GitHub. */
export interface Rule<Kind extends Fault["kind"] = Fault["kind"]> {
  readonly id: RuleId;
  /** For the list of rules. Each finding has its own. */
  readonly usualSeverity: Severity;
  /** What it reports, with no full stop. It titles the rule in the list of rules and in SARIF. */
  readonly summary: string;
  /** The faults that it reports. Every fault has exactly one rule. */
  readonly claims?: {
    readonly kinds: readonly Kind[];
    /** For a kind that several rules share. */
    where?(fault: Fault & { readonly kind: Kind }, evaluation: Evaluation): boolean;
  };
  /** It also checks probes. Those try inputs that nobody is known to use, so there it only warns. */
  readonly checksProbes?: boolean;
  /** Whether its faults stop a plan depends on the state: an apply in stages may get past them. */
  readonly dependsOnState?: boolean;
  /** It compares instances with the base, and reports those that the change destroys. */
  readonly reportsDestruction?: boolean;
  /** A fix that causes one of its warnings is dropped, as is one that causes an error of any rule. */
  readonly vetoesFixes?: boolean;
  /** Where that rule has a finding at the same place, this one's is left out. */
  readonly yieldsTo?: RuleId;
  check?(context: RuleContext): Iterable<Diagnostic>;
  /** Reports faults that it claims, grouped by expression. Another rule may borrow its words for some outside loops. */
  explain?(groups: readonly Group<Fault & { readonly kind: Kind }>[], context: RuleContext): Iterable<Diagnostic>;
}

export function isClaimedBy({ claims }: Rule, fault: Fault, evaluation: Evaluation): boolean {
  if (!claims?.kinds.includes(fault.kind)) return false;
  return claims.where?.(fault, evaluation) ?? true;
}

/** Diagnostics that share a link are parts of one thing, which is one finding with one fix. */
export interface Part {
  readonly links: readonly string[];
  /** What to say of this and the other parts that one evaluation shows. */
  together(others: readonly Part[]): Partial<Diagnostic>;
}

/** A finding as one evaluation shows it. Diagnostics of one rule at one place become one finding. */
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
  readonly part?: Part;
  /** What to run in this deployment if no fix holds. The code in a command is an argument, not yet quoted. */
  readonly workaround?: { readonly hint: Prose; readonly commands: readonly Prose[] };
  /** What happens here, as a clause, for a finding that several deployments give in different ways. */
  readonly brief?: Prose;
  readonly hint?: Prose;
  readonly related?: readonly Pointer[];
  /** Given where the code is sound, and some of the data is not. */
  readonly culprits?: readonly Culprit[];
  /** The instances or keys that it strikes. One more than at the base makes the finding new. Never shown. */
  readonly occurrences?: readonly string[];
  /** Findings with no fix that share this are consequences of one thing, and are reported as one. */
  readonly sharedCause?: string;
  /** Best first. Of those that verify, the first that cures the most is offered, unless another gives other instances. */
  readonly fixes?: () => readonly (Proposal | undefined)[];
}

export interface Pointer {
  readonly at: Range;
  readonly message: Prose;
  readonly isCause?: boolean;
}

/** An entry that sets one element apart from those that work. */
export interface Culprit {
  /** What to look for in the data, best first. */
  readonly values: readonly Value[];
  readonly message: Prose;
}
