import { planAll } from "./batch";
import { failureCase } from "./failure-writer";
import { expressionCase, moduleCase } from "./generate";
import { isDisagreement, judge } from "./judge";
import { shrink } from "./shrink";

const GENERATORS = { expressions: expressionCase, modules: moduleCase, failures: failureCase };

const OUTCOMES = [
  "same keys",
  "undecided",
  "sleeping error confirmed",
  "failure found",
  "failure missed",
  "sleeping error not woken",
  "false error",
  "wrong keys",
  "crash",
];

/** Compares tfloop with Terraform on generated cases: once with every input, and again with some hidden from tfloop. */
export async function compare(kind, seed, count, { shrinks = false, listsMisses = false } = {}) {
  const cases = Array.from({ length: count }, (_, index) => GENERATORS[kind](seed, index));
  const planned = planAll(cases.map(({ files }) => files)).map((terraform, i) => ({ ...cases[i], terraform }));
  const inFull = await judge(planned);
  // Where the plan fails, no error of ours is false and there are no keys to compare.
  const passing = planned.filter(({ terraform }) => terraform.instances);
  const inPart = await judge(passing.flatMap((trial) => trial.hidings.map((hidden) => ({ ...trial, hidden }))));

  const reduced = async (trials) => {
    const results = [];
    for (const trial of trials.filter(({ files }, i) => trials.findIndex((other) => other.files === files) === i)) {
      const { claim, files, hidden, terraform } = shrinks ? await shrink(trial) : trial;
      results.push({ claim, files, hidden, terraform });
    }
    return results;
  };
  const disagreements = await reduced([...inFull, ...inPart].filter(isDisagreement));
  const countOf = (trials, wanted) => trials.filter(({ outcome }) => outcome === wanted).length;
  const rows = OUTCOMES.map((name) => [
    name,
    { "all inputs": countOf(inFull, name), "some hidden": countOf(inPart, name) },
  ]);
  const misses = listsMisses ? await reduced(inFull.filter(({ outcome }) => outcome === "failure missed")) : [];
  return { tally: Object.fromEntries(rows), disagreements, misses };
}
