import { plainText, type Prose } from "../base/prose";
import { UsageError } from "../base/usage-error";

export interface ConfigProblem {
  readonly line: number;
  readonly cause: Prose;
}

/** A problem, with the keys and indexes that lead to it in place of a line. */
export interface Complaint {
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
