import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findingsOf, openPullRequest } from "../support/pull-request";
import { sarifRun } from "../support/sarif";
import { dubious, faulty, KEYED_BY_PREFIX, sound } from "./terraform-text";

const OFF = "rules:\n  invalid-collection: off\n";
const BROKEN = "rules:\n  invalid: off\n";
const COLLIDING = 'names = ["web-a", "web-b"]\n';

describe("the configuration", () => {
  test("cannot be switched off by the change that it judges, and applies once merged", async () => {
    const { pull, run } = await openPullRequest({ head: { ".tfloop.yml": OFF, "main.tf": faulty("web") } });
    expect(await run()).toMatchObject({ exitCode: 1, outputs: { errors: "1" } });
    expect(pull.comments[0].body).toContain("applies once it is merged");
    expect(await run({ event: "merge_group" })).toMatchObject({ exitCode: 1, outputs: { errors: "1" } });
    expect(await run({ event: "push" })).toMatchObject({ exitCode: 0 });
  });

  test("that the input names sets severities and excludes, and must exist", async () => {
    const { run } = await openPullRequest({
      base: { "ci/tfloop.yml": "rules: { overwritten-key: error }\nexclude: [../old]\n" },
      head: { "app/main.tf": dubious("web"), "old/main.tf": faulty("web") },
    });
    const result = await run({ inputs: { config: "ci/tfloop.yml" } });
    expect(findingsOf(result)).toMatchObject([{ rule: "overwritten-key", severity: "error" }]);
    expect(await run({ inputs: { config: "none.yml" } })).toMatchObject({
      exitCode: 1,
      log: expect.stringContaining("There is no configuration file none.yml"),
    });
  });

  test("fails the change that breaks it, on the line", async () => {
    const { run } = await openPullRequest({ base: { ".tfloop.yml": OFF }, head: { ".tfloop.yml": BROKEN } });
    expect(await run({ inputs: { "fail-on": "never" } })).toMatchObject({
      exitCode: 1,
      annotations: [expect.stringContaining("file=.tfloop.yml,line=2::`invalid` is not a rule")],
    });
  });

  test("that is broken at the base blocks neither another change nor its repair", async () => {
    const { origin, run } = await openPullRequest({ base: { ".tfloop.yml": BROKEN }, head: { "main.tf": sound("a") } });
    expect(await run()).toMatchObject({
      exitCode: 0,
      writes: [],
      log: expect.stringMatching(/::warning::.*same fault/),
    });
    origin.commit({ ".tfloop.yml": OFF });
    expect(await run()).toMatchObject({ exitCode: 0, writes: [] });
  });

  test("lets a change delete a root with its entry", async () => {
    const { run } = await openPullRequest({
      base: { ".tfloop.yml": "roots: [{ path: old }]\n", "old/main.tf": sound("a") },
      head: { ".tfloop.yml": "", "old/main.tf": null },
    });
    expect(await run()).toMatchObject({ exitCode: 0 });
  });
});

test.each([
  [
    "listed",
    { ".tfloop.yml": "roots: [{ path: net, var-files: [envs/prod.tfvars], workspace: live }]\n" },
    " in workspace live",
  ],
  ["found under the root", {}, ""],
])("a finding names its environment, %s", async (_, config, workspace) => {
  const { pull, run } = await openPullRequest({
    base: { ...config, "net/main.tf": KEYED_BY_PREFIX, "net/envs/prod.tfvars": "names = []\n" },
    head: { "net/envs/prod.tfvars": COLLIDING },
  });
  const { annotations, jobSummary } = await run();
  for (const text of [pull.threads[0].body, annotations[0], jobSummary]) {
    expect(text).toContain(`\`net with net/envs/prod.tfvars${workspace}\``);
  }
});

test("an ignore comment passes the check, closes the thread and is listed", async () => {
  const { pull, origin, run } = await openPullRequest({ head: { "main.tf": faulty("web") } });
  await run();
  origin.commit({ "main.tf": `# tfloop-ignore: invalid-collection -- ask @ada\n${faulty("web")}` });
  const { exitCode, jobSummary } = await run();
  expect(exitCode).toBe(0);
  expect(pull.threads[0].body).toContain("**Fixed or ignored**");
  for (const text of [pull.comments[0].body, jobSummary]) {
    expect(text).toContain("ignores `invalid-collection`: `ask @ada`");
  }
});

test("a warning's comment says how to accept it, and that works", async () => {
  const { pull, origin, run } = await openPullRequest({ head: { "main.tf": dubious("web") } });
  await run();
  const [, comment, line] = /put `(.+?)` above line (\d+) of `main\.tf`/.exec(pull.threads[0].body) ?? [];
  const lines = dubious("web").split("\n");
  origin.commit({ "main.tf": lines.toSpliced(Number(line) - 1, 0, comment).join("\n") });
  expect(await run()).toMatchObject({ outputs: { warnings: "0" } });
});

test("an added ignore comment is reason enough for a summary comment", async () => {
  const main = `# tfloop-ignore: invalid-collection\n${faulty("web")}`;
  const { run } = await openPullRequest({ head: { "main.tf": main } });
  expect(await run()).toMatchObject({ exitCode: 0, writes: ["issues/create-comment"] });
});

test("git-ignored var files and downloaded modules are given to base and head alike", async () => {
  const call = (name: string) =>
    `module "${name}" {\n  source = "git::https://example.com/m"\n  names  = var.names\n}\n`;
  const { run } = await openPullRequest({
    base: { ".gitignore": "*.tfvars\n.terraform\n", "main.tf": KEYED_BY_PREFIX },
    head: { "calls.tf": call("hosts") },
  });
  const prepare = (workspace: string) => {
    const Modules = [{ Key: "hosts", Source: "git::https://example.com/m", Dir: ".terraform/modules/hosts" }];
    mkdirSync(join(workspace, Modules[0].Dir), { recursive: true });
    writeFileSync(join(workspace, ".terraform/modules/modules.json"), JSON.stringify({ Modules }));
    writeFileSync(join(workspace, Modules[0].Dir, "main.tf"), KEYED_BY_PREFIX);
    writeFileSync(join(workspace, "terraform.tfvars"), COLLIDING);
  };
  const result = await run({ prepare });
  expect(findingsOf(result)).toMatchObject([{ rule: "duplicate-key", path: "calls.tf" }]);
  expect(result.jobSummary).toContain("1 finding that the base already had");
});

describe("sarif-file", () => {
  test("is written when the check fails", async () => {
    const { run } = await openPullRequest({ head: { "main.tf": faulty("web") } });
    const { exitCode, workspace } = await run({ event: "push", inputs: { "sarif-file": "out/tfloop.sarif" } });
    expect(exitCode).toBe(1);
    const { results } = sarifRun(readFileSync(join(workspace, "out/tfloop.sarif"), "utf8"));
    expect(results).toMatchObject([{ ruleId: "invalid-collection", level: "error" }]);
  });

  test.each([
    ["a.sarif", "a.sarif", "../a.sarif", 0],
    ["out/a.sarif", "out", "..", 1],
  ])("%s is not written through a symlink", async (file, link, target, exitCode) => {
    const { run } = await openPullRequest({ head: {} });
    const prepare = (workspace: string) => symlinkSync(target, join(workspace, link));
    const result = await run({ inputs: { "sarif-file": file }, prepare });
    expect(result.exitCode).toBe(exitCode);
    expect(existsSync(join(result.workspace, "../a.sarif"))).toBe(false);
  });
});
