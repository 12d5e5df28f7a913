import { plainText, type Prose } from "../base/prose";
import { UsageError } from "../base/usage-error";
import type { OwnTables } from "../providers";
import type { Severity } from "../report/finding";

/** `.tfloop.yml`, with its paths relative to the tree's top. */
export interface Config {
  readonly rules: ReadonlyMap<string, Severity | "off">;
  /** True for a file or directory that is not searched for modules, and whose findings are not reported. */
  readonly excludes: (path: string) => boolean;
  readonly roots: readonly (RootConfig | RootPattern)[];
  readonly providerTables?: OwnTables;
  /** `download.allow`: hosts, each with or without the start of a path. */
  readonly allowedDownloads?: readonly string[];
}

/** An entry of `roots`, which is one deployment. */
export interface RootConfig {
  readonly path: string;
  readonly varFiles: readonly string[];
  readonly workspace?: string;
}

/** An entry of `roots` with `*` or `{name}` in it, as written. Each revision has its own matches. */
export interface RootPattern extends RootConfig {
  /** That of the configuration file. `path` is relative to it, and `varFiles` to each root. */
  readonly directory: string;
}

export function isPattern(root: RootConfig | RootPattern): root is RootPattern {
  return "directory" in root;
}

export const NO_CONFIG: Config = { rules: new Map(), excludes: () => false, roots: [] };

export interface ConfigProblem {
  readonly line: number;
  readonly cause: Prose;
}

/** A problem, with the keys and indexes that lead to it in place of a line. */
export interface KeyedProblem {
  readonly at: readonly PropertyKey[];
  readonly cause: Prose;
}

export class ConfigError extends UsageError {
  constructor(
    readonly file: string,
    readonly problems: readonly ConfigProblem[],
  ) {
    super(problems.map(({ line, cause }) => `${file}:${line}: ${plainText(cause)}`).join("\n"));
  }
}
