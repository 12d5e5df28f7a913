import { once } from "node:events";
import { createServer } from "node:http";
import { connect, type AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { describe, expect, onTestFinished, test } from "vitest";
import { invalid } from "../support/github/rest";
import type { Interceptor } from "../support/github/server";
import { openPullRequest } from "../support/pull-request";
import { dubious, faulty, padding, sound } from "./terraform-text";

const head = { "main.tf": faulty("web") };
const IN_FULL = /### Error[^]*```diff/;
const badGateway = () => ({ status: 502 });

describe("the diff", () => {
  test("a finding in a file with no patch is in the summary", async () => {
    const { pull, run } = await openPullRequest({ head });
    pull.patchless.add("main.tf");
    expect(await run()).toMatchObject({ exitCode: 1, writes: ["issues/create-comment"] });
    expect(pull.comments[0].body).toMatch(IN_FULL);
  });

  test("files on the last page get comments, and those past 3,000 are still checked", async () => {
    const filler = Object.fromEntries(Array.from({ length: 2999 }, (_, index) => [`docs/${index}.md`, "Text\n"]));
    const { pull, run } = await openPullRequest({ head: { ...filler, "y.tf": faulty("y"), "z.tf": faulty("z") } });
    expect(await run({ event: "pull_request_target" })).toMatchObject({ outputs: { errors: "2" } });
    expect(pull.threads).toMatchObject([{ path: "y.tf" }]);
    expect(pull.comments[0].body).toMatch(/### Error.*\n\nAt \[`z\.tf:2`/);
  });

  test("when GitHub cannot list the files, the findings are in the summary until it can", async () => {
    const { pull, run } = await openPullRequest({ head });
    pull.tooLargeToDiff = true;
    const log = expect.stringMatching(/::warning::.*changed files.*taking too long/);
    expect(await run()).toMatchObject({ exitCode: 1, writes: ["issues/create-comment"], log });
    expect(pull.comments[0].body).toMatch(IN_FULL);

    pull.tooLargeToDiff = false;
    await run();
    expect(pull.comments[0].body).not.toMatch(IN_FULL);

    pull.tooLargeToDiff = true;
    await run();
    expect(pull.threads).toMatchObject([{ body: expect.stringContaining("state=open") }]);
  });

  test("a change with no finding costs the merge base and one look at the comments", async () => {
    const { run } = await openPullRequest({ head: { "main.tf": sound("web") } });
    const reads = ["graphql/query", "issues/list-comments", "pulls/list-review-comments", "repos/compare-commits"];
    expect((await run()).calls.sort()).toEqual(reads);
  });

  test("nothing is posted when the head moves during the run", async () => {
    const { github, origin, run } = await openPullRequest({ head });
    github.intercept("pulls/list-files", (answerAsUsual) => {
      origin.commit({ "main.tf": padding(2) + faulty("web") });
      return answerAsUsual();
    });
    expect(await run()).toMatchObject({ exitCode: 1, writes: [], log: expect.stringContaining("newer commit") });
  });
});

describe("tokens and addresses", () => {
  test.each([
    ["read", faulty, 1],
    ["read", dubious, 0],
    ["none", dubious, 0],
  ] as const)("pull-requests: %s keeps the verdict, and names the permission", async (permission, text, exitCode) => {
    const { github, run } = await openPullRequest({ head: { "main.tf": text("web") } });
    github.token.pullRequests = permission;
    const result = await run();
    expect(result).toMatchObject({ exitCode, log: expect.stringMatching(/::warning::.*pull-requests: write/) });
    expect(result.annotations).toHaveLength(1);
    expect(result.jobSummary).toMatch(/pull-requests: write[^]*main\.tf:2/);
  });

  test("a write that is refused with 404 names the permission too", async () => {
    const { github, run } = await openPullRequest({ head });
    github.intercept("pulls/create-review", () => ({ status: 404, body: { message: "Not Found" } }));
    expect(await run()).toMatchObject({ exitCode: 1, log: expect.stringMatching(/::warning::.*pull-requests: write/) });
  });

  test.each(["before the run", "during the run"])(
    "a conversation locked %s is named, and no permission",
    async (when) => {
      const { pull, github, run } = await openPullRequest({ head });
      pull.locked = when === "before the run";
      github.intercept("pulls/create-review", (answerAsUsual) => {
        pull.locked = true;
        return answerAsUsual();
      });
      const { exitCode, log, jobSummary } = await run();
      expect(exitCode).toBe(1);
      expect(log).toMatch(/::warning::.*the conversation is locked/);
      expect(log + jobSummary).not.toContain("pull-requests: write");
    },
  );

  test("a collaborator's token comments in a locked conversation", async () => {
    const { pull, github, run } = await openPullRequest({ head });
    pull.locked = true;
    github.token.login = "a-user";
    expect(await run()).toMatchObject({ writes: ["pulls/create-review", "issues/create-comment"] });
  });

  test("a thread that GitHub refuses to resolve still says that it is fixed", async () => {
    const { pull, origin, github, run } = await openPullRequest({ head });
    await run();
    origin.commit({ "main.tf": sound("web") });
    github.token.contents = "write";
    github.intercept("graphql/mutation", (answerAsUsual) => {
      github.token.contents = "read";
      return answerAsUsual();
    });
    const { calls, log } = await run();
    expect(calls).toContain("graphql/mutation");
    expect(log).not.toContain("::warning");
    expect(pull.threads).toMatchObject([{ resolved: false, body: expect.stringContaining("**Fixed**") }]);
  });

  test.each(["reviewer[bot]", "a-user"])(
    "a token that writes as %s finds its comments on Enterprise Server",
    async (login) => {
      const { pull, github, run } = await openPullRequest({ head });
      github.enterprise = true;
      github.token.login = login;
      await run();
      expect(pull.comments).toMatchObject([
        { author: login, body: expect.stringContaining(`${github.url}/acme/infra/blob/`) },
      ]);
      expect(await run()).toMatchObject({ writes: [], log: expect.not.stringContaining("::warning") });
    },
  );

  test("requests go through the runner's proxy", async () => {
    const { pull, github, run } = await openPullRequest({ head });
    const tunnelled = new Set<number | undefined>();
    const proxy = createServer().on("connect", (_, client) => {
      const server = connect(github.port, "127.0.0.1", () => tunnelled.add(server.localPort));
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      pipeline(client, server, client, () => server.destroy());
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    const senders: (number | undefined)[] = [];
    github.onRequest((request) => senders.push(request.socket.remotePort));

    const env = {
      // The same server, in the one spelling of its address that the toolkit does not exempt from proxies.
      GITHUB_API_URL: `http://[::ffff:127.0.0.1]:${github.port}`,
      http_proxy: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    };
    await run({ env, checkout: "full" });
    expect(pull.threads).toHaveLength(1);
    expect(new Set(senders)).toEqual(tunnelled);
  });
});

describe("failures", () => {
  const secondaryLimit = () => ({
    status: 403,
    headers: { "retry-after": "60" },
    body: { message: "You have exceeded a secondary rate limit." },
  });
  const limitFor = (seconds: number) => () => ({
    status: 429,
    headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + seconds) },
    body: { message: "API rate limit exceeded." },
  });

  const inGraphql = (error) => () => ({ status: 200, body: { errors: [error] } });

  test("a short rate limit is waited out, and a read that fails is repeated", async () => {
    const { pull, github, run } = await openPullRequest({ head });
    github.intercept("repos/compare-commits", badGateway, 2);
    github.intercept("pulls/list-files", limitFor(20));
    github.intercept("graphql/query", inGraphql({ message: "Something went wrong while executing your query." }));
    github.intercept("graphql/query", inGraphql({ type: "RATE_LIMITED", message: "API rate limit exceeded" }));
    github.intercept("pulls/create-review", secondaryLimit);
    expect(await run()).toMatchObject({ log: expect.stringContaining("Waiting 60 s") });
    expect(pull.reviews).toHaveLength(1);
  });

  test.each([
    ["keeps coming", secondaryLimit, 4],
    ["lasts an hour", limitFor(3600), 1],
  ])("a rate limit that %s is given up on, and not taken for a missing permission", async (_, limit, attempts) => {
    const { github, run } = await openPullRequest({ head: { "main.tf": dubious("web") } });
    github.intercept("pulls/list-files", limit, Infinity);
    const { exitCode, calls, log } = await run();
    expect(exitCode).toBe(0);
    expect(calls.filter((call) => call === "pulls/list-files")).toHaveLength(attempts);
    expect(log).toMatch(/::warning::.*rate limit/);
    expect(log).not.toContain("pull-requests: write");
  });

  test.each([badGateway(), "hang up"] as const)("what was created before %j is not posted again", async (failure) => {
    const { pull, github, run } = await openPullRequest({ head });
    const failAfterCreating: Interceptor = (answerAsUsual) => {
      answerAsUsual();
      return failure;
    };
    github.intercept("pulls/create-review", failAfterCreating);
    github.intercept("issues/create-comment", failAfterCreating);
    expect(await run()).toMatchObject({ exitCode: 1, writes: ["pulls/create-review", "issues/create-comment"] });
    expect(pull.comments[0].body).not.toMatch(IN_FULL);
    expect(await run()).toMatchObject({ writes: [] });
  });

  const errors = [{ resource: "PullRequestReview", code: "custom", message: "was submitted too quickly" }];
  const tooQuick = { status: 422, body: { message: "Validation Failed", errors } };

  test.each([invalid("Line could not be resolved"), tooQuick, badGateway()])(
    "a review lost to a $status is in the summary, until a later run posts it",
    async (failure) => {
      const { pull, github, run } = await openPullRequest({ head });
      github.intercept("pulls/create-review", () => failure);
      expect(await run()).toMatchObject({ exitCode: 1, writes: ["pulls/create-review", "issues/create-comment"] });
      expect(pull.comments[0].body).toMatch(IN_FULL);
      await run();
      expect(pull.threads).toHaveLength(1);
      expect(pull.comments[0].body).not.toMatch(IN_FULL);
    },
  );
});
