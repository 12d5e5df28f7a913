import { expect, test } from "vitest";
import { openPullRequest, suggestionsIn } from "../support/pull-request";
import { dubious, faulty, KEYED_BY_PREFIX, padding, sound } from "./terraform-text";

async function reviewed() {
  const opened = await openPullRequest({ head: { "main.tf": faulty("web") } });
  await opened.run();
  return { ...opened, thread: opened.pull.threads[0] };
}

test("five pushes leave the comments that a person would expect", async () => {
  const { pull, origin, run } = await openPullRequest({
    base: { "main.tf": padding(12) },
    head: { "main.tf": padding(12) + faulty("web") },
  });
  expect(await run()).toMatchObject({ exitCode: 1, writes: ["pulls/create-review", "issues/create-comment"] });
  const firstComment = pull.threads[0].body;

  origin.commit({ "README.md": "Unrelated\n" });
  expect(await run()).toMatchObject({ exitCode: 1, writes: ["issues/update-comment"] });

  origin.commitToBase({ "main.tf": sound("theirs") + padding(12), "old.tf": faulty("old") });
  origin.rebase();
  expect(await run()).toMatchObject({ exitCode: 1, writes: ["issues/update-comment"] });

  expect(pull.commitSuggestions()).toBe(1);
  expect(origin.read("main.tf")).toBe(sound("theirs") + padding(12) + sound("web"));
  expect(await run()).toMatchObject({ exitCode: 0, writes: ["issues/update-comment"] });
  expect(pull.comments[0].body).toContain("no new errors or warnings");

  origin.commit({ "db.tf": faulty("db") });
  expect(await run()).toMatchObject({ exitCode: 1, writes: ["pulls/create-review", "issues/update-comment"] });

  expect(pull.reviews).toHaveLength(2);
  expect(pull.threads).toMatchObject([
    { path: "main.tf", resolved: true, body: firstComment },
    { path: "db.tf", resolved: false },
  ]);
  expect(pull.comments).toMatchObject([
    { body: expect.stringMatching(/1 new error[^]*db\.tf[^]*1 finding that the base/) },
  ]);
});

test.each([
  ["write", true],
  ["read", false],
] as const)(
  "with contents: %s, a fixed finding's thread says so, and keeps its replies",
  async (contents, resolved) => {
    const { pull, origin, github, thread, run } = await reviewed();
    github.token.contents = contents;
    thread.replies.push(pull.newComment("a-user", "Good catch"));
    origin.commit({ "main.tf": sound("web") });
    expect(await run()).toMatchObject({ exitCode: 0, log: expect.not.stringContaining("::warning") });
    expect(pull.threads).toMatchObject([{ resolved, replies: [{ body: "Good catch" }] }]);
    expect(thread.body).toContain(`**Fixed** as of ${origin.head}`);
    expect(suggestionsIn(thread.body)).toEqual([]);
    expect(await run()).toMatchObject({ writes: [] });
  },
);

test("a fault that comes back gets a new comment", async () => {
  const { pull, origin, run } = await reviewed();
  origin.commit({ "main.tf": sound("web") });
  await run();
  origin.commit({ "main.tf": faulty("web") });
  await run();
  expect(pull.threads.map(({ body }) => body.includes("**Fixed**"))).toEqual([true, false]);
});

test("a finding that a syntax error hides is not called fixed", async () => {
  const { origin, thread, run } = await reviewed();
  origin.commit({ "main.tf": `${faulty("web")}locals {\n` });
  expect(await run()).toMatchObject({ exitCode: 1 });
  expect(thread.body).not.toContain("**Fixed**");
});

test("a finding that a later push leaves with no place in the diff keeps its one thread", async () => {
  const { pull, origin, run } = await openPullRequest({
    base: { "main.tf": KEYED_BY_PREFIX, "terraform.tfvars": 'names = ["web-a"]\n' },
    head: { "terraform.tfvars": 'names = ["web-a", "web-b"]\n' },
  });
  await run();
  pull.patchless.add("terraform.tfvars");
  origin.commit({ "terraform.tfvars": 'names = ["web-a", "web-b", "db-a"]\n' });
  expect(await run()).toMatchObject({ exitCode: 1 });
  expect(pull.threads).toMatchObject([{ body: expect.stringContaining("state=open") }]);
  expect(pull.comments[0].body).toContain("main.tf:5");
});

test("a thread that a person resolved is left alone, and its finding still gates", async () => {
  const { origin, thread, run } = await reviewed();
  thread.resolved = true;
  origin.commit({ "main.tf": faulty("web").replace('"b"', '"c"') });
  expect(await run()).toMatchObject({ exitCode: 1, writes: ["issues/update-comment"] });
});

test("a suggestion whose line was edited is replaced by one that fits", async () => {
  const { pull, origin, thread, run } = await reviewed();
  origin.commit({ "main.tf": faulty("web").replace('"b"', '"c"') });
  await run();
  expect(thread.body).toContain("**Replaced**");
  expect(pull.commitSuggestions()).toBe(1);
  expect(origin.read("main.tf")).toBe(sound("web").replace('"b"', '"c"'));
});

test("25 comments go to the worst findings, and the rest to the summary", async () => {
  const errors = Array.from({ length: 26 }, (_, index) => faulty(`host_${index}`)).join("");
  const { pull, run } = await openPullRequest({ head: { "a.tf": dubious("mild"), "b.tf": errors } });
  await run();
  expect(pull.threads.map(({ path }) => path)).toEqual(Array(25).fill("b.tf"));
  expect(pull.comments[0].body.match(/^### \w+/gm)).toEqual(["### Instances", "### Error", "### Warning"]);
  expect(await run()).toMatchObject({ writes: [] });
});

test("the jobs of a matrix leave each other's comments alone", async () => {
  const { pull, origin, run } = await openPullRequest({
    head: { "a/main.tf": faulty("web"), "b/main.tf": faulty("web") },
  });
  await run({ inputs: { paths: "a" } });
  await run({ inputs: { paths: "b" } });
  const [threadOfB, summaryOfB] = [pull.threads[1].body, pull.comments[1].body];

  origin.commit({ "a/main.tf": sound("web") });
  expect(await run({ inputs: { paths: "a" } })).toMatchObject({ exitCode: 0 });
  expect(pull.threads.map(({ body }) => body)).toEqual([expect.stringContaining("**Fixed**"), threadOfB]);
  expect(pull.comments.map(({ body }) => body)).toEqual([expect.stringContaining("(`a`): no new errors"), summaryOfB]);
});

test("a marker in somebody else's comment means nothing", async () => {
  const { pull, thread, run } = await reviewed();
  pull.threads[0] = { ...thread, author: "github-actions", resolved: true };
  pull.comments[0] = { ...pull.comments[0], author: null };
  expect(await run()).toMatchObject({ writes: ["pulls/create-review", "issues/create-comment"] });
});

test("its comments are found behind pages of others", async () => {
  const { pull, run } = await openPullRequest({ head: { "main.tf": faulty("web") } });
  for (let count = 0; count < 120; count += 1) {
    pull.startThread(pull.newComment("a-user", "Why?"), "main.tf", 1);
    pull.comments.push(pull.newComment("github-actions[bot]", "Another workflow's comment"));
  }
  expect(await run()).toMatchObject({ writes: ["pulls/create-review", "issues/create-comment"] });
  expect(await run()).toMatchObject({ writes: [] });
});
