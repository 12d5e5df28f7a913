import { describe, expect, test } from "vitest";
import { claimsHold, evaluateRecorded, isPartlyOpaque, ourAnswer, readRecording, recordedAnswer } from "./recording";

// A line may say how we differ from Terraform on purpose: "ours" is "opaque", or "lenient" where only Terraform fails.
describe.each(["../../functions/recorded.jsonl", "../../values/recorded.jsonl"])("%s", (path) => {
  const cases = (ours) =>
    readRecording(path)
      .filter((line) => line.ours === ours)
      .map((line) => [line.expr, line]);

  test.each(cases(undefined))("%s", (expr, line) => {
    expect(ourAnswer(evaluateRecorded(expr))).toEqual(recordedAnswer(line));
  });

  test.each(cases("opaque"))("%s is opaque", (expr, line) => {
    const evaluated = evaluateRecorded(expr);
    expect(isPartlyOpaque(evaluated)).toBe(true);
    expect(claimsHold(ourAnswer(evaluated), recordedAnswer(line))).toBe(true);
  });

  test.each(cases("lenient"))("%s fails only in Terraform", (expr, line) => {
    expect(line.error).toBeDefined();
    expect(evaluateRecorded(expr).faults).toEqual([]);
  });
});
