import type { Group } from "../../base/collections";
import type { Fault } from "../../eval";
import type { RuleContext } from "./context";

/** A rule's faults of these kinds, grouped by the expression that fails. */
export function faultsOf<Kind extends Fault["kind"]>(
  context: RuleContext,
  rule: string,
  ...kinds: readonly Kind[]
): Group<Fault<Kind>>[] {
  return ofKinds(context.faults(rule), ...kinds);
}

export function ofKinds<Kind extends Fault["kind"]>(
  groups: readonly Group<Fault>[],
  ...kinds: readonly Kind[]
): Group<Fault<Kind>>[] {
  const isWanted = (fault: Fault): fault is Fault & Fault<Kind> => kinds.some((kind) => kind === fault.kind);
  return groups.flatMap((faults) => {
    const [first, ...others] = faults.filter(isWanted);
    return first ? [[first, ...others] as const] : [];
  });
}
