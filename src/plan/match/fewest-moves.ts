import { Address } from "../../addresses/address";
import type { Move } from "../../addresses/move";
import { lazy } from "../../base/memoized";
import type { InstanceMove, Obstacle } from "../change";
import { callersOf, childrenOf, entriesOf, insideOf, type Entry } from "../entries";
import { implicitMove, movesOf } from "../moves";
import { carried, type Match, type Matching } from "./matching";

export interface WantedMove extends InstanceMove {
  readonly obstacle?: Obstacle;
}

/** The moves that make each match come true, for the outermost entry that can carry the rest along. */
export class FewestMoves {
  readonly wanted = new Map<Entry, WantedMove>();
  /** The module instances that move as a whole, from where the `moved` blocks leave them. */
  private readonly carriers = new Map<Address, Address>();
  private readonly occupied: ReadonlySet<Address>;
  /** The old entry that Terraform leaves at each address. */
  private readonly holders = lazy(
    () => new Map([...this.matching.difference.kept].map(([old, now]) => [now.address, old])),
  );

  constructor(private readonly matching: Matching) {
    const { matches, base, difference } = matching;
    const olds = [...entriesOf(base).values()];
    this.occupied = new Set(olds.map(({ address }) => difference.moves.destination(address)));
    const implicit: Match[] = [];
    for (const match of olds.flatMap((old) => matches.get(old) ?? [])) {
      const { old, partner } = match;
      const from = this.startOf(old.address);
      if (from === partner.address || callersOf(old).some((call) => this.wanted.get(call)?.obstacle)) continue;
      const own = implicitMove(old.block, partner.block);
      if (own?.from === from && own.to === partner.address) implicit.push(match);
      else if (!insideOf(old) || !insideOf(partner) || this.movesAsWhole(match)) this.want(match);
    }
    // Any `moved` block that names a resource turns off the move that Terraform would make for it.
    const named = new Set([...this.wanted.values()].flatMap(({ from, to }) => [from.block, to.block]));
    for (const match of implicit) if (named.has(match.partner.address.block)) this.want(match);
  }

  /** The address that a new `moved` block must take an entry or a block from. Terraform moves modules first. */
  startOf(address: Address): Address {
    return carried(this.matching.difference.moves.destination(address), this.carriers);
  }

  /** Where the module instance that an old address lay in is now. */
  moduleOf({ parent = Address.ROOT }: Address): Address {
    return this.carriers.get(this.matching.difference.moves.destination(parent)) ?? this.startOf(parent);
  }

  private want({ old, partner, evidence, follows }: Match): void {
    const move = { from: this.startOf(old.address), to: partner.address };
    const obstacle = this.obstacleTo(move, old);
    this.wanted.set(old, { ...move, instance: old.instance, evidence, follows: follows?.block, obstacle });
    if (old.address.mode === "module" && !obstacle)
      this.carriers.set(this.matching.difference.moves.destination(old.address), partner.address);
  }

  private obstacleTo({ from, to }: Move, old: Entry): Obstacle | undefined {
    const { matching } = this;
    const declared = matching.newAt(from);
    if (declared && (declared.presence === "certain" || old.presence !== "certain")) {
      const holder = this.holders().get(to);
      return holder && matching.matches.get(holder)?.partner === declared ? "swap" : "still-declared";
    }
    if (this.occupied.has(to)) return "occupied";
    return movesOf(matching.head).conflictsWith({ from, to }) ? "earlier-move" : undefined;
  }

  /** Moving a module instance must help one entry in it at least, and put none where another belongs. */
  private movesAsWhole({ old, partner }: Match): boolean {
    const { matching } = this;
    const { kept, moves } = matching.difference;
    const inner = childrenOf(old);
    if (kept.has(old) || kept.has(matching.oldAt(partner.address) ?? old)) return inner.length > 0;
    // Terraform moves no module instance to where an entry has arrived, or is to arrive, by a move of its own.
    if (moves.moves.some(({ from, to }) => to.isInside(partner.address) && from.isInside(old.address))) return false;
    const start = moves.destination(old.address);
    const verdicts = inner.map((entry) => {
      const landing = moves.destination(entry.address).rebased(start, partner.address);
      const own = matching.matches.get(entry)?.partner.address;
      if (!landing || !own || !matching.lost.has(entry)) return "neither";
      return own.block === landing.block ? "helps" : matching.newAt(landing) ? "harms" : "neither";
    });
    return verdicts.includes("helps") && !verdicts.includes("harms");
  }
}
