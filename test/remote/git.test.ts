import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { RemoteModules } from "../../src/remote";
import { posixTest } from "../support/posix";
import { gitHost } from "../support/remote/hosts";
import { download, everythingIn, machine, packageOf, textOf } from "../support/remote/machine";
import { git, repository, type Files } from "../support/remote/packages";
import { answering, basic, requiring, serve, silent } from "../support/remote/servers";

const SOURCE = "git::https://git.example.com/net.git";
const REFS = ["heads/main", "heads/feature/x", "heads/both", "tags/both", "tags/v1.0.0"];

async function setUp(refs: Record<string, Files> = Object.fromEntries(REFS.map((ref) => [ref, { "main.tf": ref }]))) {
  const user = await machine();
  const directory = join(user.remotes, "net.git");
  user.rewrite("https://git.example.com/", `file://${user.remotes}/`);
  return { ...user, directory, commits: repository(directory, refs) };
}

test("a ref is what it is to Terraform", async () => {
  const { commits } = await setUp();
  const expected = {
    "": "heads/main",
    "?ref=v1.0.0": "tags/v1.0.0",
    "?ref=tags/v1.0.0": "tags/v1.0.0",
    "?ref=feature/x": "heads/feature/x",
    "?ref=origin/feature/x": "heads/feature/x",
    "?ref=both": "tags/both",
    "?ref=both&depth=1": "heads/both",
    [`?ref=${commits["heads/both"]}`]: "heads/both",
    [`?ref=${commits["tags/v1.0.0"]?.slice(0, 7)}`]: "tags/v1.0.0",
  };
  const remote = new RemoteModules({ trust: { sources: [SOURCE] } });
  const results = await remote.download(Object.keys(expected).map((query) => ({ source: SOURCE + query })));
  expect(results.map((result) => [textOf(result), packageOf(result).commit])).toEqual(
    Object.values(expected).map((ref) => [ref, commits[ref]]),
  );
});

test.each(["v9", "abcdef1", "a".repeat(40), "main:refs/heads/x"])("the ref %s is not found", async (ref) => {
  await setUp();
  expect(await download(`${SOURCE}?ref=${ref}`)).toMatchObject({ cause: "no-matching-version" });
});

test("a server that takes no hash is fetched whole", async () => {
  const { directory, commits, append } = await setUp({ "heads/main": { "main.tf": "old" } });
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const next = git(directory, [...identity, "commit-tree", "-p", "main", "-m", "next", "main^{tree}"]);
  git(directory, ["update-ref", "refs/heads/main", next]);
  append(".gitconfig", "[protocol]\n  version = 0\n");
  expect(textOf(await download(`${SOURCE}?ref=${commits["heads/main"]}`))).toBe("old");
});

posixTest("a package is data: no hook, filter, submodule or link out", async () => {
  const { home, append } = await setUp({
    "heads/main": {
      ".gitattributes": "* filter=mark export-ignore\n",
      "main.tf": "top",
      "a/shared.tf": { link: "../main.tf" },
      "a/out.tf": { link: "../../../../../../../.gitconfig" },
      vendor: { submodule: "1".repeat(40) },
    },
  });
  const mark = join(home, "ran");
  append("hooks/reference-transaction", `#!/bin/sh\ntouch ${mark}\n`);
  chmodSync(join(home, "hooks/reference-transaction"), 0o755);
  append(".gitconfig", `[core]\n  hooksPath = ${home}/hooks\n[filter "mark"]\n  smudge = touch ${mark}\n`);

  const result = await download(`${SOURCE}//a`);
  const files = readdirSync(packageOf(result).directory, { recursive: true });
  expect(files.sort()).toEqual([".gitattributes", "a", "a/shared.tf", "main.tf"]);
  expect(textOf(result, "shared.tf")).toBe("top");
  expect(existsSync(mark)).toBe(false);
  expect(await download(`${SOURCE}//vendor`)).toMatchObject({ cause: "not-found" });
});

test.each([randomBytes(100_000).toString("hex"), "0".repeat(200_000)])("size is capped (%#)", async (text) => {
  const { cache } = await setUp({ "heads/main": { large: text } });
  expect(await download(SOURCE, { limits: { packageBytes: 50_000 } })).toMatchObject({ cause: "too-large" });
  expect(everythingIn(cache)).toBe("");
});

test.each([
  [answering(404), "not-found"],
  [requiring("", silent), "unauthorized"],
  [answering(429), "rate-limited"],
])("a server's refusal has a plain cause (%#)", async (handler, cause) => {
  await machine();
  const { url } = await serve(handler);
  expect(await download(`git::${url}/net.git`)).toMatchObject({ cause });
});

test("git is ended when a server never answers", async () => {
  await machine();
  const { url } = await serve(silent);
  expect(await download(`git::${url}/net.git`, { limits: { packageMs: 400 } })).toMatchObject({ cause: "timeout" });
});

test("a login in the address or in insteadOf reaches the server, and no argument, result or file", async () => {
  const { home, remotes, rewrite, cache } = await setUp();
  const { host } = await serve(requiring(basic("me:SECRET"), gitHost(remotes)));
  rewrite("https://private.example.com/", `http://me:SECRET@${host}/`);
  // The trace has the arguments of every process that git starts.
  vi.stubEnv("GIT_TRACE", join(home, "trace"));

  const results = [
    await download(`git::http://me:SECRET@${host}/net.git`),
    await download("git::https://private.example.com/net.git"),
    await download(`git::http://me:SECRET2@${host}/net.git?ref=both`),
  ];
  expect(results).toMatchObject([{ kind: "package" }, { kind: "package" }, { cause: "unauthorized" }]);
  const trace = readFileSync(join(home, "trace"), "utf8");
  expect(trace).toContain("remote-http");
  expect(trace + JSON.stringify(results) + everythingIn(cache)).not.toMatch(/SECRET|bWU6U0VDUkVU/);
});

test("a credential helper serves a trusted package, and a wrong login does not erase its password", async () => {
  const { remotes, append } = await setUp();
  const { host } = await serve(requiring(basic("me:SECRET"), gitHost(remotes)));
  append(".gitconfig", "[credential]\n  helper = store\n");
  append(".git-credentials", `http://me:SECRET@${host}\n`);
  expect(await download(`git::http://me:wrong@${host}/net.git`)).toMatchObject({ cause: "unauthorized" });
  expect(textOf(await download(`git::http://me@${host}/net.git`))).toBe("heads/main");
});

test("the variables that git sets for a hook do not redirect the download", async () => {
  const { home } = await setUp();
  for (const name of ["GIT_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"]) vi.stubEnv(name, join(home, "theirs"));
  expect(textOf(await download(SOURCE))).toBe("heads/main");
  expect(existsSync(join(home, "theirs"))).toBe(false);
});

test("a machine without git says so", async () => {
  const { home } = await machine();
  vi.stubEnv("PATH", home);
  expect(await download(SOURCE)).toMatchObject({ cause: "local", message: "git could not be run (ENOENT)" });
});

test("a default branch that has not moved is not fetched again", async () => {
  const { home } = await setUp();
  const first = await download(SOURCE);
  vi.stubEnv("GIT_TRACE", join(home, "trace"));
  expect(await download(SOURCE)).toEqual(first);
  expect(readFileSync(join(home, "trace"), "utf8")).not.toContain("git fetch");
});
