import { groupBy } from "../base/collections";
import { counted, prose, type Prose } from "../base/prose";
import { nameText } from "../report/deployment-name";
import type { Action, ChangedBlock, InstanceChange } from "../report/report";
import { visible } from "./visible";
import { deploymentList } from "./wording";

export const PLAN_TITLE = "Instances that this change affects";
export const PLAN_LIMITS =
  "This compares addresses, and takes the base to be applied. It does not show updates in place, replacements at the same address, or drift.";

/** What matters most comes first, so that a cut list keeps it. */
const ACTIONS: readonly { readonly action: Action; readonly sign: string; readonly most: number }[] = [
  { action: "destroy", sign: "-", most: 20 },
  { action: "forget", sign: ".", most: 10 },
  { action: "move", sign: ">", most: 10 },
  { action: "import", sign: "<", most: 10 },
  { action: "add", sign: "+", most: 10 },
];
const MAX_PLANS = 10;

/** What one change does in each of some deployments. */
export interface Plan {
  /** "In `prod`: 2 to add, 1 to destroy." */
  readonly heading: Prose;
  readonly destroyed: readonly string[];
  readonly lines: readonly { readonly action: Action; readonly text: string }[];
}

/** Deployments that agree share a plan. Those that destroy most come first. */
export function plansOf(changes: readonly ChangedBlock[]): { plans: Plan[]; omitted: number } {
  const deployments = [...groupBy(changes, ({ deployment }) => nameText(deployment)).values()].map((blocks) => ({
    name: blocks[0].deployment,
    instances: blocks.flatMap(({ instances }) => instances),
  }));
  const folded = [...groupBy(deployments, ({ instances }) => JSON.stringify(instances)).values()]
    .map((group) => ({
      names: group.map(({ name }) => name),
      byAction: groupBy(group[0].instances, ({ action }) => action),
    }))
    .sort((a, b) => (b.byAction.get("destroy")?.length ?? 0) - (a.byAction.get("destroy")?.length ?? 0));
  const plans = folded.slice(0, MAX_PLANS).map(({ names, byAction }): Plan => {
    const place = deployments.every(({ name }) => nameText(name) === ".")
      ? prose`Plan`
      : prose`In ${deploymentList(names)}`;
    const isMixed = [...byAction.values()].flat().some(({ lacks }) => lacks !== undefined);
    const totals = ACTIONS.toReversed().flatMap(({ action }) => totalOf(action, byAction.get(action) ?? [], isMixed));
    return {
      heading: prose`${place}: ${[totals.join(", ")]}.`,
      destroyed: (byAction.get("destroy") ?? []).map(({ address }) => address),
      lines: ACTIONS.flatMap(({ action, sign, most }) => {
        const instances = byAction.get(action) ?? [];
        const more = instances.length > most + 1 ? [`and ${instances.length - most} more to ${action}`] : [];
        const shown = more.length > 0 ? instances.slice(0, most) : instances;
        return [...shown.map(lineOf), ...more].map((text) => ({ action, text: `${sign} ${text}` }));
      }),
    };
  });
  return { plans, omitted: folded.slice(MAX_PLANS).flatMap(({ names }) => names).length };
}

/** A block whose keys or contents we lack may stand for any number of instances, so beside one, each total says what it counts. */
function totalOf(action: Action, instances: readonly InstanceChange[], isMixed: boolean): string[] {
  if (instances.length === 0) return [];
  if (!isMixed) return [`${instances.length} to ${action}`];
  const count = (lacks: InstanceChange["lacks"]): number => instances.filter((each) => each.lacks === lacks).length;
  const kinds = [
    [count(undefined), "instance"],
    [count("keys"), "block"],
    [count("contents"), "module"],
  ] as const;
  return [`${kinds.flatMap(([number, noun]) => (number > 0 ? counted(number, noun) : [])).join(" and ")} to ${action}`];
}

function lineOf({ action, address, from, lacks }: InstanceChange): string {
  const notes = [
    ...(lacks === "contents" ? ["with all that it holds"] : []),
    ...(lacks === "keys" && !address.endsWith("[*]") ? ["if its count is 1"] : []),
    ...(action === "forget" ? ["leaves the state, and is not destroyed"] : []),
    ...(action === "import" ? ["imported"] : []),
  ];
  return visible(`${from ? `${from} moves to ` : ""}${address}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`);
}
