import { distinct, type Group } from "../../base/collections";
import type { ExpandedBlock, Instance, Run } from "../../eval";
import type { BlockChange } from "../../plan/change";
import { differenceOf } from "../../plan/difference";
import { entriesOf, leavesIn, type Entry } from "../../plan/entries";
import { movesOf } from "../../plan/moves";
import { protectorOf } from "../../plan/protection";
import type { Declaration } from "../../project/module";

/** A change of a block that lives on. */
export type Churning = BlockChange & Required<Pick<BlockChange, "after" | "site">>;

/** What happens to the instances that some blocks of the head take over, under every caller. */
export interface Churn extends Pick<BlockChange, "needed" | "blocked" | "ambiguous" | "candidates"> {
  readonly changes: Group<Churning>;
  /** One block for each declaration at which the new addresses begin. */
  readonly sites: readonly ExpandedBlock[];
  /** The resources that Terraform destroys or rewrites, and the modules that we cannot see into. */
  readonly destroyed: readonly Entry[];
  /** The block whose `prevent_destroy` makes the plan fail. */
  readonly protector?: Declaration;
}

export function churnOf(changes: Group<Churning>): Churn {
  const [base, head] = [changes[0].before.module.run, changes[0].after.module.run];
  const needed = changes.flatMap((change) => change.needed);
  const blocked = changes.flatMap((change) => change.blocked);
  const ambiguous = changes.flatMap((change) => change.ambiguous);
  const { kept } = differenceOf(base, head);
  const destroyed = distinct([
    ...needed.flatMap(({ instance }) => leavesAt(instance, base)).filter((leaf) => !kept.has(leaf)),
    ...[...blocked.map(({ instance }) => instance), ...ambiguous].flatMap((instance) => leavesAt(instance, base)),
  ]);
  return {
    changes,
    sites: [...new Map(changes.map(({ site }) => [site.declaration, site])).values()],
    needed,
    blocked,
    ambiguous,
    candidates: distinct(changes.flatMap(({ candidates }) => candidates)),
    destroyed,
    protector: destroyed
      .filter((leaf) => leaf.presence === "certain" && !kept.has(leaf))
      .map(({ address }) => protectorOf(movesOf(head).destination(address), head))
      .find((declaration) => declaration !== undefined),
  };
}

function leavesAt({ address }: Instance, run: Run): Entry[] {
  const entry = entriesOf(run).get(address);
  return entry ? leavesIn(entry) : [];
}
