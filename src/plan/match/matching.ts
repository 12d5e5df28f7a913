import type { Address } from "../../addresses/address";
import { groupBy, only, type Group } from "../../base/collections";
import type { Run } from "../../eval";
import type { Difference } from "../difference";
import { entriesOf, type Entry } from "../entries";
import { kindOf, signatureOf } from "./signature";
import { asWritten, spellingWith, type Spelling } from "./spelling";
import type { Term } from "./terms";

export interface Pair {
  readonly old: Entry;
  readonly partner: Entry;
  /** The old entry whose match this one follows from. */
  readonly follows?: Entry;
}

export interface Match extends Pair {
  /** The name of the strategy that found it. */
  readonly evidence: string;
}

/** Equal for entries that look the same in some respect. Undefined for one that does not show it. */
export type Identity = (entry: Entry) => string | undefined;

/** The entries of one kind in a whole deployment, matched or not. */
export interface Sides {
  readonly olds: readonly Entry[];
  readonly news: readonly Entry[];
}

/** Old and new entries, matched one to one. An earlier match is never undone. */
export class Matching {
  readonly matches = new Map<Entry, Match>();
  /** The entries whose address is gone, and those whose address is new. */
  readonly lost: ReadonlySet<Entry>;
  readonly gained: ReadonlySet<Entry>;
  private readonly partners = new Set<Entry>();
  /** From where the `moved` blocks leave a matched entry to its partner's address. */
  private readonly landings = new Map<Address, Address>();
  private readonly kinds: readonly Sides[];
  private spelling: Spelling = spellingWith((address) => this.resolve(address));

  constructor(
    readonly base: Run,
    readonly head: Run,
    readonly difference: Difference,
  ) {
    this.lost = new Set(difference.lost);
    this.gained = new Set([...difference.created, ...difference.imported]);
    const byKind = (run: Run): Map<string, Group<Entry>> =>
      groupBy(this.lost.size > 0 ? entriesOf(run).values() : [], ({ block }) => kindOf(block));
    const news = byKind(head);
    this.kinds = [...byKind(base)].map(([kind, olds]) => ({ olds, news: news.get(kind) ?? [] }));
  }

  /** Takes the pairs that no other pair and no earlier match competes with. True if there were any. */
  accept(pairs: readonly Pair[], evidence: string): boolean {
    const open = pairs.filter(({ old, partner }) => !this.isMatched(old) && !this.isMatched(partner));
    const [byOld, byNew] = [groupBy(open, ({ old }) => old), groupBy(open, ({ partner }) => partner)];
    const size = this.matches.size;
    for (const [old, [pair, ...others]] of byOld) {
      const { partner } = pair;
      if (others.some((each) => each.partner !== partner) || byNew.get(partner)?.some((each) => each.old !== old))
        continue;
      this.matches.set(old, { ...pair, evidence });
      this.partners.add(partner);
      this.landings.set(this.difference.moves.destination(old.address), partner.address);
    }
    if (this.matches.size === size) return false;
    this.spelling = spellingWith((address) => this.resolve(address));
    return true;
  }

  isMatched(entry: Entry): boolean {
    return this.matches.has(entry) || this.partners.has(entry);
  }

  /** Lost or gained, and not matched yet. */
  readonly isOpen = (entry: Entry): boolean =>
    (this.lost.has(entry) || this.gained.has(entry)) && !this.isMatched(entry);

  /** The kinds that have something to match on both sides. */
  get openKinds(): Sides[] {
    return this.kinds.filter(({ olds, news }) => olds.some(this.isOpen) && news.some(this.isOpen));
  }

  oldAt(address: Address | undefined): Entry | undefined {
    return address && entriesOf(this.base).get(address);
  }

  newAt(address: Address | undefined): Entry | undefined {
    return address && entriesOf(this.head).get(address);
  }

  /** Where an old address is at the head, by the `moved` blocks and by the matches so far. */
  resolve(address: Address): Address {
    const written = this.difference.moves.destination(address);
    return this.landings.get(written) ?? this.home(address);
  }

  /** Where an old address is if it goes along with the module instance around it. */
  home(address: Address): Address {
    return carried(this.difference.moves.destination(address), this.landings);
  }

  spell(entry: Entry, term: Term): string {
    return entry.block.module.run === this.head ? asWritten(term) : this.spelling(term);
  }

  /** Equal for an old and a new entry that have the same values at these paths. */
  text(entry: Entry, paths: readonly string[]): string {
    const { leaves } = signatureOf(entry.block, entry.instance);
    const texts = paths.map((path) => {
      const leaf = leaves.get(path);
      return leaf ? `${path}=${this.spell(entry, leaf.term)}` : "";
    });
    return texts.join("\n");
  }
}

/** An address after the innermost of the module instances around it that these moves take elsewhere. */
export function carried(address: Address, moves: ReadonlyMap<Address, Address>): Address {
  const from = address.parent?.path.find((module) => moves.has(module));
  return (from && address.rebased(from, moves.get(from) ?? from)) ?? address;
}

/** The groups of entries that have one identity on both sides. */
export function alike({ olds, news }: Sides, identity: Identity, newIdentity: Identity = identity): Sides[] {
  const newGroups = groupBy(news, newIdentity);
  return [...groupBy(olds, identity)].flatMap(([text, group]) => {
    const others = text === undefined ? undefined : newGroups.get(text);
    return others ? [{ olds: group, news: others }] : [];
  });
}

/** The pairs that share an identity which no other entry has. */
export function sharing(sides: Sides, identity: Identity, newIdentity: Identity = identity): Pair[] {
  return alike(sides, identity, newIdentity).flatMap(({ olds, news }) => {
    const [old, partner] = [only(olds), only(news)];
    return old && partner ? [{ old, partner }] : [];
  });
}
