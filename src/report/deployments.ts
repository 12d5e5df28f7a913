import type { Prose } from "../base/prose";
import type { DeploymentName } from "./deployment-name";

/** What `tfloop roots` prints. */
export interface DeploymentList {
  readonly deployments: readonly ListedDeployment[];
  /** The Terragrunt units that a check would leave out. The reason is a clause. */
  readonly unchecked: readonly { readonly directory: string; readonly source?: string; readonly reason: Prose }[];
}

/** A deployment, as `tfloop roots` lists it. */
export interface ListedDeployment {
  readonly name: DeploymentName;
  /** Where it is run. */
  readonly directory: string;
  /** The root module's directory. */
  readonly root: string;
  /** Lowest precedence first, with those that Terraform loads by itself. */
  readonly varFiles: readonly string[];
  readonly workspace?: string;
  readonly finder: string;
  readonly certainty: "stated" | "inferred" | "guess";
  readonly reason: Prose;
  readonly holdsState: boolean;
  /** The variables whose values we lack, in whole or in part, grouped by why. */
  readonly opaque: readonly { readonly variables: readonly string[]; readonly reason: Prose }[];
}
