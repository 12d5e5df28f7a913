import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { RemoteModules } from "../../src/remote";
import { registry } from "../support/remote/hosts";
import { download, everythingIn, machine, textOf } from "../support/remote/machine";
import { tarGzOf } from "../support/remote/packages";
import { answering, sending, serve, silent, type Handler } from "../support/remote/servers";

const SOURCE = "registry.example.com/acme/net/aws";
const LOCATIONS = { "1.0.0": "/files/1.0.0.tgz", "1.1.0": "/files/1.1.0.tgz", "2.0.0": "/files/2.0.0.tgz//modules" };

/** Each archive's main.tf holds the archive's own path. */
function withFiles(api: Handler): Handler {
  return (request, response) =>
    request.url?.startsWith("/files/")
      ? response.end(tarGzOf({ "main.tf": request.url, "modules/a/main.tf": "a" }))
      : api(request, response);
}

async function setUp(handler = withFiles(registry({ "acme/net/aws": LOCATIONS }))) {
  const user = await machine();
  const server = await serve(handler);
  user.registryAt("registry.example.com", server.url);
  return { ...user, server };
}

test.each(["header", "body"] as const)("the highest match is fetched from a location in the %s", async (answerIn) => {
  await setUp(withFiles(registry({ "acme/net/aws": LOCATIONS }, answerIn)));
  const result = await download(SOURCE, { version: "~> 1.0" });
  expect(result).toMatchObject({ name: SOURCE, version: "1.1.0", subdirectory: ".", trustsCalls: true });
  expect(textOf(result)).toBe("/files/1.1.0.tgz");
});

test("the registry's subdirectory precedes the caller's", async () => {
  await setUp();
  expect(await download(`${SOURCE}//a`)).toMatchObject({ version: "2.0.0", subdirectory: "modules/a" });
  expect(await download(`${SOURCE}//b`)).toMatchObject({ cause: "not-found" });
});

test("Terragrunt's address carries its version", async () => {
  await setUp();
  expect(await download(`tfr://${SOURCE}?version=1.0.0`)).toMatchObject({ version: "1.0.0" });
});

test("calls that lead to one release share its requests", async () => {
  const { server } = await setUp();
  const onProgress = vi.fn();
  const remote = new RemoteModules({ trust: { sources: [SOURCE] }, onProgress });
  const calls = [SOURCE, `${SOURCE}//modules/a`].map((source) => ({ source, version: "~> 1.0" }));
  await remote.download([...calls, { source: SOURCE, version: "1.1.0" }]);
  await remote.download(calls);
  expect(server.requests.map(({ url }) => url)).toEqual([
    "/v1/modules/acme/net/aws/versions",
    "/v1/modules/acme/net/aws/1.1.0/download",
    "/files/1.1.0.tgz",
  ]);
  expect(onProgress.mock.calls.map(([{ done, total }]) => `${done}/${total}`)).toEqual(["0/1", "0/2", "1/2", "2/2"]);
});

test.each([
  [answering(404), "not-found", "answered 404"],
  [answering(401), "unauthorized", "answered 401"],
  [answering(429, { "retry-after": "0" }), "rate-limited", "answered 429"],
  [sending("<html>"), "bad-response", "no list of versions"],
  [registry({ "acme/net/aws": { "0.1.0": "" } }), "no-matching-version", "no version that matches ~> 1.0"],
  [registry({ "acme/net/aws": { "1.0.0": "" } }), "bad-response", "does not say where"],
  [registry({ "acme/net/aws": { "1.0.0": "acme/other/aws" } }), "bad-response", "points to a registry"],
])("a failure has a plain cause (%#)", async (handler, cause, words) => {
  await setUp(handler);
  const message = expect.stringContaining(words);
  expect(await download(SOURCE, { version: "~> 1.0" })).toEqual({ kind: "failure", name: SOURCE, cause, message });
});

test("a server that never answers times out", async () => {
  await setUp(silent);
  expect(await download(SOURCE, { limits: { silenceMs: 50 } })).toMatchObject({ cause: "timeout" });
});

test("a busy registry is asked again", async () => {
  const answers = [answering(429, { "retry-after": "0" })];
  const api = withFiles(registry({ "acme/net/aws": LOCATIONS }));
  await setUp((request, response) => (answers.pop() ?? api)(request, response));
  expect(await download(SOURCE)).toMatchObject({ version: "2.0.0" });
});

test("the token goes to the API, and neither to the archive nor into the cache", async () => {
  const { server, cache } = await setUp();
  vi.stubEnv("TF_TOKEN_registry_example_com", "SECRET");
  await download(SOURCE);
  expect(server.requests.map(({ authorization }) => authorization)).toEqual([
    "Bearer SECRET",
    "Bearer SECRET",
    undefined,
  ]);
  expect(everythingIn(cache)).not.toContain("SECRET");
});

test("each place for a token overrides the one before", async () => {
  const { server, append, home } = await setUp(answering(404));
  const tokenSent = async () => {
    await download(SOURCE);
    return server.requests.at(-1)?.authorization;
  };
  append(
    ".terraformrc",
    '\uFEFF# credentials "registry.example.com" { token = "no" }\r\n' +
      'provider_installation {\r\n  dev_overrides { "acme/cloud" = "/src" }\r\n  direct { exclude = ["a/b", "c/d"] }\r\n}\r\n' +
      'credentials "Registry.example.com" {\r\n  token = "block" // mine\r\n}\r\n',
  );
  expect(await tokenSent()).toBe("Bearer block");
  const credentials = { "other.example.com": { token: "no" }, "registry.example.com": { token: "login" } };
  append(".terraform.d/credentials.tfrc.json", JSON.stringify({ credentials }));
  expect(await tokenSent()).toBe("Bearer login");
  vi.stubEnv("TF_CLI_CONFIG_FILE", join(home, ".terraformrc"));
  expect(await tokenSent()).toBe("Bearer block");
  vi.stubEnv("TF_TOKEN_registry_example_com", "variable");
  expect(await tokenSent()).toBe("Bearer variable");
});

test("a dash in a host is two underscores in a variable", async () => {
  const { server, registryAt } = await setUp(answering(404));
  registryAt("my-registry.example.com", server.url);
  vi.stubEnv("TF_TOKEN_my__registry_example_com", "token");
  await download("my-registry.example.com/acme/net/aws");
  expect(server.logins()).toEqual(["Bearer token"]);
});

test("discovery goes through the proxy", async () => {
  const { proxy } = await machine();
  expect(await download(SOURCE)).toMatchObject({ cause: "network", message: expect.stringContaining("by proxy") });
  expect(proxy.requests).toEqual([{ url: "registry.example.com:443" }]);
});

test.skipIf(spawnSync("openssl", ["version"]).error)("discovery takes an authority from SSL_CERT_FILE", async () => {
  const { home } = await machine();
  const [key, cert] = [join(home, "key.pem"), join(home, "cert.pem")];
  const options = "-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext";
  const args = ["req", ...options.split(" "), "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert];
  execFileSync("openssl", args, { stdio: "ignore" });
  const tls = { key: readFileSync(key), cert: readFileSync(cert) };
  const server = await serve(withFiles(registry({ "acme/net/aws": LOCATIONS })), tls);

  const source = `${server.host}/acme/net/aws`;
  expect(await download(source)).toMatchObject({ cause: "network", message: expect.stringContaining("CERT") });
  vi.stubEnv("SSL_CERT_FILE", cert);
  expect(await download(source)).toMatchObject({ version: "2.0.0" });

  const plain = await serve(answering(404));
  const downgrading = await serve(answering(302, { location: plain.url }), tls);
  expect(await download(`${downgrading.host}/acme/net/aws`)).toMatchObject({ cause: "unsafe" });
  expect(plain.requests).toEqual([]);
});
