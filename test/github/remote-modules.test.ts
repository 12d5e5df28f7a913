import { expect, test } from "vitest";
import { findingsOf, openPullRequest } from "../support/pull-request";
import { catalogue, keyedBy, REGISTRY, registryCall } from "../support/remote/catalogue";
import { everythingIn } from "../support/remote/machine";

const NET = { "1.0.0": keyedBy("index"), "2.0.0": keyedBy("name") };
const calling = (version) => ({ "main.tf": registryCall("net", version, 'names = ["a", "b"]') });

test("by default the action downloads, shows no token, and asks for nothing once the cache is warm", async () => {
  const { env, asked, logins, cache } = await catalogue({ net: NET });
  const { run, pull, github } = await openPullRequest({ base: calling("1.0.0"), head: calling("2.0.0") });
  const options = { downloadsWith: { ...env, [`TF_TOKEN_${REGISTRY.replaceAll(".", "_")}`]: "registry-secret" } };

  const cold = await run(options);
  expect(findingsOf(cold)).toMatchObject([{ rule: "instance-churn", path: "main.tf" }]);
  expect(logins()).toEqual(["Bearer registry-secret"]);
  const written = [
    cold.log,
    cold.jobSummary,
    everythingIn(cache),
    JSON.stringify([pull.threads, pull.comments]),
  ].join();
  expect(written).not.toContain("registry-secret");
  expect(everythingIn(cache)).not.toContain(github.token.secret);

  expect(asked()).not.toEqual([]);
  expect(findingsOf(await run(options))).toEqual(findingsOf(cold));
  expect(asked()).toEqual([]);
});

test("a failed download passes even the strictest check, and the summary names the module and the cause", async () => {
  const { env } = await catalogue({ net: NET });
  const { run } = await openPullRequest({ base: calling("1.0.0"), head: calling("~> 3.0") });
  const { exitCode, jobSummary, log } = await run({ downloadsWith: env, inputs: { "fail-on": "warning" } });
  expect(exitCode).toBe(0);
  for (const text of [jobSummary, log]) expect(text).toMatch(/acme\/net\/any.*has no version that matches/);
});

test("with `download: false` the action asks for nothing", async () => {
  const { env, asked } = await catalogue({ net: NET });
  const { run } = await openPullRequest({ base: calling("1.0.0"), head: calling("2.0.0") });
  const { exitCode, jobSummary } = await run({ downloadsWith: env, inputs: { download: "false" } });
  expect(exitCode).toBe(0);
  expect(jobSummary).toContain("have not been downloaded");
  expect(asked()).toEqual([]);
});
