import { spawn } from "node:child_process";
import type { Handler } from "./servers";

/** A registry under /v1/modules/, from each `namespace/name/system` to the location of each of its versions. */
export function registry(modules: Record<string, Record<string, string>>, answerIn: "header" | "body" = "header") {
  const handler: Handler = ({ url = "" }, response) => {
    if (url === "/.well-known/terraform.json") return response.end(JSON.stringify({ "modules.v1": "/v1/modules" }));
    const [, module = "", version] = /^\/v1\/modules\/(.+?)\/(?:versions|([^/]+)\/download)$/.exec(url) ?? [];
    const locations = modules[module];
    if (!locations) return response.writeHead(404).end();
    if (version === undefined) {
      const versions = Object.keys(locations).map((each) => ({ version: each }));
      return response.end(JSON.stringify({ modules: [{ versions }] }));
    }
    const location = locations[version] ?? "";
    if (answerIn === "body") return response.end(JSON.stringify({ location }));
    return response.writeHead(204, { "x-terraform-get": location }).end();
  };
  return handler;
}

/** Serves a folder of repositories by git's own smart HTTP. */
export function gitHost(root: string): Handler {
  return (request, response) => {
    const [path, query = ""] = (request.url ?? "").split("?");
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers["git-protocol"] as string | undefined,
      PATH_INFO: path,
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    };
    const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
    request.pipe(backend.stdin.on("error", () => undefined));
    const chunks: Buffer[] = [];
    backend.stdout.on("data", (chunk) => chunks.push(chunk));
    backend.on("close", () => {
      const output = Buffer.concat(chunks);
      const end = output.indexOf("\r\n\r\n");
      const head = output.subarray(0, end).toString();
      const type = /^Content-Type: (.*)/im.exec(head)?.[1] ?? "text/plain";
      response.writeHead(Number(/^Status: (\d+)/im.exec(head)?.[1] ?? 200), { "content-type": type });
      response.end(output.subarray(end + 4));
    });
  };
}
