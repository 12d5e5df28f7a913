import { expect, test } from "vitest";
import { claimsHold, evaluateRecorded, ourAnswer, readRecording, recordedAnswer } from "./recording";

/** Where we say less than Terraform does. All that we do say must still be true. */
const SAYS_LESS = new Set([
  // A newer release may have the function.
  'try(zzz(1), "d")',
  'plantimestamp() != ""',
  // The pass with types checks the names in a body that never runs.
  "[for v in [] : local.zzz]",
  "{ var.s = 1 }",
  '"n${1 / 3}"',
]);

const lines = readRecording("expressions.jsonl");

function verdictOf({ faults, forEach }) {
  if (faults.length > 0) return "fails";
  return forEach.outcome === "expanded" ? forEach.elements.map(({ key }) => key.value) : forEach.outcome;
}

test.each(lines.filter(({ expr }) => !SAYS_LESS.has(expr)).map((line) => [line.expr, line]))("%s", (expr, line) => {
  const evaluated = evaluateRecorded(expr);
  expect(ourAnswer(evaluated)).toEqual(recordedAnswer(line));
  expect(verdictOf(evaluated)).toEqual(line.keys ?? "fails");
});

test.each([...SAYS_LESS])("%s gets no false claim", (expr) => {
  const [evaluated, line] = [evaluateRecorded(expr), lines.find((candidate) => candidate.expr === expr)];
  expect(claimsHold(ourAnswer(evaluated), recordedAnswer(line))).toBe(true);
  if (!line.error) expect([line.keys ?? "fails", "undecided"]).toContainEqual(verdictOf(evaluated));
});
