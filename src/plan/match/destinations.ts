import type { Run } from "../../eval";
import { resourcesIn } from "../change";
import { movesOf, removalsOf, withoutKeys, type Moves } from "../moves";
import type { InstanceSignature } from "./signature";

/** Where the head leaves each old address: declared, moved, forgotten or lost. */
export class Destinations {
  readonly written: Moves;
  /** The written moves, and those that we would propose for modules. Callers are compared before what they call. */
  placing: Moves;
  readonly declared: ReadonlySet<string>;
  private readonly removals: readonly string[];

  constructor(head: Run) {
    this.written = this.placing = movesOf(head);
    this.declared = new Set(head.blocks.flatMap(({ instances }) => instances.map(({ address }) => address)));
    this.removals = removalsOf(head);
  }

  /** A module instance may have had its resources moved out, or forgotten, one by one. */
  isLost({ instance, address }: InstanceSignature): boolean {
    if (this.declared.has(address)) return false;
    if (!instance.child) return !this.written.moves.some(({ from }) => from.startsWith(`${instance.address}.`));
    return resourcesIn(instance)
      .map((resource) => this.placing.destination(resource))
      .some((resource) => !this.declared.has(resource) && !this.isRemoved(resource));
  }

  isRemoved(address: string): boolean {
    return this.removals.some((removed) => `${withoutKeys(address)}.`.startsWith(`${removed}.`));
  }
}
