import { mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test, vi } from "vitest";
import { RemoteModules } from "../../src/remote";
import { gitHost, registry } from "../support/remote/hosts";
import { download, machine, packageOf, textOf } from "../support/remote/machine";
import { repository, zipOf } from "../support/remote/packages";
import { sending, serve } from "../support/remote/servers";

const MODULE = "registry.example.com/acme/net/aws";
const ARCHIVE = zipOf({ "main.tf": "top" });

async function setUp() {
  const user = await machine();
  const directory = join(user.remotes, "net.git");
  const refs = ["heads/main", "tags/v1.0.0", "tags/v1.1.0", "tags/v1"];
  const commits = repository(directory, Object.fromEntries(refs.map((ref) => [ref, { "main.tf": ref }])));
  const git = await serve(gitHost(user.remotes));
  const source = `git::${git.url}/net.git`;
  const releases: Record<string, string> = { "1.0.0": `${source}?ref=${commits["tags/v1.0.0"]}` };
  const api = await serve(registry({ "acme/net/aws": releases }));
  user.registryAt("registry.example.com", api.url);
  const takeRequests = () => [...api.requests.splice(0), ...git.requests.splice(0)].map(({ url }) => url);
  const newRun = () => new RemoteModules({ trust: { sources: [MODULE, source] } });
  return { ...user, directory, commits, source, releases, takeRequests, newRun };
}

test("with a warm cache, a pinned module costs no request, and a floating one costs one", async () => {
  const { source, commits, takeRequests, newRun } = await setUp();
  const pinned = [
    { source: MODULE, version: "1.0.0" },
    { source: `${source}?ref=v1.1.0` },
    { source: `${source}?ref=${commits["heads/main"]}` },
  ];
  const cold = await newRun().download(pinned);
  expect(cold.map((result) => textOf(result))).toEqual(["tags/v1.0.0", "tags/v1.1.0", "heads/main"]);
  takeRequests();
  expect(await newRun().download(pinned)).toEqual(cold);
  expect(takeRequests()).toEqual([]);
  expect(await newRun().download([{ source: MODULE, version: "~> 1.0" }])).toEqual([cold[0]]);
  expect(takeRequests()).toEqual(["/v1/modules/acme/net/aws/versions"]);
});

test("what floats stands still within a run and without downloads, and moves in the next run", async () => {
  const { source, directory, releases, takeRequests, newRun } = await setUp();
  const calls = [{ source: MODULE }, { source }, { source: `${source}?ref=v1` }];
  const offline = (run = newRun()) => calls.map((call) => run.lookup(call));
  expect(offline()).toMatchObject(calls.map(() => ({ cause: "not-cached" })));
  const run = newRun();
  const first = await run.download(calls);
  const reader = newRun();
  const stale = first.map((result) => ({ ...result, isStale: true }));

  releases["1.1.0"] = `${source}?ref=v1.1.0`;
  repository(directory, { "heads/main": { "main.tf": "new main" }, "tags/v1": { "main.tf": "new v1" } });
  takeRequests();
  expect(await run.download(calls)).toEqual(first);
  expect(offline(reader)).toEqual(stale);
  expect(takeRequests()).toEqual([]);

  const next = await newRun().download(calls);
  expect(next.map((result) => textOf(result))).toEqual(["tags/v1.1.0", "new main", "new v1"]);
  expect(offline(reader)).toEqual(stale);
  expect(first.map((result) => textOf(result))).toEqual(["tags/v1.0.0", "heads/main", "tags/v1"]);
});

test("two runs can fill one cache at once", async () => {
  const { source, cache } = await setUp();
  const [one, other] = await Promise.all([download(source), download(source)]);
  expect(other).toEqual(one);
  expect(textOf(one)).toBe("heads/main");
  expect(readdirSync(join(cache, "v1/tmp"))).toEqual([]);
});

test("a damaged record or a missing package is fetched again, and what a killed run left is removed", async () => {
  const { cache } = await machine();
  const source = `${(await serve(sending(ARCHIVE))).url}/net-1.0.zip`;
  rmSync(packageOf(await download(source)).directory, { recursive: true });
  expect(textOf(await download(source))).toBe("top");

  const [records, scratch] = [join(cache, "v1/trusted"), join(cache, "v1/tmp")];
  for (const name of readdirSync(records)) writeFileSync(join(records, name), '{"content');
  for (const name of ["killed", "running"]) mkdirSync(join(scratch, name, "files"), { recursive: true });
  utimesSync(join(scratch, "killed"), 0, 0);
  expect(textOf(await download(source))).toBe("top");
  expect(readdirSync(scratch)).toEqual(["running"]);
});

test("XDG_CACHE_HOME places the cache, and one that cannot be written is a failure with a remedy", async () => {
  const { home, append } = await machine();
  const source = `${(await serve(sending(ARCHIVE))).url}/net.zip`;
  vi.stubEnv("XDG_CACHE_HOME", join(home, "elsewhere"));
  expect(packageOf(await download(source)).directory).toContain(join(home, "elsewhere/tfloop/modules"));
  append("file", "");
  vi.stubEnv("XDG_CACHE_HOME", join(home, "file"));
  expect(await download(source)).toMatchObject({ cause: "local", message: expect.stringContaining("XDG_CACHE_HOME") });
});

test("downloads run side by side, up to the run's number of packages", async () => {
  await machine();
  const waiting: ServerResponse[] = [];
  const { url } = await serve((_, response) => {
    if (waiting.push(response) === 3) for (const each of waiting) each.end(ARCHIVE);
  });
  const remote = new RemoteModules({ trust: { sources: [], allow: [url] }, limits: { runPackages: 3 } });
  const results = await remote.download(["a", "b", "c", "d"].map((name) => ({ source: `${url}/${name}.zip` })));
  expect(results.map(({ kind }) => kind)).toEqual(["package", "package", "package", "failure"]);
});

test("the face loads no library, and nothing of the network", async () => {
  const { metafile } = await build({
    entryPoints: [join(import.meta.dirname, "../../src/remote/index.ts")],
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    external: ["./network/downloader"],
  });
  expect(Object.keys(metafile.inputs).filter((path) => /node_modules|network/.test(path))).toEqual([]);
});
