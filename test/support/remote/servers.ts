import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

/** A server on loopback that lasts for one test, and records what it is asked. It refuses to tunnel as a proxy. */
export async function serve(handler: Handler, tls?: { key: Buffer; cert: Buffer }) {
  const requests: { url: string; authorization?: string }[] = [];
  const record = ({ url = "", headers }: IncomingMessage) =>
    requests.push({ url, authorization: headers.authorization });
  const server = tls ? createTlsServer(tls) : createServer();
  server.on("request", (request, response) => {
    record(request);
    handler(request, response);
  });
  server.on("connect", (request, socket) => {
    record(request);
    socket.on("error", () => undefined).end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const logins = () => [...new Set(requests.flatMap(({ authorization }) => authorization ?? []))];
  return { host, url: `${tls ? "https" : "http"}://${host}`, requests, logins };
}

export const answering =
  (status: number, headers = {}): Handler =>
  (_, response) =>
    response.writeHead(status, headers).end();

export const sending =
  (body: Buffer | string): Handler =>
  (_, response) =>
    response.end(body);

export const redirectingTo =
  (origin: string): Handler =>
  (request, response) =>
    response.writeHead(302, { location: origin + request.url }).end();

export const silent: Handler = () => undefined;

export const basic = (login: string) => `Basic ${Buffer.from(login).toString("base64")}`;

export const requiring =
  (authorization: string, handler: Handler): Handler =>
  (request, response) =>
    request.headers.authorization === authorization
      ? handler(request, response)
      : response.writeHead(401, { "www-authenticate": 'Basic realm="test"' }).end();
