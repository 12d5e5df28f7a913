import { expect, test } from "vitest";
import { plainText } from "../../../src/base/prose";
import { findingsIn } from "../../support/rule";

const entry = (names) => `{ ${names.map((name) => `${name} = 1`).join(", ")} }`;

/** A root that reads each of `names`, where the workspace `test` has only `inTest`. */
const root = (names, inTest, inDev = names) => `
  locals {
    accounts = {
      dev  = ${entry(inDev)}
      test = ${entry(inTest)}
    }
  }
  ${names.map((name) => `output "${name}" {\n value = local.accounts[terraform.workspace].${name}\n}`).join("\n")}`;

const severities = async (source, base?) => (await findingsIn({ source, base })).map(({ severity }) => severity);

test("a few names that one workspace lacks are errors", async () => {
  expect(await severities(root(["a", "b", "c", "d"], ["a"]))).toEqual(["error", "error", "error"]);
});

test("a workspace that lacks many may not be deployed", async () => {
  const findings = await findingsIn({ source: root(["a", "b", "c", "d"], ["example"]) });
  expect(findings.map(({ severity }) => severity)).toEqual(Array(4).fill("warning"));
  expect(plainText(findings[0].detail)).toContain("is deployed: it lacks 4 values that");
});

test("where each workspace lacks something that the other has, none is in doubt", async () => {
  const found = await severities(root(["a", "b", "c", "d", "e"], ["e"], ["a", "b", "c", "d"]));
  expect(found).toEqual(Array(5).fill("error"));
});

test("a change is not blocked by a workspace that already fails", async () => {
  expect(await severities(root(["a", "b"], ["example"]), root(["a"], ["example"]))).toEqual(["warning"]);
});

test("a change that breaks a workspace is blocked, in however many places", async () => {
  const found = await severities(root(["a", "b", "c", "d", "e"], ["a"]), root(["a"], ["a"]));
  expect(found).toEqual(Array(4).fill("error"));
});

test("a change that also breaks the workspace that planned is blocked", async () => {
  expect(await severities(root(["a", "b"], ["example"], ["a"]), root(["a"], ["example"]))).toContain("error");
});

test("one missing name is an error, however often it is read", async () => {
  const reads = [1, 2, 3, 4].map((n) => `output "more${n}" {\n value = local.accounts[terraform.workspace].b\n}`);
  expect(await severities([root(["a", "b"], ["a"]), ...reads].join("\n"))).toEqual(Array(5).fill("error"));
});

test("a change that mends the workspace and breaks it anew is blocked", async () => {
  expect(await severities(root(["a", "b"], ["a"]), root(["a"], ["example"]))).toEqual(["error"]);
});

test("a workspace with a var file of its own is in no doubt", async () => {
  const files = (names) => ({
    "main.tf": `${root(names, ["example"])}\nvariable "size" {}\n`,
    "dev.tfvars": "size = 1",
    "test.tfvars": "size = 2",
  });
  expect(await severities(files(["a", "b"]), files(["a"]))).toEqual(["error"]);
});
