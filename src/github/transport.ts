import { HttpClient } from "@actions/http-client";
import { text } from "node:stream/consumers";

interface Request {
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body?: string;
}

/** What Octokit reads of a response. */
interface Answer extends Pick<Response, "url" | "status" | "text" | "arrayBuffer"> {
  readonly headers: ReadonlyMap<string, string>;
}

/**
 * Octokit's `fetch`, on the toolkit's client, which honours the runner's proxy settings. Node's own `fetch` does not,
 * and loading it takes as long as a small check. No connection is kept, since it would go stale during a long check.
 */
export async function send(url: string, { method, headers, body }: Request): Promise<Answer> {
  const { message } = await new HttpClient().request(method, url, body ?? null, headers);
  const content = await text(message);
  return {
    url,
    status: message.statusCode ?? 0,
    headers: new Map(Object.entries(message.headers).map(([name, value]) => [name, String(value)])),
    text: () => Promise.resolve(content),
    arrayBuffer: () => new Blob([content]).arrayBuffer(),
  };
}
