import { childrenOf, descendants } from "../../src/hcl/walk";
import { planAll } from "./batch";
import { judge } from "./judge";
import { errorsIn } from "./prediction";
import { bodyOf, replaced, without } from "./text-edits";

const TRIED_AT_ONCE = 30;
const MAX_ROUNDS = 12;

const sizeOf = (files) => Object.values(files).join("").length;
const ruleOf = ({ claim }) => claim.split(":")[0];

/** A smaller case on which tfloop and Terraform disagree in the same way. */
export async function shrink(disagreement) {
  let smallest = disagreement;
  let untried = smallerThan(smallest.files);
  for (let round = 0; round < MAX_ROUNDS && untried.length > 0; round++) {
    const chosen = [];
    while (chosen.length < TRIED_AT_ONCE && untried.length > 0) {
      const files = untried.shift();
      if (await mayDisagree(files, smallest)) chosen.push(files);
    }
    const { hidden, fullInputs } = smallest;
    const judged = await judge(
      planAll(chosen).map((terraform, i) => ({ files: chosen[i], hidden, fullInputs, terraform })),
    );
    const found = judged.find((trial) => trial.outcome === smallest.outcome && ruleOf(trial) === ruleOf(smallest));
    if (found) [smallest, untried] = [found, smallerThan(found.files)];
  }
  return smallest;
}

/** Spares Terraform the cases in which the error that is in dispute has gone. */
async function mayDisagree(files, disagreement) {
  if (disagreement.outcome !== "false error" || ruleOf(disagreement) === "explain") return true;
  const errors = await errorsIn(files, disagreement.hidden);
  return errors.some(({ rule }) => rule === ruleOf(disagreement));
}

function smallerThan(files) {
  const variants = Object.entries(files).flatMap(([path, text]) =>
    [...new Set(simplifications(text))]
      .filter((simpler) => bodyOf(simpler).blocks)
      .map((simpler) => withoutUnused({ ...files, [path]: simpler })),
  );
  return variants.filter((variant) => sizeOf(variant) < sizeOf(files)).sort((a, b) => sizeOf(a) - sizeOf(b));
}

function* simplifications(text) {
  const { attributes, blocks } = bodyOf(text);
  const settings = [...attributes.values(), ...blocks.flatMap(({ body }) => [...body.attributes.values()])];
  for (const node of [...blocks, ...settings]) yield without(text, [node]);
  const textOf = ({ range }) => text.slice(range.start, range.end);
  // The target of an import is an address, and any other would name a provider.
  for (const expr of settings.filter(({ name }) => name !== "to").flatMap(({ value }) => [...descendants(value)])) {
    for (const child of childrenOf(expr)) yield replaced(text, expr.range, textOf(child));
    for (const simple of ['"a"', "true"]) yield replaced(text, expr.range, simple);
    for (const item of expr.items ?? []) {
      const rest = expr.items.filter((other) => other !== item);
      const written = rest.map((kept) => (kept.range ? textOf(kept) : `${textOf(kept.key)} = ${textOf(kept.value)}`));
      yield replaced(text, expr.range, expr.kind === "tuple" ? `[${written.join(", ")}]` : `{ ${written.join(", ")} }`);
    }
  }
}

/** Drops the root's variables and locals that nothing reads, and the modules that nothing calls. */
function withoutUnused(files) {
  const { "main.tf": main, "terraform.tfvars": values, ...children } = files;
  const isRead = (name) => new RegExp(`\\.${name}\\b`).test(main);
  const unused = bodyOf(main).blocks.filter(({ type, labels, body }) =>
    type === "locals" ? ![...body.attributes.keys()].some(isRead) : type === "variable" && !isRead(labels[0]),
  );
  if (unused.length > 0) return withoutUnused({ ...files, "main.tf": without(main, unused) });
  const unread = [...bodyOf(values).attributes.values()].filter(({ name }) => !isRead(name));
  const called = Object.entries(children).filter(([path]) => main.includes(`"./${path.split("/")[0]}"`));
  const kept = [["main.tf", main], ["terraform.tfvars", without(values, unread)], ...called];
  return Object.fromEntries(kept.map(([path, text]) => [path, text.replace(/^\s*\n/gm, "")]));
}
