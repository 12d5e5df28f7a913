import type { Address } from "../addresses/address";
import type { Move } from "../addresses/move";
import { reachable } from "../base/collections";
import { memoizedWeakly } from "../base/memoized";
import type { ExpandedBlock, Instance, Run } from "../eval";
import { unseenIn } from "../project/deployment";
import { nameText } from "../report/deployment-name";

/** What a change does to the instances of one block, or to those of them that go to one other block. */
export interface BlockChange {
  readonly before: ExpandedBlock;
  readonly after?: ExpandedBlock;
  /** The block on the way to `after` that lies in the innermost module around both the old and the new address. */
  readonly site?: ExpandedBlock;
  /** Instances whose old address is gone, and instances whose address is new. */
  readonly lost: readonly Instance[];
  readonly gained: readonly Instance[];
  /** Old instances that live on with other arguments. */
  readonly altered: () => readonly Instance[];
  /** The moves that would keep lost instances. What the move of a module instance carries along needs none. */
  readonly needed: readonly InstanceMove[];
  /** The one move that does the same, where the whole block has a new address. It holds whatever the keys are. */
  readonly renaming?: Move;
  /** Instances that have another address now, where Terraform would reject the move. */
  readonly blocked: readonly (InstanceMove & { readonly obstacle: Obstacle })[];
  /** Lost instances that probably live on, but we cannot tell as which. */
  readonly ambiguous: readonly Instance[];
  /** The new instances that those may be. */
  readonly candidates: readonly Address[];
}

export interface InstanceMove extends Move {
  readonly instance: Instance;
  /** The name of the strategy that matched the two. */
  readonly evidence: string;
  /** The old block whose match this one follows from. */
  readonly follows?: ExpandedBlock;
}

export type Obstacle = "swap" | "still-declared" | "occupied" | "earlier-move";

/** Every instance that lives on can be given its move. */
export function isSettled({ blocked, ambiguous }: BlockChange): boolean {
  return blocked.length + ambiguous.length === 0;
}

export function holdsState({ declaration: { mode } }: ExpandedBlock): boolean {
  return mode === "managed" || mode === "module";
}

/** The addresses of the managed instances that go when this instance does. */
export function resourcesIn({ address, child }: Instance): Address[] {
  if (!child) return [address];
  return [...child.blocks.values()].filter(holdsState).flatMap(({ instances }) => instances.flatMap(resourcesIn));
}

export const isKeyedByPosition = memoizedWeakly(({ instances }: ExpandedBlock): boolean => {
  const keys = new Set(instances.map(({ key }) => String(key)));
  return instances.length > 0 && instances.every((_, position) => keys.has(String(position)));
});

/** The block may be deployed with keys that these files do not show. */
export function hasUnseenInstances({ expansion, instances, module, collection, loopCell }: ExpandedBlock): boolean {
  // Unknown keys plan once their source has been applied.
  if (expansion.outcome === "fails") return expansion.refusal === "unknown";
  if (leavesValuesToVarFiles(module.run)) return false;
  if (expansion.outcome === "undecided") return !(collection?.kind === "opaque" && collection.failed);
  // A module that is empty with nothing but its defaults has callers that we do not see.
  return (
    instances.length === 0 &&
    !module.caller &&
    module.run.deployment?.sources.every(({ kind }) => kind === "unseen") === true &&
    [...reachable(loopCell ? [loopCell] : [], ({ reads }) => reads)].some(({ source }) => source.kind === "variable")
  );
}

/** The run of a root without its var files. What it lacks, the runs with each of them have. */
function leavesValuesToVarFiles({ deployment, project }: Run): boolean {
  if (!deployment || unseenIn(deployment).length === 0) return false;
  const { name, root, setInSomeDeployment } = deployment;
  const hasOthers = unseenIn(deployment).some((variable) => setInSomeDeployment?.has(variable));
  return nameText(name) === root.directory && hasOthers && !project.isRunByTerragrunt(root);
}

/** What a run could not read would look like something that the change removed. */
export function isComplete({ limit, modules }: Run): boolean {
  return !limit && modules.every(({ module }) => module.failures.length === 0);
}
