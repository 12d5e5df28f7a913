import type { Address } from "../addresses/address";
import { memoized, memoizedOnArgument } from "../base/memoized";
import type { ExpandedBlock, Instance, ModuleInstance, Run } from "../eval";
import { toggleOf } from "../hcl/patterns";
import { number, opaque } from "../values/value";
import { hasUnseenInstances, holdsState } from "./change";

/** What one revision puts into the state: an instance of a resource or a module call, or a block whose keys we lack. */
export interface Entry {
  readonly address: Address;
  readonly block: ExpandedBlock;
  /** A stand-in, unless it is `certain`. */
  readonly instance: Instance;
  /** `possible` is the `[0]` of `count = var.on ? 1 : 0` with no value for `var.on`. `unkeyed` is any other such block. */
  readonly presence: "certain" | "possible" | "unkeyed";
}

/** Callers come before what they call. */
export const entriesOf = memoizedOnArgument((run: Run): ReadonlyMap<Address, Entry> => {
  const entries = run.blocks.filter(holdsState).flatMap(entriesIn);
  return new Map(entries.map((entry) => [entry.address, entry]));
});

export function entriesIn(block: ExpandedBlock): readonly Entry[] {
  return entriesByBlock(block.module.run)(block);
}

const entriesByBlock = memoizedOnArgument<Run, typeof entriesIn>(() => memoized(makeEntries));

function makeEntries(block: ExpandedBlock): readonly Entry[] {
  const entry = (instance: Instance, presence: Entry["presence"]): Entry => ({
    address: instance.address,
    block,
    instance,
    presence,
  });
  if (block.instances.length > 0) return block.instances.map((instance) => entry(instance, "certain"));
  if (block.expansion.outcome !== "undecided" && !hasUnseenInstances(block)) return [];
  const { loop } = block.declaration;
  if (loop?.name === "count" && toggleOf(loop.value)) {
    const element = { key: number(0), value: number(0) };
    return [entry({ address: block.address.withKey(0), key: 0, element }, "possible")];
  }
  const standIn = { address: block.address, element: { key: opaque(), value: opaque() } };
  return [entry(standIn, loop ? "unkeyed" : "possible")];
}

/** Its loop is empty with the values in sight. It stands for what other callers of the root may have. */
export function isForOtherCallers({ presence, block }: Entry): boolean {
  return presence !== "certain" && block.expansion.outcome === "expanded";
}

export const blocksOf = memoizedOnArgument(
  ({ blocks }: Run): ReadonlyMap<Address, ExpandedBlock> => new Map(blocks.map((block) => [block.address, block])),
);

/** The module instance, if its resources are entries of their own. Otherwise the entry stands for all that it holds. */
export function insideOf({ instance, block }: Entry): ModuleInstance | undefined {
  return block.module.run.plansRoot ? instance.child : undefined;
}

export function childrenOf(entry: Entry): Entry[] {
  return [...(insideOf(entry)?.blocks.values() ?? [])].filter(holdsState).flatMap(entriesIn);
}

/** The entry, or for a module instance that we see into, the entries in it that hold no others. */
export function leavesIn(entry: Entry): Entry[] {
  return insideOf(entry) ? childrenOf(entry).flatMap(leavesIn) : [entry];
}

/** The module instances around it, innermost first. */
export function callersOf({ block: { module } }: Entry): Entry[] {
  return module.address.path.flatMap((address) => entriesOf(module.run).get(address) ?? []);
}

/** As a plan prints it, with `[*]` for keys that we lack. */
export function shownAddress({ address, presence }: Entry): string {
  return presence === "unkeyed" ? `${address.text}[*]` : address.text;
}
