import { distinct } from "../../base/collections";
import { listOf, prose } from "../../base/prose";
import { Evaluation } from "../../eval";
import { resourcesIn } from "../../plan/change";
import type { RuleContext } from "../support/context";
import type { Diagnostic } from "../support/rule";
import { keyList } from "../support/wording";

/** OpenTofu destroys a resource with the provider instance that made it, so the two cannot go in one change. */
export function* removedProviderInstances(context: RuleContext): Iterable<Diagnostic> {
  const providers = context.facts("provider");
  const base = providers.length > 0 && context.changes.length > 0 ? context.base : undefined;
  if (!base) return;
  const before = new Evaluation(base).facts("provider");
  const lost = new Set(context.changes.flatMap((change) => change.lost.flatMap(resourcesIn)));

  for (const { name, users, loopArgument, scope } of providers) {
    const { address: module } = scope.cell.instance;
    const old = before.find((each) => each.name === name && each.scope.cell.instance.address === module);
    const orphans = [...(old?.users ?? [])].flatMap(([key, served]) =>
      users.has(key)
        ? []
        : served
            .filter((address) => address.mode === "managed" && lost.has(address))
            .map((address) => ({ key, address })),
    );
    if (orphans.length === 0) continue;
    const addresses = orphans.map(({ address }) => address.text);
    yield {
      severity: "error",
      at: loopArgument.range,
      cell: scope.cell,
      argument: "for_each",
      occurrences: addresses,
      headline: prose`The provider ${name} loses ${keyList(distinct(orphans.map(({ key }) => key)))}, which OpenTofu still needs`,
      detail: prose`It destroys ${listOf(addresses, 3)} with the provider instance that made ${[addresses.length === 1 ? "it" : "them"]}. ${"tofu plan"} fails with "Provider instance not present".`,
      hint: prose`Remove the resources in one change, and the provider's key in the next.`,
    };
  }
}
