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
