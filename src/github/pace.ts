import { info } from "@actions/core";
import { setTimeout as sleep } from "node:timers/promises";
import { headersOf, isRateLimit, isServerError } from "./failures";

/** GitHub asks for this much between two writes. */
const WRITE_GAP_MS = 1000;
/** Over a whole run. An hourly limit resets later than anyone waits for a check. */
const MAX_SECONDS_WAITED = 180;
/** For a rate limit that does not say when it ends. */
const USUAL_WAIT_SECONDS = 60;
const MAX_RETRIES = 3;

/** A `create` that failed may have succeeded, and sending it again would post it twice. */
export type RequestKind = "read" | "edit" | "create";

/** Decides when a request is sent, and whether it is sent again. Reads may overlap. Writes must come one at a time. */
export class Pace {
  private secondsWaited = 0;
  private rateLimit: Promise<void> | undefined;
  private writeGap: Promise<void> | undefined;

  async send<Answer>(kind: RequestKind, request: () => Promise<Answer>): Promise<Answer> {
    if (kind === "read") return this.persist(kind, request);
    await this.writeGap;
    return this.persist(kind, request).finally(() => {
      this.writeGap = sleep(WRITE_GAP_MS);
    });
  }

  private async persist<Answer>(kind: RequestKind, request: () => Promise<Answer>): Promise<Answer> {
    for (let retries = 0; ;) {
      await this.rateLimit;
      try {
        return await request();
      } catch (error) {
        if (isRateLimit(error) && this.waitsOut(error)) continue;
        if (!isServerError(error) || kind === "create" || ++retries > MAX_RETRIES) throw error;
        await sleep(retries ** 2 * 1000);
      }
    }
  }

  /** Requests that meet the same limit share one wait. */
  private waitsOut(error: unknown): boolean {
    if (this.rateLimit) return true;
    const seconds = Math.max(secondsToWait(error), 1);
    if (this.secondsWaited + seconds > MAX_SECONDS_WAITED) return false;
    this.secondsWaited += seconds;
    info(`GitHub's rate limit was reached. Waiting ${seconds} s.`);
    this.rateLimit = sleep(seconds * 1000).then(() => (this.rateLimit = undefined));
    return true;
  }
}

function secondsToWait(error: unknown): number {
  const headers = headersOf(error);
  const untilReset = Math.ceil(Number(headers["x-ratelimit-reset"]) - Date.now() / 1000) + 1;
  const told = [Number(headers["retry-after"]), headers["x-ratelimit-remaining"] === "0" ? untilReset : NaN];
  return told.find(Number.isFinite) ?? USUAL_WAIT_SECONDS;
}
