import { planAll } from "./batch";
import { errorsIn, falseClaim, predict } from "./prediction";

export const isDisagreement = ({ outcome }) =>
  ["false error", "sleeping error not woken", "wrong keys", "crash"].includes(outcome);

/** Gives an outcome to each trial: a case, with the inputs that are hidden from tfloop and Terraform's verdict. */
export async function judge(trials) {
  const judged = [];
  for (const trial of trials) judged.push({ ...trial, ...(await outcomeOf(trial)) });
  return withSleepersTried(judged);
}

async function outcomeOf({ files, hidden, terraform }) {
  let ours;
  try {
    ours = terraform.errors ? { errors: await errorsIn(files, hidden) } : await predict(files, hidden);
  } catch (error) {
    // A file that Terraform cannot load either is no crash.
    if (error.constructor.name === "UsageError" && terraform.errors) return { outcome: "failure found" };
    return { outcome: "crash", claim: `crash: ${error.stack}` };
  }
  if (terraform.errors && ours.errors.length > 0) return { outcome: "failure found" };
  if (terraform.errors) return { outcome: "failure missed", claim: terraform.errors[0].summary };
  const outcome = ours.openLoops.length > 0 ? "undecided" : "same keys";
  return falseClaim(ours, terraform.instances) ?? { outcome, sleepers: ours.errors };
}

/** Plans again with inputs that fill every collection. An error that is asleep holds if one fails on its line, or all fail. */
function withSleepersTried(trials) {
  const attempts = trials.flatMap(({ sleepers = [], files, fullInputs }) =>
    sleepers.flatMap((sleeper) =>
      fullInputs[sleeper.path].map((values) => ({
        sleeper,
        files: { ...(sleeper.path === "main.tf" && files), "main.tf": files[sleeper.path], "terraform.tfvars": values },
      })),
    ),
  );
  const verdicts = planAll(attempts.map(({ files }) => files));
  const isProven = (sleeper) => {
    const own = verdicts.filter((_, i) => attempts[i].sleeper === sleeper);
    return (
      own.every(({ errors }) => errors) || own.some(({ errors }) => errors?.some(({ line }) => line === sleeper.line))
    );
  };
  return trials.map(({ sleepers = [], ...trial }) => {
    const unproven = sleepers.find((sleeper) => !isProven(sleeper));
    if (unproven)
      return {
        ...trial,
        outcome: "sleeping error not woken",
        claim: `${unproven.rule}: (asleep) ${unproven.headline}`,
      };
    return sleepers.length > 0 ? { ...trial, outcome: "sleeping error confirmed" } : trial;
  });
}
