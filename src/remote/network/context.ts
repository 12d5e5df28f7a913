import type { Cache } from "../support/cache";
import type { Limits } from "../support/limits";
import type { Access, Job } from "../support/trust";
import type { HttpClient } from "./http";

/** What the steps of one package's download share. */
export interface Context {
  readonly access: Access;
  /** On the clock of `performance.now()`. */
  readonly deadline: number;
  readonly limits: Limits;
  readonly cache: Cache;
  readonly http: HttpClient;
  readonly job: Job | undefined;
  /** Counts unpacked bytes, and throws when the run has had its share. */
  readonly spend: (bytes: number) => void;
  /** Does a step once in a run for each key and kind of access. */
  readonly once: <Result>(key: string, step: () => Promise<Result>) => Promise<Result>;
}

export function timeLeft({ deadline }: Context): number {
  return Math.max(0, Math.ceil(deadline - performance.now()));
}
