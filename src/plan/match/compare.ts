import type { Address } from "../../addresses/address";
import type { Move, Moves } from "../../addresses/move";
import { only } from "../../base/collections";
import { memoized, memoizedWeakly } from "../../base/memoized";
import { type ExpandedBlock, type Run } from "../../eval";
import { holdsState, isKeyedByPosition, type BlockChange } from "../change";
import { implicitMove } from "../moves";
import { withoutConflicts } from "./conflicts";
import { Destinations } from "./destinations";
import { judge } from "./judge";
import { pairUp, type Situation } from "./pairing";
import { signatureOf, type InstanceSignature } from "./signature";
import { doubtingUnrelated, holdsLoop, kindOf } from "./successors";
import { isUntouched } from "./untouched";

/** Pairing one block can settle the ids that tell another's instances apart. */
const MAX_ROUNDS = 8;

const NO_CHANGE = { lost: [], gained: [], moved: 0, altered: [], needed: [], blocked: [], ambiguous: [] } as const;

/** One entry for each block of `before` that holds state, and a second where some of its instances went to a new block. */
export function compareInstances(before: Run, after: Run): BlockChange[] {
  if (before === after)
    return before.blocks.filter(holdsState).map((block) => ({ ...NO_CHANGE, before: block, after: block }));
  for (let round = 1, learned: readonly Move[] = []; ; round++) {
    const comparison = new Comparison(before, after, learned);
    const changes = before.blocks.filter(holdsState).flatMap((block) => comparison.of(block));
    if (round === MAX_ROUNDS || JSON.stringify(comparison.learned) === JSON.stringify(learned))
      return withoutConflicts(changes);
    learned = comparison.learned;
  }
}

class Comparison {
  /** Implicit moves, and those that we would propose. */
  readonly learned: Move[] = [];
  private readonly head: Destinations;
  private readonly naming: Moves;
  private readonly blocks: Map<Address, ExpandedBlock>;
  /** The old block that each address, of an instance or a block, goes to. */
  private readonly holders = new Map<Address, ExpandedBlock>();
  /** The module calls of the head whose inside we do not see. */
  private readonly closedCalls: Address[];

  constructor(base: Run, head: Run, learnedEarlier: readonly Move[]) {
    this.head = new Destinations(head);
    this.naming = this.head.written.with(learnedEarlier);
    this.blocks = new Map(head.blocks.map((block) => [block.address, block]));
    this.closedCalls = head.blocks.filter(isClosedCall).map(({ address }) => address);
    const ofModules = this.head.written.with(learnedEarlier.filter(({ to }) => to.mode === "module"));
    for (const block of base.blocks) {
      const moves = block.declaration.mode === "module" ? this.head.written : ofModules;
      for (const address of [block.address, ...block.instances.map((instance) => instance.address)]) {
        const destination = moves.destination(address);
        this.holders.set(destination, block).set(destination.block, block);
      }
    }
  }

  of(before: ExpandedBlock): BlockChange[] {
    const address = this.head.placing.destination(before.address).block;
    const after = this.blocks.get(address);
    const isHidden = after
      ? after.expansion.outcome !== "expanded"
      : this.closedCalls.some((call) => address.isInside(call));
    if (isHidden || (after && this.staysInPlace(before) && isUntouched(before, after)))
      return [{ ...NO_CHANGE, before, after }];
    const olds = before.instances.map((instance) =>
      signatureOf(before, instance, this.head.placing.destination(instance.address), this.naming),
    );
    const changes = after
      ? this.withOffshoot(this.inSameBlock(before, after, olds), address, olds)
      : [this.inOtherBlocks(before, address, olds)];
    const moves = changes.flatMap(({ renaming, needed }) =>
      renaming ? [renaming] : needed.map(({ from, to }) => ({ from, to })),
    );
    this.learned.push(...moves);
    if (before.declaration.mode === "module") this.head.placing = this.head.placing.with(moves);
    return changes;
  }

  /** No move takes an instance away, or brings another to its address. */
  private staysInPlace(before: ExpandedBlock): boolean {
    return before.instances.every(
      ({ address }) => this.head.placing.destination(address) === address && this.holders.get(address) === before,
    );
  }

  /** Instances that leave a block which stays may live on in a new one, as when a loop is split in two. */
  private withOffshoot(change: BlockChange, address: Address, olds: readonly InstanceSignature[]): BlockChange[] {
    const { before, lost, needed, blocked, ambiguous } = change;
    const settled = new Set([...needed, ...blocked].map(({ instance }) => instance).concat(ambiguous));
    const gone = new Set(lost.filter((instance) => !settled.has(instance)));
    if (gone.size === 0) return [change];
    const leaving = olds.filter(({ instance }) => gone.has(instance));
    const news = this.successorsOf(before, address)
      .filter((block) => !this.holders.has(block.address))
      .flatMap((block) => this.openTo(before, block));
    const pairs = [...pairUp(leaving, news, "other-block").pairs];
    const after = pairs[0]?.[1].block;
    if (!after) return [change];
    const own = new Map(pairs.filter(([, { block }]) => block === after));
    const offshoot = judge(
      before,
      after,
      [...own.keys()],
      news.filter(({ block }) => block === after),
      { pairs: own, mayFail: [] },
      this.head,
    );
    const taken = new Set(offshoot.lost);
    return [{ ...change, lost: lost.filter((instance) => !taken.has(instance)) }, offshoot];
  }

  private inSameBlock(before: ExpandedBlock, after: ExpandedBlock, placed: readonly InstanceSignature[]): BlockChange {
    const news = this.openTo(before, after);
    // What is moved out to another block is settled.
    const olds = placed.filter(({ address }) => !this.head.declared.has(address) || address.block === after.address);
    const pairing = pairUp(olds, news, situationOf(before, after));
    const implicit = implicitMove(before, after, this.head.written);
    // A written move turns the implicit one off, so we can still propose one where that is wrong.
    const isOverruled = [...pairing.pairs].some(
      ([old, partner]) => (old.address === implicit?.from) !== (partner.address === implicit?.to),
    );
    if (!implicit || isOverruled) return judge(before, after, placed, news, pairing, this.head);

    this.learned.push(implicit);
    const moved = placed.map((old) => (old.address === implicit.from ? { ...old, address: implicit.to } : old));
    const pairs = moved.flatMap((old) =>
      news.filter(({ address }) => address === old.address).map((partner) => [old, partner] as const),
    );
    return judge(before, after, moved, news, { pairs: new Map(pairs), mayFail: [] }, this.head);
  }

  /** The block is gone. Its instances may live on in others of its type, in the same module. */
  private inOtherBlocks(before: ExpandedBlock, address: Address, placed: readonly InstanceSignature[]): BlockChange {
    const olds = placed.filter((old) => this.head.isLost(old) && !this.head.isRemoved(old.address));
    const candidates = this.head.isRemoved(address) ? [] : this.successorsOf(before, address);
    const settled = new Set(placed.map((old) => old.address));
    const news = candidates.flatMap((block) => this.openTo(before, block)).filter((each) => !settled.has(each.address));
    const pairing = doubtingUnrelated(pairUp(olds, news, "other-block"), before);
    const fresh = candidates.filter((block) => !this.holders.has(block.address));
    const twin = only(fresh.filter((block) => bodyText(block) === bodyText(before)));
    const [partner] = pairing.pairs.values();
    const after =
      partner?.block ?? (pairing.mayFail.length > 0 ? news[0]?.block : placed.length === 0 ? twin : undefined);
    const change = judge(
      before,
      after,
      placed,
      news.filter(({ block }) => block === after),
      pairing,
      this.head,
    );
    if (!after || !fresh.includes(after)) return change;

    const renaming = { from: address, to: after.address };
    const keepsKeys =
      change.needed.length === placed.length &&
      change.needed.every(({ to, instance }) => to === renaming.to.withKey(instance.key));
    const isMoved = this.head.written.moves.some(({ from }) => from.block === address);
    return keepsKeys && !isMoved && !this.head.written.conflictsWith(renaming) ? { ...change, renaming } : change;
  }

  private successorsOf(before: ExpandedBlock, address: Address): ExpandedBlock[] {
    const kind = kindOf(before);
    return [...this.blocks.values()].filter(
      (block) =>
        block.address.parent === address.parent && kindOf(block) === kind && (holdsLoop(block) || holdsLoop(before)),
    );
  }

  /** The instances of a new block, less those that another old block has moved there. */
  private openTo(before: ExpandedBlock, block: ExpandedBlock): InstanceSignature[] {
    return this.signaturesOf(block).filter(({ address }) => (this.holders.get(address) ?? before) === before);
  }

  private readonly signaturesOf = memoized((block: ExpandedBlock) =>
    block.instances.map((instance) => signatureOf(block, instance)),
  );
}

function isClosedCall({ declaration, expansion, instances }: ExpandedBlock): boolean {
  return declaration.mode === "module" && (expansion.outcome !== "expanded" || instances.some(({ child }) => !child));
}

function situationOf(before: ExpandedBlock, after: ExpandedBlock): Situation {
  if (before.declaration.loop?.name !== after.declaration.loop?.name) return "other-kind";
  const positional = [before, after].filter(isKeyedByPosition).length;
  if (positional === 2) return "positions";
  const keys = new Set(after.instances.map(({ key }) => key));
  if (before.instances.some(({ key }) => keys.has(key))) return "some-keys";
  return positional === 1 ? "other-kind" : "other-keys";
}

const bodyText = memoizedWeakly(({ declaration, module }: ExpandedBlock): string =>
  module.run.textOf(declaration.block.braces).replace(/\s+/g, " "),
);
