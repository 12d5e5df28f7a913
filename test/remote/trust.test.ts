import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { RemoteModules } from "../../src/remote";
import { parseSource } from "../../src/remote/support/address";
import { Trust } from "../../src/remote/support/trust";
import { gitHost, registry } from "../support/remote/hosts";
import { download, everythingIn, machine, packageOf, textOf, UNTRUSTED } from "../support/remote/machine";
import { repository, zipOf } from "../support/remote/packages";
import { answering, basic, redirectingTo, requiring } from "../support/remote/servers";
import { sending, serve } from "../support/remote/servers";

const GITHUB = "github.com/acme/net";
const JOB_LOGIN = basic("x-access-token:JOBTOKEN");

async function setUp() {
  const user = await machine();
  const refs = { "heads/main": { "main.tf": "main" }, "tags/v1.0.0": { a: "" }, "pull/1/head": { "main.tf": "fork" } };
  return { ...user, commits: repository(join(user.remotes, "acme/net.git"), refs), git: gitHost(user.remotes) };
}

test.each([
  ["git::https://git.example.com/a/net.git//x?ref=v2", "trusted"],
  ["git@git.example.com:a/net", "trusted"],
  ["git::http://git.example.com/a/net.git", "refused"],
  ["git::https://git.example.com:8443/a/net.git", "refused"],
  ["git::https://git.example.com/a/net2.git", "refused"],
  ["git::https://git.example.com/a/net.git/../other.git", "refused"],
  ["https://files.example.com/net-2.10.0.zip", "trusted"],
  ["https://files.example.com/net-2.10.0.zip?file=other", "refused"],
  ["https://files.example.com/other-1.0.0.zip", "refused"],
  ["registry.example.com/any/thing/aws", "trusted"],
  ["registry.example.com.example.org/any/thing/aws", "refused"],
  ["https://registry.example.com@example.org/net.zip", "refused"],
  ["github.com/ACME/net", "trusted"],
  ["github.com/acme-corp/net", "public"],
  ["git::https://github.com/acme/../other/net", "public"],
  ["git@github.com:other/net.git", "public"],
  ["git::https://github.com:8443/other/net", "refused"],
  ["http://github.com/other/net.zip", "refused"],
  ["bitbucket.org/acme/net", "refused"],
  ["registry.opentofu.org/a/net/aws", "trusted"],
  ["a/other/aws", "public"],
])("%s is %s", (source, access) => {
  const trust = new Trust({
    sources: ["git::https://git.example.com/a/net.git?ref=v1", "https://files.example.com/net-1.0.0.zip", "a/net/aws"],
    allow: ["registry.example.com", "https://github.com/acme/", ""],
  });
  const decide = () => trust.accessTo(parseSource(source).package);
  if (access === "refused") expect(decide).toThrow("was not asked");
  else expect(decide()).toBe(access);
});

test("a new host is not asked", async () => {
  const { proxy, registryAt } = await machine();
  const { url, requests } = await serve(answering(404));
  registryAt("registry.example.com", url);
  for (const source of ["registry.example.com/acme/net/aws", `git::${url}/net.git`, `${url}/net.zip`, `${url}/net`]) {
    expect(await download(source, UNTRUSTED)).toMatchObject({ cause: "not-trusted" });
  }
  expect([...requests, ...proxy.requests]).toEqual([]);
});

test("a new package from github.com gets no credential of any kind", async () => {
  const { rewrite, append, git } = await setUp();
  const server = await serve((request, response) =>
    (request.url?.includes("private") ? requiring("", git) : git)(request, response),
  );
  rewrite("https://github.com/", `http://me:SECRET@${server.host}/`);
  append(".gitconfig", "[http]\n  extraheader = Authorization: Bearer SECRET\n[credential]\n  helper = store\n");
  append(".git-credentials", `http://me:SECRET@${server.host}\n`);
  append(".netrc", "machine 127.0.0.1 login me password SECRET\n");
  vi.stubEnv("GIT_CONFIG_PARAMETERS", "'http.extraheader'='Authorization: Bearer SECRET'");
  const trust = { sources: [], job: { serverUrl: server.url, token: "JOBTOKEN" } };

  expect(await download("git@github.com:acme/net.git", { trust })).toMatchObject({ trustsCalls: false });
  expect(await download("github.com/acme/private", { trust })).toMatchObject({
    cause: "unauthorized",
    message: expect.stringContaining("download.allow"),
  });
  expect(server.logins()).toEqual([]);
});

test("a new package is not read over SSH, even where insteadOf says so", async () => {
  const { rewrite, proxy } = await machine();
  rewrite("https://github.com/", "ssh://git@github.com/");
  expect(await download(GITHUB, UNTRUSTED)).toMatchObject({ kind: "failure" });
  expect(proxy.requests).toEqual([{ url: "github.com:443" }]);
});

test("a new package from a public registry gets no token, and may lie only on a public host", async () => {
  const { rewrite, registryAt, remotes } = await setUp();
  const elsewhere = await serve(sending(zipOf({ "main.tf": "elsewhere" })));
  const locations = { "1.0.0": GITHUB, "2.0.0": `${elsewhere.url}/net.zip`, "3.0.0": `git::${elsewhere.url}/net.git` };
  const server = await serve(registry({ "acme/net/aws": locations }));
  registryAt("registry.terraform.io", server.url);
  rewrite("https://github.com/", `file://${remotes}/`);
  vi.stubEnv("TF_TOKEN_registry_terraform_io", "SECRET");

  expect(textOf(await download("acme/net/aws", { ...UNTRUSTED, version: "1.0.0" }))).toBe("main");
  for (const version of ["2.0.0", "3.0.0"]) {
    expect(await download("acme/net/aws", { ...UNTRUSTED, version })).toMatchObject({ cause: "not-trusted" });
  }
  expect([...server.logins(), ...elsewhere.requests]).toEqual([]);

  expect(textOf(await download("acme/net/aws", { version: "2.0.0" }))).toBe("elsewhere");
  expect([server.logins(), elsewhere.logins()]).toEqual([["Bearer SECRET"], []]);
});

test("a redirect to another origin is followed only for a trusted package, and without its token", async () => {
  const { registryAt } = await machine();
  const elsewhere = await serve(answering(404));
  const server = await serve(redirectingTo(elsewhere.url));
  registryAt("registry.terraform.io", server.url);
  vi.stubEnv("TF_TOKEN_registry_terraform_io", "SECRET");

  expect(await download("acme/net/aws", UNTRUSTED)).toMatchObject({ cause: "not-trusted" });
  expect(elsewhere.requests).toEqual([]);
  expect(await download("acme/net/aws")).toMatchObject({ cause: "not-found" });
  expect([server.logins(), elsewhere.logins()]).toEqual([["Bearer SECRET"], []]);
});

test("for a new package, git follows a renamed repository but does not leave the host", async () => {
  const { rewrite, git } = await setUp();
  const elsewhere = await serve(git);
  const server = await serve((request, response) => {
    const { url = "" } = request;
    if (url.includes("/old.git")) return response.writeHead(301, { location: url.replace("old", "net") }).end();
    return (url.includes("/away.git") ? redirectingTo(elsewhere.url) : git)(request, response);
  });
  rewrite("https://github.com/", `${server.url}/`);
  expect(textOf(await download("github.com/acme/old", UNTRUSTED))).toBe("main");
  expect(await download("github.com/acme/away", UNTRUSTED)).toMatchObject({ cause: "not-trusted" });
  expect(elsewhere.requests).toEqual([]);
});

/** As the action does for its own git commands. */
function exportJobToken(serverUrl: string) {
  vi.stubEnv("GIT_CONFIG_COUNT", "2");
  for (const [index, value] of ["", `Authorization: ${JOB_LOGIN.replace("Basic", "basic")}`].entries()) {
    vi.stubEnv(`GIT_CONFIG_KEY_${index}`, `http.${serverUrl}/.extraheader`);
    vi.stubEnv(`GIT_CONFIG_VALUE_${index}`, value);
  }
  return { serverUrl, token: "JOBTOKEN" };
}

test("the job's token goes to the job's server alone", async () => {
  const { git, cache } = await setUp();
  const other = await serve(requiring(JOB_LOGIN, git));
  const elsewhere = await serve((request, response) => {
    request.url = request.url?.replace("moved", "net");
    git(request, response);
  });
  const own = await serve(
    requiring(JOB_LOGIN, (request, response) =>
      (request.url?.includes("moved") ? redirectingTo(elsewhere.url) : git)(request, response),
    ),
  );
  const job = exportJobToken(own.url);
  const get = (source: string) => download(source, { trust: { sources: [source], job } });

  expect(textOf(await get(`git::${own.url}/acme/net.git`))).toBe("main");
  expect(textOf(await get("git@127.0.0.1:acme/net.git"))).toBe("main");
  expect(textOf(await get(`git::${own.url}/acme/moved.git`))).toBe("main");
  expect(await get(`git::${other.url}/acme/net.git`)).toMatchObject({ cause: "unauthorized" });
  expect([...other.logins(), ...elsewhere.logins()]).toEqual([]);
  expect(everythingIn(cache)).not.toMatch(new RegExp(`JOBTOKEN|${JOB_LOGIN.slice(6, 30)}`));
});

test("the job's token does not displace the user's own", async () => {
  const { git, append } = await setUp();
  const own = await serve(requiring("Bearer MINE", git));
  append(".gitconfig", `[http "${own.url}/"]\n  extraheader = Authorization: Bearer MINE\n`);
  const source = `git::${own.url}/acme/net.git`;
  expect(textOf(await download(source, { trust: { sources: [source], job: exportJobToken(own.url) } }))).toBe("main");
});

test("what a trusted package calls is trusted from then on, and is asked for again with credentials", async () => {
  const { git, rewrite } = await setUp();
  const { host } = await serve(requiring(basic("me:SECRET"), git));
  rewrite("https://github.com/", `http://me:SECRET@${host}/`);
  const remote = new RemoteModules(UNTRUSTED);
  expect(await remote.download([{ source: GITHUB }])).toMatchObject([{ cause: "unauthorized" }]);
  expect(await remote.download([{ source: `${GITHUB}?ref=v1.0.0` }, { source: GITHUB, trusted: true }])).toMatchObject([
    { trustsCalls: true },
    { trustsCalls: true },
  ]);
  expect(textOf(remote.lookup({ source: GITHUB }))).toBe("main");
});

test("a fork's commit under a trusted address passes on no trust", async () => {
  const { rewrite, remotes, commits } = await setUp();
  rewrite("https://github.com/", `file://${remotes}/`);
  const [release, fork] = [`${GITHUB}?ref=${commits["tags/v1.0.0"]}`, `${GITHUB}?ref=${commits["pull/1/head"]}`];
  const trust = { sources: [GITHUB] };
  expect(await download(release, { trust })).toMatchObject({ trustsCalls: true });
  expect(await download(fork, { trust })).toMatchObject({ trustsCalls: false });
  expect(await download(`${GITHUB}?ref=pull/1/head`, { trust })).toMatchObject({ cause: "no-matching-version" });
  expect(await download(fork, { trust: { sources: [fork] } })).toMatchObject({ trustsCalls: true });
});

test("the cache does not hand a private package to a call that is not trusted", async () => {
  const { git, rewrite, commits } = await setUp();
  const { host } = await serve(requiring(basic("me:SECRET"), git));
  rewrite("https://github.com/", `http://me:SECRET@${host}/`);
  const source = `${GITHUB}?ref=${commits["heads/main"]}`;
  packageOf(await download(source));
  expect(new RemoteModules(UNTRUSTED).lookup({ source })).toMatchObject({ cause: "not-cached" });
  expect(await download(source, UNTRUSTED)).toMatchObject({ cause: "unauthorized" });
});

test("a ref that starts with a dash reaches no git server, whether a call or a registry names it", async () => {
  const { registryAt } = await machine();
  const host = await serve(answering(404));
  const source = `git::${host.url}/acme/net.git?ref=--tags`;
  registryAt("registry.example.com", (await serve(registry({ "acme/net/aws": { "1.0.0": source } }))).url);
  for (const each of [source, "registry.example.com/acme/net/aws"])
    expect(await download(each)).toMatchObject({ kind: "failure", cause: "invalid" });
  expect(host.requests).toEqual([]);
});
