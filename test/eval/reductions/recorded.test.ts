import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { resultOf } from "../../analysis/support";

// One model-written module for each kind of error that public repositories gave, with where Terraform 1.15.5 fails.
const reductions = readFileSync(new URL("recorded.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(reductions)(
  "$name is an error on the line where Terraform says: $summary",
  async ({ source, rule, line }) => {
    expect(await resultOf({ "main.tf": source })).toEqual([`error ${rule} main.tf:${line}`]);
  },
);
