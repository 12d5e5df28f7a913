import type { Address } from "../../addresses/address";
import type { Move } from "../../addresses/move";
import type { ExpandedBlock } from "../../eval";
import { resourcesIn, type BlockChange, type Obstacle } from "../change";
import type { Destinations } from "./destinations";
import type { Pairing } from "./pairing";
import { haveSameArguments, type InstanceSignature } from "./signature";

/** What becomes of each old instance, once they are paired with the new ones. */
export function judge(
  before: ExpandedBlock,
  after: ExpandedBlock | undefined,
  olds: readonly InstanceSignature[],
  news: readonly InstanceSignature[],
  { pairs, mayFail }: Pairing,
  head: Destinations,
): BlockChange {
  const taken = new Set(olds.map(({ address }) => address));
  const lost = new Set(olds.filter((old) => head.isLost(old)));
  const newAt = new Map(news.map((each) => [each.address, each]));
  const displaced = [...pairs].filter(
    ([old, { address }]) => old.address !== address && resourcesIn(old.instance).length > 0,
  );
  const targets = new Map(displaced.map(([old, partner]) => [old.address, partner.address]));
  const obstacleTo = ({ from, to }: Move): Obstacle | undefined => {
    if (head.declared.has(from)) return targets.get(to) === from ? "swap" : "still-declared";
    if (taken.has(to)) return "occupied";
    return head.written.conflictsWith({ from, to }) ? "earlier-move" : undefined;
  };
  const moves = displaced
    .filter(([old]) => lost.has(old) || head.declared.has(old.address))
    .map(([{ address: from, instance }, { address: to }]) => ({
      from,
      to,
      instance,
      obstacle: obstacleTo({ from, to }),
    }));
  const isAltered = (old: InstanceSignature): boolean => {
    const successor = newAt.get(old.address) ?? pairs.get(old);
    // The resources in a local module speak for it.
    return successor !== undefined && !old.instance.child && !haveSameArguments(old, successor);
  };
  const ownPart = (address: Address, block: ExpandedBlock | undefined): Address | undefined =>
    block ? address.relativeTo(block.module.address) : address;
  return {
    before,
    after,
    lost: [...lost].map(({ instance }) => instance),
    gained: news.filter(({ address }) => !taken.has(address)).map(({ instance }) => instance),
    moved: olds.filter(
      ({ address, instance }) =>
        head.declared.has(address) && ownPart(address, after) !== ownPart(instance.address, before),
    ).length,
    altered: olds.filter(isAltered).map(({ instance }) => instance),
    needed: moves.filter(({ obstacle }) => !obstacle),
    blocked: moves.flatMap(({ obstacle, ...move }) => (obstacle ? [{ ...move, obstacle }] : [])),
    ambiguous: mayFail.filter((old) => lost.has(old)).map(({ instance }) => instance),
  };
}
