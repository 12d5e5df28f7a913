import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Dispatcher } from "undici";
import { proxyFromEnv, undici } from "../../base/libraries";
import { lazy, memoized } from "../../base/memoized";
import { percentDecoded, withoutLogin } from "../support/address";
import { codeOf, DownloadError, statusError, timeoutError, tooLargeError } from "../support/failure";
import { checkRedirect } from "../support/trust";
import { timeLeft, type Context } from "./context";

export interface HttpRequest {
  readonly url: URL;
  /** Sent to the origin of `url` alone. */
  readonly authorization?: string;
  readonly maxBytes?: number;
}

export interface HttpResponse {
  /** After redirects. */
  readonly url: URL;
  readonly status: number;
  readonly header: (name: string) => string | undefined;
  /** Empty unless the status is a success. */
  readonly body: Buffer;
}

const MAX_REDIRECTS = 10;
const MAX_ANSWER_BYTES = 20e6;
const MAX_RETRY_DELAY_MS = 5000;
const RETRIED = [429, 500, 502, 503, 504];
const REDIRECTS = [301, 302, 303, 307, 308];

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}

/** For `https://user:password@host`. */
export function loginOf({ username, password }: URL): string | undefined {
  return username || password ? basicAuthorization(percentDecoded(username), percentDecoded(password)) : undefined;
}

export class HttpClient {
  /** Terraform takes a company's own authority from SSL_CERT_FILE. */
  private readonly tls = lazy(() => {
    const file = process.env.SSL_CERT_FILE;
    return file ? { ca: readFileSync(file) } : {};
  });

  private readonly dispatcher = memoized((proxy: string): Dispatcher => {
    const { Agent, ProxyAgent } = undici();
    const tls = this.tls();
    return proxy ? new ProxyAgent({ uri: proxy, requestTls: tls, proxyTls: tls }) : new Agent({ connect: tls });
  });

  /** A successful response. Like Terraform, it asks a busy server a second time. */
  async get(context: Context, request: HttpRequest): Promise<HttpResponse> {
    let response = await this.follow(context, request);
    if (RETRIED.includes(response.status)) {
      const seconds = Number(response.header("retry-after") ?? 1);
      await sleep(Math.min(seconds >= 0 ? seconds * 1000 : Infinity, MAX_RETRY_DELAY_MS, timeLeft(context)));
      response = await this.follow(context, request);
    }
    if (response.status >= 300) throw statusError(response.url.host, response.status);
    return response;
  }

  private async follow(context: Context, request: HttpRequest): Promise<HttpResponse> {
    let { url, authorization } = request;
    for (let count = 0; count <= MAX_REDIRECTS; count++) {
      const response = await this.send(context, { ...request, url, authorization });
      const next = redirectOf(context, response);
      if (!next) return response;
      if (next.origin !== url.origin) authorization = undefined;
      url = next;
    }
    throw new DownloadError("bad-response", `${request.url.host} redirects too many times`);
  }

  /** One request, whatever its status. */
  async send(
    context: Context,
    { url, authorization, maxBytes = MAX_ANSWER_BYTES }: HttpRequest,
  ): Promise<HttpResponse> {
    const abort = new AbortController();
    const timers = [timeLeft(context), context.limits.silenceMs].map((ms) => setTimeout(() => abort.abort(), ms));
    const aborted = new Promise<never>((_, reject) => {
      abort.signal.addEventListener("abort", () => reject(timeoutError(url.host)));
    });

    const exchange = async (): Promise<HttpResponse> => {
      const { statusCode, headers, body } = await undici().request(withoutLogin(url), {
        dispatcher: this.dispatcher(proxyFor(url)),
        headers: { "user-agent": "tfloop", ...(authorization && { authorization }) },
        signal: abort.signal,
      });
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of body as AsyncIterable<Buffer>) {
        if (statusCode >= 300) break;
        size += chunk.length;
        if (size > maxBytes) throw tooLargeError(maxBytes, `the answer of ${url.host}`);
        chunks.push(chunk);
        timers[1]?.refresh();
      }
      return { url, status: statusCode, header: (name) => [headers[name]].flat()[0], body: Buffer.concat(chunks) };
    };

    try {
      // undici heeds the signal only once it has a connection, which a silent proxy never gives.
      return await Promise.race([exchange(), aborted]);
    } catch (error) {
      if (error instanceof DownloadError) throw error;
      const code = codeOf(error) ?? "no connection";
      if (abort.signal.aborted || /TIME(D_?)?OUT/.test(code)) throw timeoutError(url.host);
      throw new DownloadError("network", `${url.host} could not be reached${proxyFor(url) && " by proxy"} (${code})`);
    } finally {
      timers.forEach(clearTimeout);
    }
  }
}

/** Where a response sends us, if it does and we may go there. */
export function redirectOf({ access }: Context, { url, status, header }: HttpResponse): URL | undefined {
  const location = header("location");
  if (!REDIRECTS.includes(status) || location === undefined || !URL.canParse(location, url.href)) return undefined;
  const next = new URL(location, url);
  checkRedirect(access, url, next);
  return next;
}

/** Like Terraform, we never reach this machine through a proxy. */
function proxyFor(url: URL): string {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname) ? "" : proxyFromEnv().getProxyForUrl(url.origin);
}
