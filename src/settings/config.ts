import type { Severity } from "../report/finding";

/** `.tfloop.yml`, with its paths relative to the tree's top. */
export interface Config {
  readonly rules: ReadonlyMap<string, Severity | "off">;
  /** True for a file or directory that is not searched for modules, and whose findings are not reported. */
  readonly excludes: (path: string) => boolean;
  readonly roots: readonly RootConfig[];
}

/** One environment of a root. */
export interface RootConfig {
  readonly path: string;
  readonly varFiles: readonly string[];
  readonly workspace?: string;
}

export const NO_CONFIG: Config = { rules: new Map(), excludes: () => false, roots: [] };
