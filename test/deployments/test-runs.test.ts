import { expect, test } from "vitest";
import { keyedBy, verdicts } from "../support/finders";
import { findingsIn } from "../support/rule";

const MODULE = `variable "zones" {}\n${keyedBy("var.zones")}`;
const variables = (zones: string) => `variables {\n  zones = ${zones}\n}\n`;
const run = (body: string, name = "a") => `run "${name}" {\n${body}}\n`;
const [GOOD, BAD] = [variables('["a"]'), variables('["a", "a"]')];
const FAILS = ["error duplicate-key"];

test.each([
  ["a run's variables", GOOD + run(BAD), FAILS],
  ["the file's variables", BAD + run(""), FAILS],
  ["variables that the run overrides", BAD + run(GOOD), []],
  ["a run that is meant to fail", run(`${BAD}expect_failures = [var.zones]\n`), []],
  ["a run of another module", run(`${BAD}module {\n  source = "./other"\n}\n`), []],
  ["a file that does not parse", 'run "a" {\n', ["error syntax"]],
  ["an earlier run's output", BAD + run(variables("run.setup.zones")), []],
])("%s", async (_, text, expected) => {
  expect(await verdicts({ "main.tf": MODULE, "tests/a.tftest.hcl": text })).toEqual(expected);
});

test.each([
  ["from empty state", "", ["error unknown-keys"]],
  ["after a plan", run("command = plan\n" + variables("[]"), "first"), ["error unknown-keys"]],
  ["after an apply", run(variables("[]"), "first"), []],
  ["with mocks", 'mock_provider "aws" {}\n', []],
])("keys that are unknown %s", async (_, before, expected) => {
  const module = `variable "zones" {}\nresource "terraform_data" "a" {}\n${keyedBy('[for z in var.zones : "${z}${terraform_data.a.id}"]')}`;
  const found = await verdicts({ "main.tf": module, "a.tftest.hcl": before + run(GOOD) });
  expect(found.filter((each) => each.startsWith("error"))).toEqual(expected);
});

test("a test has no instances to lose", async () => {
  const base = { "main.tf": MODULE, "a.tftest.hcl": run(GOOD) };
  const findings = await findingsIn({
    base,
    source: { ...base, "main.tf": MODULE.replace("zone =>", "upper(zone) =>") },
  });
  const without = await findingsIn({ base: MODULE, source: MODULE.replace("zone =>", "upper(zone) =>") });
  expect(findings.map(({ rule, severity }) => [rule, severity])).toEqual(
    without.map(({ rule, severity }) => [rule, severity]),
  );
});
