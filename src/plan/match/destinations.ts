import type { Address } from "../../addresses/address";
import type { Moves } from "../../addresses/move";
import type { Run } from "../../eval";
import { resourcesIn } from "../change";
import { movesOf, removalsOf } from "../moves";
import type { InstanceSignature } from "./signature";

/** Where the head leaves each old address: declared, moved, forgotten or lost. */
export class Destinations {
  readonly written: Moves;
  /** The written moves, and those that we would propose for modules. Callers are compared before what they call. */
  placing: Moves;
  readonly declared: ReadonlySet<Address>;
  private readonly removals: readonly Address[];

  constructor(head: Run) {
    this.written = this.placing = movesOf(head);
    this.declared = new Set(head.blocks.flatMap(({ instances }) => instances.map(({ address }) => address)));
    this.removals = removalsOf(head);
  }

  /** A module instance may have had its resources moved out, or forgotten, one by one. */
  isLost({ instance, address }: InstanceSignature): boolean {
    if (this.declared.has(address)) return false;
    if (!instance.child) return !this.written.moves.some(({ from }) => from.parent?.path.includes(instance.address));
    return resourcesIn(instance)
      .map((resource) => this.placing.destination(resource))
      .some((resource) => !this.declared.has(resource) && !this.isRemoved(resource));
  }

  isRemoved(address: Address): boolean {
    return this.removals.some((removed) => address.withoutKeys.isWithin(removed));
  }
}
