import type { Prose } from "../base/prose";
import type { Place } from "../base/range";
import type { DeploymentName } from "./deployment-name";
import type { Fix } from "./fix";

export type Severity = "error" | "warning" | "notice";

export const SEVERITY_RANK: Readonly<Record<Severity, number>> = { error: 2, warning: 1, notice: 0 };

/** A finding with one of these says that code was not checked, so other findings may be missing. */
export const UNCHECKED_RULES = ["syntax", "limit", "internal-error"] as const;

export interface Related {
  readonly place: Place;
  readonly message: Prose;
  /** It is the line of data that brings the fault, so a review comment belongs here. */
  readonly isCause?: boolean;
}

export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly place: Place;
  /** The block or local, as its own module names it. Empty for a finding about a whole file. */
  readonly address: string;
  /** One line with no full stop. */
  readonly headline: Prose;
  /** Sentences: what Terraform will do and why, with the real keys, and when it strikes. */
  readonly detail: Prose;
  /** The way out, in words. */
  readonly hint?: Prose;
  /** What the hint asks to run in each deployment. The code in a command is an argument, not yet quoted. */
  readonly commands?: readonly { readonly deployment: DeploymentName; readonly lines: readonly Prose[] }[];
  /** The chain from cause to failure, cause first. */
  readonly related: readonly Related[];
  /** Those whose values show it. Empty when types alone show it. */
  readonly deployments: readonly DeploymentName[];
  /** Hex digits that are unique in a report, and stay the same when lines move. */
  readonly fingerprint: string;
  /** The fingerprints of the findings that were folded into this one, so that a comment on any of them is kept. */
  readonly aliases?: readonly string[];
  /** Where Terraform fails, for a finding that is placed at its cause. */
  readonly failure?: Pick<Finding, "place" | "headline">;
  /** False for a finding in unchanged code that another error hid at the base. */
  readonly gates: boolean;
  readonly fix?: Fix;
}
