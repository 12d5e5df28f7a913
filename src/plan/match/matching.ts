import { groupBy, only } from "../../base/collections";
import type { Portrait } from "./signature";

/** Equal for instances that look the same in some respect. Undefined for one that does not show it. */
export type Identity = (each: Portrait) => string | undefined;
export type Pair = readonly [old: Portrait, partner: Portrait];

/** Old and new instances, paired one to one. An earlier pair is never undone. */
export class Matching {
  readonly pairs = new Map<Portrait, Portrait>();
  private readonly partners = new Set<Portrait>();

  constructor(
    readonly olds: readonly Portrait[],
    readonly news: readonly Portrait[],
    private readonly isRefused: (pair: Pair) => boolean,
  ) {}

  get unpairedOlds(): Portrait[] {
    return this.olds.filter((old) => !this.pairs.has(old));
  }

  get unpairedNews(): Portrait[] {
    return this.news.filter((each) => !this.partners.has(each));
  }

  accept(pairs: readonly Pair[]): void {
    for (const [old, partner] of pairs) {
      if (this.pairs.has(old) || this.partners.has(partner) || this.isRefused([old, partner])) continue;
      this.pairs.set(old, partner);
      this.partners.add(partner);
    }
  }

  /** The pairs that share an identity which no other instance has, paired or not. */
  sharing(identity: Identity, newIdentity: Identity = identity): Pair[] {
    const newGroups = groupBy(this.news, newIdentity);
    return [...groupBy(this.olds, identity)].flatMap(([text, group]): Pair[] => {
      const [old, partner] = [only(group), only(newGroups.get(text) ?? [])];
      return text !== undefined && old && partner ? [[old, partner]] : [];
    });
  }

  /** The unpaired old instances that share an identity with an unpaired new one. */
  resembling(identity: Identity): Portrait[] {
    const open = new Set(this.unpairedNews.map(identity));
    open.delete(undefined);
    return this.unpairedOlds.filter((old) => open.has(identity(old)));
  }
}
