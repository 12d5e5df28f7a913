import type { ModuleGraph } from "../../project/module-graph";
import type { TrustPolicy } from "../../remote";
import type { Config } from "../../settings/config";

export interface Settings {
  /** The directories to search for modules. */
  readonly paths: readonly string[];
  /** Stacked in order on every root. */
  readonly varFiles: readonly string[];
  /** The value of `terraform.workspace`. */
  readonly workspace?: string;
  /** False when the tree is a whole disk, which is not to be searched beyond `paths`. */
  readonly isRepository?: boolean;
  /** The whole repository, once a finding has made it worth searching. */
  readonly surroundings?: ModuleGraph;
  readonly config?: Config;
  /** Without it, only what `terraform init` installed is seen into. */
  readonly remote?: RemoteSettings;
  readonly onProgress?: (progress: Progress) => void;
}

export interface RemoteSettings {
  /** False leaves the cache as the only source. */
  readonly download: boolean;
  readonly job?: TrustPolicy["job"];
  readonly cacheDirectory?: string;
}

/** The step that is about to be taken. */
export interface Progress {
  readonly stage: "downloading" | "evaluating" | "verifying";
  readonly done: number;
  readonly total: number;
  readonly path: string;
}
