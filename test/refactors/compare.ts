// Holds tfloop's difference, and its moved blocks, to what real Terraform plans.
import { analyze } from "../../src/analysis";
import { plainText } from "../../src/base/prose";
import { memoryTree } from "../../src/files/overlay-tree";
import { nameText } from "../../src/report/deployment-name";
import { changeBetween, fixed, SETTINGS } from "../plan/fixing";
import { refactor, type Refactor } from "./generate";
import { withApplied, type Planned } from "./terraform";

const BATCH = 25;
/** Terraform accepts no move for some changes, such as a swap. A warning is all that can be given then. */
const UNMOVED = "warned of, with no move";

/** Counts the outcomes of the refactors `first` to `first + count`, and describes each that went wrong. */
export async function compare(seed: number, first: number, count: number) {
  const tally: Record<string, number> = {};
  const disagreements: string[] = [];
  const unmoved: string[] = [];
  for (let start = first; start < first + count; start += BATCH) {
    const cases = Array.from({ length: Math.min(BATCH, first + count - start) }, (_, n) => refactor(seed, start + n));
    await withApplied(
      cases.map(({ base }) => base),
      async (plan) => {
        const results = [];
        for (const each of cases) results.push(await resultFor(each));
        const [plans, fixedPlans] = [cases.map(({ head }) => head), results.map(({ files }) => files)].map((heads) =>
          plan(heads),
        );
        for (const [n, each] of cases.entries()) {
          const [outcome, problem] = judge(each, results[n], plans[n], fixedPlans[n]);
          tally[outcome] = (tally[outcome] ?? 0) + 1;
          if (problem) (outcome === UNMOVED ? unmoved : disagreements).push(`${start + n}: ${outcome}: ${problem}`);
        }
      },
    );
  }
  return { tally, disagreements, unmoved };
}

export { refactor };

async function resultFor({ base, head }: Refactor) {
  const { changes = [] } = await analyze(memoryTree(head), SETTINGS, changeBetween(base, head));
  const { files, left } = await fixed(head, { base });
  const difference = changes
    .filter(({ deployment }) => nameText(deployment) === ".")
    .flatMap(({ instances }) => instances)
    .map(({ action, address, from }) => `${action} ${from ? `${from} ` : ""}${address}`);
  return {
    difference,
    files: { ...head, ...files },
    warning: left
      .filter(({ rule }) => rule === "instance-churn")
      .map(({ detail }) => plainText(detail))
      .join(" "),
  };
}

function differenceIn(plan: readonly Planned[]): string[] {
  return plan.flatMap(({ address, from, actions, isImported }) => {
    if (isImported) return `import ${address}`;
    const action = { create: "add", delete: "destroy", forget: "forget" }[actions.join()];
    return action ? `${action} ${from ?? address}` : from ? `move ${from} ${address}` : [];
  });
}

function judge({ before, after }: Refactor, { difference, warning }, plan, fixedPlan): [string, string?] {
  if (typeof plan === "string") return ["refused by Terraform as generated", plan];
  const truth = differenceIn(plan);
  const wrong = [
    ...difference.filter((line) => !truth.includes(line)).map((line) => `only ours: ${line}`),
    ...truth.filter((line) => !difference.includes(line)).map((line) => `only Terraform's: ${line}`),
  ];
  if (wrong.length > 0) return ["another difference", wrong.join("; ")];
  if (typeof fixedPlan === "string") return ["our moves refused", fixedPlan];

  const living = new Set(after.values());
  const losses = (each: readonly Planned[]) =>
    each.filter(
      ({ address, from, actions, isImported }) =>
        !isImported && actions.includes("delete") && living.has(before.get(from ?? address)),
    );
  const theirs = new Set(plan.map(({ from, address }) => `${from} ${address}`));
  // A list element that the change swaps for a new one is replaced at its index, wherever its module moves.
  const indexIn = (address: string) => /terraform_data\.\w+\[\d+\]$/.exec(address)?.[0];
  const isSwappedInPlace = (from: string, address: string) =>
    !living.has(before.get(from)) && indexIn(from) !== undefined && indexIn(from) === indexIn(address);
  const misplaced = fixedPlan.filter(
    ({ address, from, actions }) =>
      from && actions.length > 1 && !theirs.has(`${from} ${address}`) && !isSwappedInPlace(from, address),
  );
  const named = (each: readonly Planned[]) =>
    each.map(({ from, address }) => (from ? `${from} to ${address}` : address)).join("; ");
  if (misplaced.length > 0) return ["a wrong move", named(misplaced)];
  if (losses(fixedPlan).length > 0)
    return warning ? [UNMOVED, warning] : ["destroyed in silence", named(losses(fixedPlan))];
  if (warning) return ["a false warning", warning];
  return [losses(plan).length > 0 ? "kept by our moves" : "needed no move"];
}
