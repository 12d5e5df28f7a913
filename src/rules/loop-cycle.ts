import { distinct, groupBy, type Group } from "../base/collections";
import { listOf, prose } from "../base/prose";
import type { Fault } from "../eval";
import { errorFor } from "./support/errors";
import type { Rule } from "./support/rule";

export const loopCycle: Rule<"cycle"> = {
  id: "loop-cycle",
  usualSeverity: "error",
  summary: "A loop that depends on itself",
  claims: { kinds: ["cycle"] },
  *explain(groups, context) {
    // Each instance can enter one cycle at another place. The place in a block says most.
    for (const entries of groupBy(groups, membersOfCycle).values()) {
      const faults = entries.find(([{ scope }]) => scope.cell.source.declaration) ?? entries[0];
      const [{ cells, scope }] = faults;
      const { address } = scope.cell.source;
      const others = cells.filter((cell) => cell !== scope.cell && cell.source.address !== address);
      const way =
        others.length > 0 ? prose`, by way of ${listOf(distinct(others.map(({ source }) => source.address)))}` : [];
      yield errorFor(faults, context, {
        severity: faults.every(({ latent }) => latent) ? "warning" : "error",
        headline: prose`${address} depends on itself`,
        detail: prose`It reads its own result${way}. Terraform orders whole blocks and locals, not their instances or attributes.`,
        hint: prose`Split it in two, so that one part reads the other, or read the input that both come from.`,
        related: others.map(({ source }) => ({
          at: source.range,
          message: prose`${source.address} is part of the cycle`,
        })),
      });
    }
  },
};

function membersOfCycle([{ cells }]: Group<Fault<"cycle">>): string {
  return distinct(cells.map(({ source, instance: module }) => `${module.module.directory} ${source.address}`))
    .sort()
    .join();
}
