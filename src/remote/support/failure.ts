export type FailureCause =
  /** Terraform refuses this source or version too. */
  | "invalid"
  /** Terraform can fetch it, and we cannot. */
  | "unsupported"
  | "not-trusted"
  | "not-cached"
  | "not-found"
  | "unauthorized"
  | "rate-limited"
  | "no-matching-version"
  | "timeout"
  | "too-large"
  | "unsafe"
  | "network"
  | "bad-response"
  /** A fault on this machine, such as a cache that cannot be written. */
  | "local";

/** The message is a clause in our own words. What a server, git or a library says may repeat a credential. */
export class DownloadError extends Error {
  constructor(
    readonly reason: FailureCause,
    message: string,
  ) {
    super(message);
  }
}

export function statusError(host: string, status: number): DownloadError {
  const answered = `${host} answered ${status}`;
  if (status === 404 || status === 410) return new DownloadError("not-found", `${answered} (not found)`);
  if (status === 429) return new DownloadError("rate-limited", `${answered} (too many requests)`);
  if (status === 401 || status === 403) {
    return new DownloadError("unauthorized", `${answered} (credentials are missing or refused)`);
  }
  return new DownloadError("bad-response", answered);
}

export function timeoutError(host: string): DownloadError {
  return new DownloadError("timeout", `the download from ${host} timed out`);
}

export function tooLargeError(maxBytes: number, what: string = "the package"): DownloadError {
  const size = maxBytes < 1e6 ? `${maxBytes} bytes` : `${Math.round(maxBytes / 1e6)} MB`;
  return new DownloadError("too-large", `${what} is larger than ${size}`);
}

/** `ENOSPC`, `ECONNREFUSED`, `CERT_HAS_EXPIRED`: the part of a foreign error that is safe to show. */
export function codeOf(error: unknown): string | undefined {
  const code = error instanceof Error && "code" in error ? error.code : undefined;
  return typeof code === "string" ? code : undefined;
}
