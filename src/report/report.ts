import type { Prose } from "../base/prose";
import type { Place } from "../base/range";
import type { DeploymentName } from "./deployment-name";
import { SEVERITY_RANK, type Finding } from "./finding";

export interface Report {
  /** Worst first, then by path and line. Against a base, only what is new. */
  readonly findings: readonly Finding[];
  /** How many errors and warnings the base already had. Absent in an audit. */
  readonly existing?: number;
  /** What the change does to each block that gains, loses or moves instances. Absent in an audit. */
  readonly changes?: readonly ChangedBlock[];
  /** The ignore comments that the change adds. Absent in an audit. */
  readonly addedIgnores?: readonly AddedIgnore[];
  /** The changed var, Terragrunt and data files that some deployment reads. Absent in an audit. */
  readonly inputs?: readonly ChangedInput[];
  /** The loops that the change edits or feeds, and whose keys we lack. Absent in an audit. */
  readonly undecided?: readonly UndecidedLoop[];
  /** What was not looked at, and is no finding. */
  readonly unchecked?: readonly (UncheckedFile | UncheckedModule)[];
  /** How many module directories were checked. */
  readonly modules: number;
  /** Block-level loops. A loop is decided when we know its keys, or that it fails. */
  readonly loops: { readonly total: number; readonly decided: number };
  /** The text of every file that a finding or a fix points into, with secrets blanked out. A file that is secret is absent. */
  readonly sources: ReadonlyMap<string, string>;
}

export interface ChangedInput {
  readonly path: string;
  readonly deployments: readonly DeploymentName[];
}

export interface UndecidedLoop {
  /** As its own module names it. */
  readonly address: string;
  readonly place: Place;
  /** Such as `var.region`. Absent where we cannot name it. */
  readonly lacks?: string;
  readonly remedy: Prose;
  /** Those in which it is undecided. */
  readonly deployments: readonly DeploymentName[];
  readonly isDecidedElsewhere: boolean;
}

export interface UncheckedFile {
  readonly path: string;
  /** For Terragrunt units, the sentence that names them and gives the cause. */
  readonly why?: Prose;
  readonly reason: "syntax" | "file-limit" | "evaluation-limit" | "encrypted" | "template" | "unit";
}

/** A remote module that stayed opaque, at the base and at the head. */
export interface UncheckedModule {
  /** The first file of the repository that calls it, or that leads to it. */
  readonly path: string;
  readonly reason: "module";
  /** Without credentials. The call's address, where the source is not written out. */
  readonly source: string;
  readonly version?: string;
  /** The addresses of its calls. */
  readonly calls: readonly string[];
  /** The Terragrunt units that run it, in which case it has no calls. */
  readonly units?: readonly string[];
  /** One word, such as `not-found`, `timeout` or `not-cached`. */
  readonly cause: string;
  /** A clause, such as "registry.example.com answered 404 (not found)". */
  readonly why: Prose;
}

export interface AddedIgnore {
  readonly place: Place;
  readonly rules: readonly string[];
  /** The user's own words. */
  readonly reason?: string;
}

export interface ChangedBlock {
  readonly deployment: DeploymentName;
  readonly address: string;
  readonly instances: readonly InstanceChange[];
}

/** `forget` is what a `removed` block with `destroy = false` does. */
export type Action = "add" | "import" | "move" | "forget" | "destroy";

export interface InstanceChange {
  readonly action: Action;
  /** It ends in `[*]` where it stands for all the instances of a block. */
  readonly address: string;
  /** Where a `moved` block, or Terraform itself, takes it from. */
  readonly from?: string;
  /** The files do not show which keys the block has, or what the module holds. */
  readonly lacks?: "keys" | "contents";
}

export const FAIL_ON = ["error", "warning", "never"] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** Our own failure gates whatever `failOn` says, so that no job is green without having looked. */
export function gatingFindings(report: Report, failOn: FailOn): Finding[] {
  const least = failOn === "never" ? Infinity : SEVERITY_RANK[failOn];
  return report.findings.filter(
    ({ rule, gates, severity }) => rule === "internal-error" || (gates && SEVERITY_RANK[severity] >= least),
  );
}
