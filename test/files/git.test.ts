import { chmodSync, existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { UsageError } from "../../src/base/usage-error";
import { changeBetween, git, mergeBase, repositoryTop } from "../../src/files/git";
import { gitTree } from "../../src/files/git-tree";
import { posixTest } from "../support/posix";
import { commit, run, scratchDirectory, scratchRepository, write } from "./scratch";

const LONG = Array.from({ length: 20 }, (_, line) => `line ${line}\n`).join("");

test("a failure is a usage error in git's words", () => {
  const attempt = () => git(scratchDirectory(), ["status"], { env: { LC_ALL: "C" } });
  expect(attempt).toThrow(UsageError);
  expect(attempt).toThrow("not a git repository");
});

test("a checkout of another user is read", () => {
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };
  expect(git(scratchRepository({}), ["branch", "--show-current"], { env })).toBe("main");
});

posixTest("so it is by a git before 2.38, which ignores safe.directory on the command line", () => {
  const top = scratchRepository({});
  commit(top, { "a/b.tf": "" });
  run(top, "worktree", "add", "--quiet", "linked");
  const bin = scratchDirectory();
  const oldGit = `#!/bin/sh
for arg; do shift; [ "$arg" = "safe.directory=*" ] && arg=ignored.setting=1; set -- "$@" "$arg"; done
export PATH="\${PATH#*:}" GIT_TEST_ASSUME_DIFFERENT_OWNER=1 GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
exec git "$@"
`;
  writeFileSync(join(bin, "git"), oldGit, { mode: 0o755 });
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());

  expect(() => git(join(top, "a"), ["status"], { env: { LC_ALL: "C" } })).toThrow(
    /dubious ownership|unsafe repository/,
  );
  expect(git(top, ["branch", "--show-current"])).toBe("main");
  expect(repositoryTop(join(top, "linked/a"))).toBe(join(top, "linked"));
  expect(git(join(top, "linked"), ["ls-files"])).toBe("a/b.tf");
});

test("the top is found from below, and only in a repository", () => {
  const top = scratchRepository({ "a/b.tf": "" });
  expect(repositoryTop(join(top, "a"))).toBe(top);
  expect(repositoryTop(scratchDirectory())).toBeUndefined();
});

test("a linked work tree is its own top, and an empty .git folder is none", () => {
  const top = scratchRepository({});
  commit(top, { "a/b.tf": "" });
  run(top, "worktree", "add", "--quiet", "linked");
  mkdirSync(join(top, "a/.git"));
  expect(repositoryTop(join(top, "linked/a"))).toBe(join(top, "linked"));
  expect(repositoryTop(join(top, "a"))).toBe(top);
});

test.each([
  ["points nowhere", { "a/.git": "gitdir: /nowhere\n" }],
  ["is empty", { "a/.git": "" }],
  ["holds only HEAD", { "a/.git/HEAD": "ref: refs/heads/main\n" }],
])("a .git that %s marks no top", (_, files) => {
  expect(repositoryTop(join(scratchDirectory(files), "a"))).toBeUndefined();
});

test("the search for the top stops at GIT_CEILING_DIRECTORIES", () => {
  const top = scratchRepository({ "a/b/c.tf": "" });
  vi.stubEnv("GIT_CEILING_DIRECTORIES", join(top, "a"));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(repositoryTop(join(top, "a/b"))).toBeUndefined();
});

test("the merge base is where two branches parted", () => {
  const top = scratchRepository({});
  const fork = commit(top, { "a.tf": "" });
  commit(top, { "b.tf": "" });
  run(top, "switch", "--create", "topic", fork);
  commit(top, { "c.tf": "" });
  expect(mergeBase(top, "main", "HEAD")).toBe(fork);
  run(top, "switch", "--orphan", "apart");
  commit(top, { "d.tf": "" });
  expect(mergeBase(top, "main", "HEAD")).toBeUndefined();
});

test.each(["missing", "--all", "--output=out", "^HEAD", ""])("%j is not a revision", (revision) => {
  const top = scratchRepository({});
  expect(() => mergeBase(top, revision, "HEAD")).toThrow("does not know the revision");
  expect(() => changeBetween(top, "HEAD", revision)).toThrow("does not know the revision");
  expect(() => gitTree(top, revision)).toThrow("does not know the revision");
});

describe.each(["committed", "staged", "left in the work tree"])("a change that is %s", (state) => {
  test("has its paths, its renames and its base", () => {
    const top = scratchRepository({
      "same.tf": "same",
      "edited.tf": "old",
      "removed.tf": "removed",
      "old é.tf": LONG,
      ".gitignore": "*.log",
    });
    const base = run(top, "rev-parse", "HEAD");
    write(top, {
      "edited.tf": "new",
      "removed.tf": null,
      "added.tf": "",
      "old é.tf": null,
      "new/a\nb.tf": `${LONG}more\n`,
      "a.log": "",
    });
    utimesSync(join(top, "same.tf"), 1, 1);
    if (state === "staged") run(top, "add", "--all");
    const change = changeBetween(top, base, state === "committed" ? commit(top, {}) : undefined);
    expect(change.paths).toEqual(["added.tf", "edited.tf", "new/a\nb.tf", "old é.tf", "removed.tf"]);
    expect([...change.renames]).toEqual([["new/a\nb.tf", "old é.tf"]]);
    expect([change.base.read("edited.tf"), change.base.read("added.tf")]).toEqual(["old", undefined]);
  });
});

describe("against the work tree", () => {
  test("files that are moved and not edited keep their pairs", () => {
    const top = scratchRepository({ "a.tf": "a", "b.tf": "b" });
    write(top, { "a.tf": null, "b.tf": null, "c.tf": "b", "d.tf": "a" });
    expect(Object.fromEntries(changeBetween(top, "HEAD", undefined).renames)).toEqual({
      "c.tf": "b.tf",
      "d.tf": "a.tf",
    });
  });

  test("ignored var files and downloaded modules are in the base too", () => {
    const top = scratchRepository({ ".gitignore": "secret*\n", "app/main.tf": "" });
    write(top, {
      "app/secret.auto.tfvars": "a",
      "app/secret.tf": "b",
      "app/new.tfvars": "c",
      "app/.terraform/modules/m/main.tf": "d",
    });
    const { base, paths } = changeBetween(top, "HEAD", undefined);
    const names = (directory: string) => base.list(directory)?.map(({ name }) => name);
    expect(paths).toEqual(["app/new.tfvars"]);
    expect(["app", "app/.terraform", "app/.terraform/modules"].map(names)).toEqual([
      [".terraform", "main.tf", "secret.auto.tfvars"],
      ["modules"],
      ["m"],
    ]);
    expect(["app/secret.auto.tfvars", "app/.terraform/modules/m/main.tf"].map(base.read)).toEqual(["a", "d"]);
  });

  test("the repository is left as it was, and none of its programs is run", () => {
    const top = scratchRepository({ "a.tf": "old", ".gitattributes": "*.tf filter=x diff=x\n" });
    const program = join(top, ".git/hooks/post-index-change");
    write(top, { "a.tf": "new", "b.tf": "b", ".git/hooks/post-index-change": `#!/bin/sh\ntouch "${top}/ran"\n` });
    chmodSync(program, 0o755);
    for (const key of ["core.fsmonitor", "diff.external", "diff.x.textconv", "filter.x.clean", "filter.x.process"])
      run(top, "config", key, program);
    run(top, "config", "filter.x.required", "true");
    const state = () => [readFileSync(join(top, ".git/index")), run(top, "count-objects")];
    const before = state();
    expect(changeBetween(top, "HEAD", undefined).paths).toEqual(["a.tf", "b.tf"]);
    expect(existsSync(join(top, "ran"))).toBe(false);
    expect(state()).toEqual(before);
  });
});

test("what a sparse checkout leaves out is not in the base either", () => {
  const top = scratchRepository({});
  commit(top, { "a/main.tf": "", "a/code.zip": "x", "a/gone.json": "{}", "b/big.zip": "x" });
  run(top, "sparse-checkout", "set", "--no-cone", "/*", "!*.zip");
  run(top, "rm", "--quiet", "a/gone.json");
  const { base, paths } = changeBetween(top, "HEAD", undefined);
  expect(paths).toEqual(["a/gone.json"]);
  expect(base.list("a")?.map(({ name }) => name)).toEqual(["gone.json", "main.tf"]);
  expect([base.list("b"), base.read("a/code.zip")]).toEqual([undefined, undefined]);
});
