import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { openPullRequest } from "../support/pull-request";
import { catalogue, gitSource, REGISTRY } from "../support/remote/catalogue";
import { scratchRoot } from "./scratch-root";

const VERSIONS = ["0.1.0", "0.2.0", "1.2.0", "1.2.9", "1.2.10", "1.3.0", "1.4.0-beta1", "2.0.0", "3.0.0-rc1"];
const CONSTRAINTS = [
  undefined,
  "1.2",
  "v1.2.9",
  "~> 0.1",
  "~> 1",
  "~> 1.2",
  "~> 1.2.0",
  ">= 1.0, < 2.0, != 1.3.0",
  "1.4.0-beta1",
  ">= 1.4.0-beta1",
];

/** The name of its one resource tells which version was picked. */
const moduleOf = (version: string) => ({
  "main.tf": `resource "terraform_data" "v${version.replaceAll(".", "_")}" {\n  count = 1\n}\n`,
});

test("the action and Terraform pick the same versions from the same servers", async () => {
  const { env, home } = await catalogue({ net: Object.fromEntries(VERSIONS.map((each) => [each, moduleOf(each)])) });
  const calls = [
    ...CONSTRAINTS.map((each) => `source = "${REGISTRY}/acme/net/any"\n${each ? `version = "${each}"` : ""}`),
    `source = "${gitSource("net", "1.2.9")}"`,
  ].map((body, index) => `module "call_${index}" {\n${body}\n}\n`);
  const files = { "main.tf": calls.join("") };

  vi.stubEnv("TF_CLI_CONFIG_FILE", join(home, ".terraformrc"));
  vi.stubEnv("TFLOOP_HOSTS_ON_LOOPBACK", "1");
  const root = await scratchRoot();
  await root.write(files);
  const planned = await root.plannedActions();
  expect(planned).toHaveLength(calls.length);

  const base = { ".tfloop.yml": `version: 1\ndownload:\n  allow: [${REGISTRY}, git.example.com]\n`, "main.tf": "" };
  const { outputs } = await (await openPullRequest({ base, head: files })).run({ downloadsWith: env });
  const { changes, unchecked } = JSON.parse(readFileSync(outputs["report-file"], "utf8"));
  expect(unchecked).toEqual([]);
  expect(changes.map(({ address }) => `create ${address}[0]`).sort()).toEqual(planned.sort());
});
