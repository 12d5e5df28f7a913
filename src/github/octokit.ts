import { debug, info } from "@actions/core";
import { defaults } from "@actions/github/lib/utils";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { Octokit } from "@octokit/rest";

/** Over a whole run. An hourly limit resets later than anyone waits for a check. */
const MAX_SECONDS_WAITED = 180;
const CLIENT_ERRORS = [400, 401, 403, 404, 410, 422, 429, 451];

export function connect(token: string): Octokit {
  let waited = 0;
  const shouldWait = (seconds: number): boolean => {
    const total = waited + Math.max(seconds, 1);
    if (total > MAX_SECONDS_WAITED) return false;
    waited = total;
    info(`GitHub's rate limit was reached. Waiting ${seconds} s.`);
    return true;
  };
  return new (Octokit.plugin(retry, throttling))({
    // The runner's API address, and a fetch that honours its proxy settings.
    ...defaults,
    auth: token,
    userAgent: "tfloop",
    log: { debug, info: debug, warn: debug, error: debug },
    retry: { doNotRetry: CLIENT_ERRORS },
    throttle: { onRateLimit: shouldWait, onSecondaryRateLimit: shouldWait },
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A missing permission answers 403 or 404, but so does a rate limit. */
export function isRefusal(error: unknown): boolean {
  const status = statusOf(error);
  const message = messageOf(error);
  return /not accessible by/i.test(message) || ((status === 403 || status === 404) && !/rate limit/i.test(message));
}

/** After a server error or a dropped connection, which Octokit reports as 500, a write may have happened anyway. */
export function mayHaveHappened(error: unknown): boolean {
  return (statusOf(error) ?? 0) >= 500;
}

function statusOf(error: unknown): number | undefined {
  return error instanceof Error && "status" in error && typeof error.status === "number" ? error.status : undefined;
}
