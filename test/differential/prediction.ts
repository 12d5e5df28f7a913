import { analyze, explain } from "../../src/analysis";
import { plainText } from "../../src/base/prose";
import { memoryTree } from "../../src/files/overlay-tree";
import { bodyOf, without } from "./text-edits";

const SETTINGS = { paths: ["."], varFiles: [] };
const SLEEPS = /makes the loop run|as soon as the loop runs|whenever this branch is taken/;

/** The files with some variables unset. `hidden` maps a name to "value", or to "type" if it loses that too. */
export function hide(files, hidden) {
  const { "main.tf": main, "terraform.tfvars": values } = files;
  const removed = { value: ["default"], type: ["default", "type"] };
  const settings = bodyOf(main)
    .blocks.filter(({ type }) => type === "variable")
    .flatMap(({ labels, body }) =>
      (removed[hidden[labels[0]]] ?? []).flatMap((name) => body.attributes.get(name) ?? []),
    );
  const assignments = [...bodyOf(values).attributes.values()].filter(({ name }) => hidden[name]);
  return { ...files, "main.tf": without(main, settings), "terraform.tfvars": without(values, assignments) };
}

/**
 * The errors that tfloop reports for a root. An error is asleep when it claims to strike only once some loop runs, or lies in a
 * called module and shows in no instance of it.
 */
export async function errorsIn(files, hidden = {}) {
  const { findings } = await analyze(memoryTree(hide(files, hidden)), SETTINGS);
  return findings
    .filter(({ severity }) => severity === "error")
    .map(({ rule, place: { path, line }, address, headline, detail, deployments }) => ({
      rule,
      path,
      line,
      address,
      headline: plainText(headline),
      isAsleep: SLEEPS.test(plainText(detail)) || (path !== "main.tf" && deployments.length === 0),
    }));
}

/** Its errors, and the instances that it expects. */
export async function predict(files, hidden = {}) {
  const errors = await errorsIn(files, hidden);
  const { instances, loops } = await explain(memoryTree(hide(files, hidden)), SETTINGS);
  return { errors, instances, openLoops: loops.filter(({ outcome }) => outcome !== "expanded") };
}

/** What a prediction says that a plan, which passed, shows to be false. */
export function falseClaim({ errors, instances, openLoops }, planned) {
  const error = errors.find(({ isAsleep }) => !isAsleep);
  if (error) return { outcome: "false error", claim: `${error.rule}: ${error.headline}` };
  const failing = openLoops.find(({ outcome }) => outcome === "fails");
  if (failing) return { outcome: "false error", claim: `explain: ${failing.address} fails` };
  const isOpen = (instance) => openLoops.some(({ address }) => instance.startsWith(`${address}[`));
  // `explain` masks a key that a secret may have shaped.
  const masked = (instance) => instance.replace(/\["(?:[^"\\]|\\.)*"\]/g, "[(sensitive)]");
  const wrong = [
    ...instances.filter((instance) => !planned.some((each) => each === instance || masked(each) === instance)),
    ...planned.filter((each) => !instances.includes(each) && !instances.includes(masked(each)) && !isOpen(each)),
  ];
  return wrong.length > 0 ? { outcome: "wrong keys", claim: `keys: ${wrong.join(", ")}` } : undefined;
}
