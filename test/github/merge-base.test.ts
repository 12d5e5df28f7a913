import { describe, expect, test } from "vitest";
import { BASE_BRANCH, gitIn, HEAD_BRANCH, type Origin } from "../support/github/origin";
import { findingsOf, openPullRequest } from "../support/pull-request";
import { faulty, sound } from "./terraform-text";

/** Only `web.tf` is the change's fault. An older merge base adds `theirs.tf`, and the branch's tip adds `old.tf`. */
async function diverged() {
  const opened = await openPullRequest({ base: { "old.tf": faulty("old") }, head: { "web.tf": faulty("web") } });
  opened.origin.commitToBase({ "theirs.tf": faulty("theirs") });
  opened.origin.rebase();
  opened.origin.commitToBase({ "old.tf": sound("old") });
  return opened;
}

function addCommits(origin: Origin, branch: string, count: number) {
  origin.git("switch", branch);
  for (let made = 0; made < count; made += 1) origin.git("commit", "--allow-empty", "--message", `${branch} ${made}`);
  origin.git("switch", HEAD_BRANCH);
}

const unavailable = () => ({ status: 503 });

test("a diff that is too large for GitHub still has a merge base there", async () => {
  const { pull, run } = await diverged();
  pull.tooLargeToDiff = true;
  const result = await run();
  expect(findingsOf(result)).toMatchObject([{ path: "web.tf" }]);
  expect(result.log).not.toContain("git is asked");
});

describe("when GitHub does not compare", () => {
  test.each([
    [422, "shallow", "pull_request"],
    [500, "full", "pull_request"],
    [503, "shallow", "pull_request_target"],
    [500, "partial", "pull_request"],
    [404, "sparse", "pull_request"],
  ] as const)("after a %i, git finds the merge base from a %s checkout on %s", async (status, checkout, event) => {
    const { github, pull, run } = await diverged();
    github.intercept("repos/compare-commits", () => ({ status }), Infinity);
    const result = await run({ checkout, event });
    expect(findingsOf(result)).toMatchObject([{ path: "web.tf" }]);
    expect(pull.threads).toHaveLength(1);
    expect(result.log).not.toContain("contents: read");
  });

  test("a shallow checkout gets the history that it needs, and no more", async () => {
    const { github, origin, run } = await openPullRequest({ head: { "web.tf": faulty("web") } });
    addCommits(origin, BASE_BRANCH, 40);
    origin.rebase();
    github.intercept("repos/compare-commits", unavailable, Infinity);
    const { outputs, workspace } = await run();
    expect(outputs.errors).toBe("1");
    expect(gitIn(workspace, "rev-parse", "--is-shallow-repository")).toBe("true\n");
  });

  test("an older common commit that comes into sight first is not taken for the merge base", async () => {
    const { github, origin, run } = await openPullRequest({ head: { "web.tf": faulty("web") } });
    origin.git("branch", "side", BASE_BRANCH);
    origin.commitToBase({ "theirs.tf": faulty("theirs") });
    origin.git("merge", "--no-edit", BASE_BRANCH);
    addCommits(origin, BASE_BRANCH, 40);
    // A short way from the base branch's tip to the first commit.
    addCommits(origin, "side", 1);
    origin.git("switch", BASE_BRANCH);
    origin.git("merge", "--no-edit", "side");
    origin.git("switch", HEAD_BRANCH);
    github.intercept("repos/compare-commits", unavailable, Infinity);
    expect(findingsOf(await run())).toMatchObject([{ path: "web.tf" }]);
  });

  test("a full clone needs no server at all", async () => {
    const { github, origin, run } = await diverged();
    github.token.contents = "none";
    const prepare = (workspace: string) =>
      gitIn(workspace, "update-ref", `refs/remotes/origin/${BASE_BRANCH}`, origin.sha(BASE_BRANCH));
    expect(findingsOf(await run({ checkout: "full", prepare }))).toMatchObject([{ path: "web.tf" }]);
  });

  test("a run after the merge gives the same verdict", async () => {
    const { github, origin, run } = await openPullRequest({ head: { "web.tf": faulty("web") } });
    origin.git("branch", "--force", BASE_BRANCH, origin.head);
    github.intercept("repos/compare-commits", unavailable, Infinity);
    expect(await run({ event: "pull_request_target" })).toMatchObject({ outputs: { errors: "1" } });
  });

  test("a base branch that is gone is replaced by the commit that the event names", async () => {
    const { pull, origin, run } = await openPullRequest({
      base: { "old.tf": faulty("old") },
      head: { "web.tf": faulty("web") },
    });
    origin.git("branch", "--delete", BASE_BRANCH);
    pull.state = "closed";
    const result = await run();
    expect(findingsOf(result)).toMatchObject([{ path: "web.tf" }]);
    expect(result.log).not.toContain("contents: read");
  });

  test("the job fails if git fails too, and a sound token is not blamed", async () => {
    const { github, run } = await openPullRequest({ head: { "web.tf": sound("web") } });
    github.intercept("repos/compare-commits", unavailable, Infinity);
    const prepare = (workspace: string) => gitIn(workspace, "remote", "remove", "origin");
    const { exitCode, log } = await run({ prepare, inputs: { "fail-on": "never" } });
    expect(exitCode).toBe(1);
    expect(log).toMatch(/::error::.*merge base/);
    expect(log).not.toContain("contents: read");
  });
});

describe("an edited pull request", () => {
  /** The head repeats a fault of the branch `stacked`, which it is opened against. */
  async function stacked() {
    const opened = await openPullRequest({ head: { "web.tf": faulty("web") } });
    opened.origin.git("branch", "stacked");
    opened.origin.commit({ "db.tf": sound("db") });
    opened.origin.baseBranch = "stacked";
    return opened;
  }

  test("gets the verdict of its new base, and the same again for a new title", async () => {
    const { pull, origin, run } = await stacked();
    expect(await run()).toMatchObject({ exitCode: 0, writes: [] });
    origin.baseBranch = BASE_BRANCH;
    expect(await run()).toMatchObject({ exitCode: 1, writes: ["pulls/create-review", "issues/create-comment"] });
    expect(await run()).toMatchObject({ exitCode: 1, writes: [] });
    origin.baseBranch = "stacked";
    expect(await run()).toMatchObject({ exitCode: 0 });
    expect(pull.threads).toMatchObject([{ body: expect.stringContaining("state=fixed") }]);
  });

  test("gets no comments from a run for its old base", async () => {
    const { github, origin, run } = await stacked();
    origin.baseBranch = BASE_BRANCH;
    github.intercept("pulls/list-files", (answerAsUsual) => {
      origin.baseBranch = "stacked";
      return answerAsUsual();
    });
    expect(await run()).toMatchObject({ writes: [], log: expect.stringContaining("another base") });
  });
});
