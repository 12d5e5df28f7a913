import { debug } from "@actions/core";
import { Octokit } from "@octokit/rest";
import { Pace, type RequestKind } from "./pace";
import { send } from "./transport";

interface GraphqlAnswer {
  readonly errors?: readonly { readonly type?: string; readonly message: string }[];
}

/** Octokit's throttling plugin is left out: it paces a GraphQL query as a write, and puts three seconds between comments. */
export function connect(apiUrl: string, token: string): Octokit {
  const octokit = new Octokit({
    baseUrl: apiUrl,
    auth: token,
    userAgent: "tfloop",
    log: { debug, info: debug, warn: debug, error: debug },
    request: { fetch: send },
  });
  const pace = new Pace();
  octokit.hook.wrap("request", (request, options) => {
    const graphql: unknown = options.query;
    return pace.send(kindOf(options.method, graphql), async () => {
      const response = await request(options);
      if (graphql !== undefined) throwIfTemporary(response);
      return response;
    });
  });
  return octokit;
}

function kindOf(method: string, graphql: unknown): RequestKind {
  if (typeof graphql === "string") return graphql.trimStart().startsWith("mutation") ? "edit" : "read";
  return method === "GET" ? "read" : method === "POST" ? "create" : "edit";
}

/** GraphQL answers 200 to a rate limit and to a timeout. They get the status that REST would give them. */
function throwIfTemporary(response: { readonly data?: GraphqlAnswer }): void {
  for (const { type, message } of response.data?.errors ?? []) {
    const status = type === "RATE_LIMITED" ? 429 : message.startsWith("Something went wrong") ? 500 : undefined;
    if (status !== undefined) throw Object.assign(new Error(message), { status, response });
  }
}
