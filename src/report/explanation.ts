import type { Prose } from "../base/prose";
import type { Place } from "../base/range";
import type { DeploymentName } from "./deployment-name";
import type { UncheckedModule } from "./report";

/** What the loops of one root expand to. */
export interface Explanation {
  readonly deployment: DeploymentName;
  /** How many deployments the root has. */
  readonly deployments: number;
  /** The remote modules whose instances are missing here. */
  readonly unchecked: readonly UncheckedModule[];
  /** Every managed resource instance that we can name, addressed as Terraform does. */
  readonly instances: readonly string[];
  readonly loops: readonly ExplainedLoop[];
}

export interface ExplainedLoop {
  /** `module.a["x"].aws_instance.web` for a block, or the block type (`ingress`, `rule.filter`) for a `dynamic`. */
  readonly address: string;
  /** `single` is a block with no loop of its own, listed for the `dynamic` blocks in it. */
  readonly kind: "for_each" | "count" | "dynamic" | "single";
  readonly place: Place;
  readonly outcome: "expanded" | "fails" | "undecided";
  /** Why it fails or was not decided. */
  readonly reason?: Prose;
  readonly elements: readonly ExplainedElement[];
}

/** Values are HCL on one line, with `(known after apply)`, `(sensitive)` or `(not in the files)` for what is hidden. */
export interface ExplainedElement {
  /** `"web"` or `0`. Absent for a `single` block. */
  readonly key?: string;
  /** `each.value`, or the iterator's value. Absent for `count` and `single`. */
  readonly value?: string;
  /** The arguments of a block that a `dynamic` generated. */
  readonly arguments: readonly { readonly name: string; readonly value: string }[];
  /** The `dynamic` blocks inside this instance or block. */
  readonly blocks: readonly ExplainedLoop[];
}
