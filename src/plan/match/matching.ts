import { groupBy, only } from "../../base/collections";
import type { InstanceSignature } from "./signature";

/** Equal for instances that look the same in some respect. Undefined for one that does not show it. */
export type Identity = (each: InstanceSignature) => string | undefined;
export type Pair = readonly [old: InstanceSignature, partner: InstanceSignature];

/** Old and new instances, paired one to one. An earlier pair is never undone. */
export class Matching {
  readonly pairs = new Map<InstanceSignature, InstanceSignature>();
  private readonly partners = new Set<InstanceSignature>();

  constructor(
    readonly olds: readonly InstanceSignature[],
    readonly news: readonly InstanceSignature[],
    private readonly isRefused: (pair: Pair) => boolean,
  ) {}

  get unpairedOlds(): InstanceSignature[] {
    return this.olds.filter((old) => !this.pairs.has(old));
  }

  get unpairedNews(): InstanceSignature[] {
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
  resembling(identity: Identity): InstanceSignature[] {
    const open = new Set(this.unpairedNews.map(identity));
    open.delete(undefined);
    return this.unpairedOlds.filter((old) => open.has(identity(old)));
  }
}
