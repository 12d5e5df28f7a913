import { expect, test } from "vitest";
import { openPullRequest, suggestionsIn } from "../support/pull-request";

function hosts(loop: string, extraLines: number) {
  const triggers = Array.from({ length: extraLines }, (_, index) => `    "t${index}",\n`).join("");
  const body = `${loop}\n\n  triggers_replace = [\n${triggers}  ]`.replace("[\n  ]", "[]");
  return `locals {\n  names = ["web", "db"]\n}\n\nresource "terraform_data" "host" {\n${body}\n}\n`;
}

const BY_COUNT = "  count = length(local.names)\n  input = local.names[count.index]";
const BY_NAME = "  for_each = toset(local.names)\n  input    = each.key";

test.each([
  ["short", 0],
  ["long", 20],
])("a %s block that goes from count to for_each gets its moved blocks as a suggestion", async (_, length) => {
  const { pull, origin, run } = await openPullRequest({
    base: { "main.tf": hosts(BY_COUNT, length) },
    head: { "main.tf": hosts(BY_NAME, length) },
  });
  await run();
  expect(pull.threads.flatMap(({ body }) => suggestionsIn(body))).toEqual([expect.stringContaining("moved {")]);
  expect(pull.comments[0].body).toContain("Plan: 2 to add, 2 to destroy.");

  pull.commitSuggestions();
  expect(origin.read("main.tf")).toContain('from = terraform_data.host[1]\n  to   = terraform_data.host["db"]');
  const { outputs, jobSummary } = await run();
  expect(outputs).toMatchObject({ errors: "0", warnings: "0" });
  expect(jobSummary).toContain("Plan: 2 to move.");
});

test("a clean change has its instances in the job summary, and no comment", async () => {
  const main = hosts(BY_NAME, 0);
  const { run } = await openPullRequest({
    base: { "net/main.tf": main },
    head: { "net/main.tf": main.replace('"db"', '"db", "cache"') },
  });
  const { writes, jobSummary } = await run();
  expect(writes).toEqual([]);
  expect(jobSummary).toContain('In `net`: 1 to add.\n\n```diff\n+ terraform_data.host["cache"]\n```');
});

test("a suggestion of moved blocks ends with the brace of the last", async () => {
  const block = (name: string) => `resource "terraform_data" "${name}" {\n  input = "logs"\n}\n`;
  const { pull, run } = await openPullRequest({ base: { "main.tf": block("a") }, head: { "main.tf": block("b") } });
  await run();
  const [suggestion] = pull.threads.flatMap(({ body }) => suggestionsIn(body));
  expect(suggestion.trimEnd()).toMatch(/terraform_data\.b\n}$/);
});
