import type { Address } from "../addresses/address";
import { Moves, moveUnder, type Move } from "../addresses/move";
import { parseAddress } from "../addresses/parse";
import { only } from "../base/collections";
import { memoizedOnArgument, memoizedWeakly } from "../base/memoized";
import type { ExpandedBlock, Run } from "../eval";
import type { Block } from "../hcl/ast";
import { argumentOf, blocksOfType, literalOf } from "../hcl/queries";
import type { Module } from "../project/module";

export const movesOf = memoizedOnArgument((run: Run): Moves => {
  const all = run.modules
    .map(({ module, address }) => movesIn(module)(address))
    .filter(({ moves }) => moves.length > 0);
  return only(all) ?? new Moves(all.flatMap(({ moves }) => moves));
});

const NO_MOVES = new Moves([]);

/** Many deployments run one module, whose `moved` blocks may be as many as they are. */
const movesIn = memoizedWeakly(({ otherBlocks }: Module): ((instance: Address) => Moves) => {
  const written = blocksOfType(otherBlocks, "moved").flatMap((block) => {
    const [from, to] = [addressAt(block, "from"), addressAt(block, "to")];
    return from && to ? [{ from, to }] : [];
  });
  if (written.length === 0) return () => NO_MOVES;
  return memoizedWeakly((instance: Address) => new Moves(written.map((move) => moveUnder(move, instance))));
});

/** What each `removed` block does, by the block that it names. Those addresses have no instance keys. */
export function removalsOf(run: Run): Map<Address, "removed" | "forgotten"> {
  const removals = new Map<Address, "removed" | "forgotten">();
  for (const { module, address } of run.modules) {
    for (const block of blocksOfType(module.otherBlocks, "removed")) {
      const from = addressAt(block, "from");
      const keeps = lifecycleSetting(block, "destroy") === false;
      if (from) removals.set(from.under(address).withoutKeys, keeps ? "forgotten" : "removed");
    }
  }
  return removals;
}

export function lifecycleSetting({ body }: Block, name: string): ReturnType<typeof literalOf> {
  const [lifecycle] = blocksOfType(body.blocks, "lifecycle");
  return lifecycle && literalOf(argumentOf(lifecycle, name));
}

/** The targets of the `import` blocks, which only a root module may have. */
export function importsOf({ root }: Run): Address[] {
  return blocksOfType(root.module.otherBlocks, "import").flatMap((block) => addressAt(block, "to") ?? []);
}

/** Terraform itself moves a resource, but not a module, when `count` is added or removed and nothing is renamed. */
export function implicitMove(before: ExpandedBlock, after: ExpandedBlock): Move | undefined {
  const block = after.address;
  if (before.declaration.loop?.name === after.declaration.loop?.name) return undefined;
  const kinds = [before, after].map(({ declaration }) => declaration.loop?.name ?? "none").join(" to ");
  const isToggled = block.mode === "managed" && ["none to count", "count to none"].includes(kinds);
  if (!isToggled || before.address.withoutKeys !== block.withoutKeys) return undefined;
  // Any `moved` block that names the resource turns this off, even one that was applied long ago.
  if (movesOf(after.module.run).moves.some(({ from, to }) => from.block === block || to.block === block))
    return undefined;
  const first = block.withKey(0);
  return after.declaration.loop ? { from: block, to: first } : { from: first, to: block };
}

function addressAt(block: Block, argument: "from" | "to"): Address | undefined {
  const expr = argumentOf(block, argument);
  return expr && parseAddress(expr);
}
