import type { Group } from "../../base/collections";
import { prose } from "../../base/prose";
import { isInAddress, type Fault } from "../../eval";
import type { RuleContext } from "../support/context";
import type { Message } from "../support/wording";

/** Terraform skips an import whose target is in the state, so one that a change leaves behind fails a plan later. */
export function importMessage(
  faults: Group<Fault<"no-element">>,
  { detail }: Message,
  context: RuleContext,
): Partial<Message> {
  if (!faults[0].scope.cell.source.otherBlock || !isInAddress(faults[0].scope)) return {};
  const deployed = new Set(context.base?.blocks.flatMap(({ instances }) => instances.map(({ address }) => address)));
  const isDeployed = ({ collection, key }: Fault<"no-element">): boolean => {
    const address = context.blockOf(collection)?.address;
    const written = key.kind === "number" ? key.value.toNumber() : key.kind === "string" ? key.value : undefined;
    return address !== undefined && written !== undefined && deployed.has(address.withKey(written));
  };
  return faults.every(isDeployed)
    ? {
        severity: "warning",
        detail: prose`${detail} This change removes the instance and keeps its import. Once it is applied,`,
        hint: prose`Remove the import too.`,
      }
    : { hint: prose`An import does not declare its target. Add the instance, or import it under the key that it has.` };
}
