// What an error from Octokit means.

interface Failure {
  readonly status?: number;
  readonly response?: { readonly headers?: Readonly<Record<string, string | undefined>> };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function headersOf(error: unknown): Readonly<Record<string, string | undefined>> {
  return failureOf(error).response?.headers ?? {};
}

export function isRateLimit(error: unknown): boolean {
  const { status } = failureOf(error);
  const isSpent = headersOf(error)["x-ratelimit-remaining"] === "0" || /rate limit/i.test(messageOf(error));
  return status === 429 || (status === 403 && isSpent);
}

/** A missing permission answers 403 or 404, but so does a rate limit. */
export function isRefusal(error: unknown): boolean {
  const { status } = failureOf(error);
  return /not accessible by/i.test(messageOf(error)) || ((status === 403 || status === 404) && !isRateLimit(error));
}

/** Octokit reports a dropped connection as one too. After either, a write may have happened anyway. */
export function isServerError(error: unknown): boolean {
  return (failureOf(error).status ?? 0) >= 500;
}

function failureOf(error: unknown): Failure {
  return error instanceof Error ? (error as Failure) : {};
}
