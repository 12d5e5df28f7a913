import type { Address } from "./address";

export interface Move {
  readonly from: Address;
  readonly to: Address;
}

/** What a `moved` block means in one instance of the module that holds it. */
export function moveUnder({ from, to }: Move, module: Address): Move {
  return { from: from.under(module), to: to.under(module) };
}

/** With a key on neither side, a move takes a whole block. With one, a bare address means the keyless instance. */
export function namesInstances({ from, to }: Move): boolean {
  return from.key !== undefined || to.key !== undefined;
}

/** The `moved` blocks of a configuration, with whole addresses. */
export class Moves {
  private readonly bySource = new Map<Address, Move>();
  private readonly byTarget = new Map<Address, Move>();

  constructor(readonly moves: readonly Move[]) {
    for (const move of moves) {
      if (!this.bySource.has(move.from)) this.bySource.set(move.from, move);
      if (!this.byTarget.has(move.to) || namesInstances(move)) this.byTarget.set(move.to, move);
    }
  }

  with(more: readonly Move[]): Moves {
    return more.length > 0 ? new Moves([...this.moves, ...more]) : this;
  }

  /** Where an instance, or a whole block, ends up. Moves chain in any order. */
  destination(address: Address): Address {
    const made = new Set<Move>();
    let current = address;
    for (let move = this.next(current, made); move; move = this.next(current, made)) {
      made.add(move);
      current = current.rebased(move.from, move.to) ?? current;
    }
    return current;
  }

  hasSource(from: Address): boolean {
    return this.bySource.has(from);
  }

  /** True when Terraform would reject one more move: an end of it is claimed, or its target is moved on. */
  conflictsWith(move: Move): boolean {
    const rival = this.byTarget.get(move.to);
    // `a.b[0]` may go to `a.b` after the whole block has arrived there.
    const isClaimed = rival !== undefined && (namesInstances(rival) || !namesInstances(move));
    return isClaimed || this.bySource.has(move.from) || this.bySource.has(move.to);
  }

  /** Terraform moves an instance before its block, and a block before its module. */
  private next(address: Address, made: ReadonlySet<Move>): Move | undefined {
    const open = (from: Address): Move | undefined => {
      const move = this.bySource.get(from);
      return move && !made.has(move) ? move : undefined;
    };
    const ofBlock = open(address.block);
    const move = open(address) ?? (ofBlock && !namesInstances(ofBlock) ? ofBlock : undefined);
    return move ?? (address.parent && this.next(address.parent, made));
  }
}
