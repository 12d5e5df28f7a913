import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { reportOn } from "../../analysis/support";

// One model-written module for each kind of error that public repositories gave, with where Terraform 1.15.5 fails.
const reductions = readFileSync(new URL("recorded.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(reductions)(
  "$name is an error that fails on the line where Terraform says: $summary",
  async ({ source, rule, line }) => {
    const { findings } = await reportOn({ "main.tf": source });
    const told = findings.filter(({ severity }) => severity !== "notice");
    expect(told.map((each) => [each.severity, each.rule, (each.failure ?? each).place.line])).toEqual([
      ["error", rule, line],
    ]);
  },
);
