import { expect, test } from "vitest";
import { readRecording } from "../eval/expressions/recording";
import { falseClaim, predict } from "./prediction";

// Roots that Terraform plans and that tfloop once got wrong. `npm run differential -- --keep` adds to them.
const regressions = readRecording("../../differential/regressions.jsonl");

test.each(regressions.map((regression, i) => [i + 1, regression]))(
  "line %i",
  async (_, { files, hidden, terraform }) => {
    const ours = await predict(files, hidden);
    expect(ours.errors).toEqual([]);
    expect(falseClaim(ours, terraform.instances)).toBeUndefined();
  },
);
