import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gitAuthorization } from "../support/github/git-http";
import { BASE_BRANCH, gitIn, HEAD_BRANCH } from "../support/github/origin";
import { openPullRequest } from "../support/pull-request";
import { faulty, KEYED_BY_PREFIX, padding, sound } from "./terraform-text";

const head = { "main.tf": faulty("web") };

test("comments use the head's lines, and nothing that the base gained is blamed on the change", async () => {
  const { pull, origin, run } = await openPullRequest({
    base: { "main.tf": padding(10), "old.tf": faulty("old") },
    head: { "main.tf": padding(10) + faulty("web") },
  });
  origin.commitToBase({ "main.tf": faulty("theirs") + padding(10), "old.tf": sound("old") });
  expect(await run()).toMatchObject({ exitCode: 1, outputs: { errors: "1" } });
  expect(pull.threads).toMatchObject([{ path: "main.tf", first: 12, last: 12 }]);
});

test("fetches with the token, and does not store it", async () => {
  const { github, run } = await openPullRequest({ head });
  const { outputs, workspace } = await run();
  expect(outputs.errors).toBe("1");
  const config = readFileSync(join(workspace, ".git/config"), "utf8");
  expect(config).not.toContain(gitAuthorization(github.token));
  expect(config).not.toContain(github.token.secret);
});

test("fetches where the checkout stored credentials of its own", async () => {
  const { github, run } = await openPullRequest({ head });
  const header = `AUTHORIZATION: ${gitAuthorization(github.token)}`;
  const prepare = (workspace: string) => gitIn(workspace, "config", `http.${github.url}/.extraheader`, header);
  expect(await run({ prepare })).toMatchObject({ outputs: { errors: "1" } });
});

test("pull_request_target checks the head, and leaves a full clone of the base as it was", async () => {
  const { pull, origin, run } = await openPullRequest({ head });
  const { exitCode, workspace } = await run({ event: "pull_request_target", checkout: "full" });
  expect(exitCode).toBe(1);
  expect(pull.threads).toHaveLength(1);
  const state = gitIn(workspace, "rev-parse", "--is-shallow-repository", "HEAD");
  expect(state).toBe(`false\n${origin.sha(BASE_BRANCH)}\n`);
});

describe("a clone that lacks blobs", () => {
  const stacks = Array.from({ length: 12 }, (_, index) => [
    [`stack${index}/main.tf`, KEYED_BY_PREFIX.replace("var.names", `yamldecode(file("names${index}.yaml"))`)],
    [`stack${index}/names${index}.yaml`, `[web-a, web-${index}]\n`],
  ]);
  const base = { ...Object.fromEntries(stacks.flat()), "docs/manual.pdf": "Large" };

  test.each([
    ["partial", "pull_request", "1"],
    ["sparse", "pull_request", "1"],
    ["sparse", "workflow_dispatch", "13"],
  ] as const)("%s, on %s, is checked whole with a few fetches", async (checkout, event, errors) => {
    const { github, origin, run } = await openPullRequest({ base, head: { "stack0/more.tf": faulty("web") } });
    origin.commit({ "notes.txt": "Text\n" });
    let fetches = 0;
    github.onRequest(({ url }) => (fetches += Number(url?.includes("/info/refs"))));

    const { outputs, workspace } = await run({ checkout, event });
    expect(outputs.errors).toBe(errors);
    expect(fetches).toBeLessThanOrEqual(2);
    const objects = gitIn(workspace, "cat-file", "--batch-all-objects", "--batch-check");
    expect(objects, "history").not.toContain(origin.sha(`${HEAD_BRANCH}~`));
    expect(objects.includes(origin.sha(`${HEAD_BRANCH}:docs/manual.pdf`))).toBe(checkout === "partial");
  });

  test("fetches a data file of another kind when it is read", async () => {
    const main = KEYED_BY_PREFIX.replace("var.names", 'split(",", file("names.txt"))');
    const { run } = await openPullRequest({
      base: { "app/main.tf": main, "app/names.txt": "web-a" },
      head: { "app/names.txt": "web-a,web-b" },
    });
    expect(await run({ checkout: "sparse" })).toMatchObject({ outputs: { errors: "1" } });
  });
});

test("merge_group gates on what is new, and posts nothing", async () => {
  const { run } = await openPullRequest({ base: { "old.tf": faulty("old") }, head });
  expect(await run({ event: "merge_group" })).toMatchObject({ exitCode: 1, writes: [], outputs: { errors: "1" } });
});

test("the last entry of a merge queue answers for the entries before it", async () => {
  const { origin, run } = await openPullRequest({ head });
  origin.commit({ "later.tf": sound("later") });
  expect(await run({ event: "merge_group" })).toMatchObject({ exitCode: 1, outputs: { errors: "1" } });
});

test("a run after the merge gives the same verdict, and posts nothing", async () => {
  const { pull, origin, run } = await openPullRequest({ head });
  origin.git("branch", "--force", BASE_BRANCH, origin.head);
  pull.state = "closed";
  expect(await run({ event: "pull_request_target" })).toMatchObject({ outputs: { errors: "1" }, writes: [] });
});

test.each(["pull_request", "workflow_dispatch"] as const)(
  "%s with no checkout fails and names the step",
  async (event) => {
    const { run } = await openPullRequest({ head });
    const result = await run({ event, checkout: "none", inputs: { "fail-on": "never" } });
    expect(result).toMatchObject({ exitCode: 1, log: expect.stringContaining("actions/checkout") });
  },
);

test.each([
  ["pull_request", "merge base"],
  ["merge_group", "merge base"],
] as const)("%s with a token that cannot read the code fails and says why", async (event, cause) => {
  const { github, run } = await openPullRequest({ head: { "main.tf": sound("web") } });
  github.token.contents = "none";
  const result = await run({ event, inputs: { "fail-on": "never" } });
  expect(result).toMatchObject({ exitCode: 1, log: expect.stringMatching(`${cause}.*contents: read`) });
});
