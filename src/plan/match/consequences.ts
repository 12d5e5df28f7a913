import type { Address } from "../../addresses/address";
import { groupBy, only } from "../../base/collections";
import { memoizedWeakly } from "../../base/memoized";
import type { ExpandedBlock } from "../../eval";
import { callersOf, type Entry } from "../entries";
import { uniquelyBy } from "./across-blocks";
import { areNamedApart, areTwins, differingPaths, haveUnrelatedNames, keepsArguments, signed } from "./likeness";
import { sharing, type Matching, type Pair } from "./matching";
import { elementOf, kindOf } from "./signature";
import { asWritten, referencesIn } from "./spelling";
import { serveOtherPurposes } from "./uses";

/** The old entries that have another address now, by a `moved` block or by a match, each with what it has become. */
function displacedIn(matching: Matching): Pair[] {
  const { matches, difference } = matching;
  const written = [...difference.kept].filter(([old]) => !matches.has(old)).map(([old, partner]) => ({ old, partner }));
  return [...matches.values(), ...written].filter(({ old, partner }) => old.address !== partner.address);
}

/** The only old and the only new entry of their kind that refer to a moved instance, as a bucket's policy does. */
export function byReferences(matching: Matching): Pair[] {
  const moved = new Map(displacedIn(matching).map(({ old, partner }) => [partner.address, old]));
  const targetsOf = (entry: Entry): (readonly [string, Address])[] =>
    signed(entry).paths.flatMap((path) => {
      const term = signed(entry).leaves.get(path)?.term;
      const isOld = entry.block.module.run === matching.base;
      return (term ? referencesIn(term) : []).map((each) => [path, isOld ? matching.resolve(each) : each] as const);
    });
  const movedTargetsOf = (entry: Entry): (readonly [string, Address])[] =>
    targetsOf(entry).filter(([, address]) => moved.has(address));
  // One that also refers to something lost may belong to that.
  const isOrphan = (old: Entry): boolean => targetsOf(old).some(([, address]) => !matching.newAt(address));
  // Unrelated volumes refer to one key, and unrelated rules to one security group.
  const mayBeAnother = (pair: Pair): boolean =>
    haveUnrelatedNames(pair) && (differingPaths(pair, matching).length > 0 || serveOtherPurposes(pair, matching));
  const identity = (entry: Entry): string | undefined =>
    movedTargetsOf(entry).map(String).sort().join("\n") || undefined;
  return (moved.size > 0 ? uniquelyBy(matching, identity) : [])
    .filter((pair) => !areNamedApart(pair, matching) && !isOrphan(pair.old) && !mayBeAnother(pair))
    .filter((pair) => !areTwins(pair) || movedTargetsOf(pair.old).some(([path]) => isOwn(pair.old, path)))
    .map((pair) => ({ ...pair, follows: moved.get(movedTargetsOf(pair.old)[0]?.[1] ?? pair.old.address) }));
}

/** What all the instances of a loop refer to does not tell them apart. */
function isOwn(entry: Entry, path: string): boolean {
  return entry.instance.key === undefined || signed(entry).leaves.get(path)?.readsElement === true;
}

/** What one argument of a matched instance refers to before and after, as a database does to its password. */
export function byReferrers(matching: Matching): Pair[] {
  if (matching.openKinds.length === 0) return [];
  const soleTarget = (entry: Entry, path: string): Address | undefined => {
    const term = signed(entry).leaves.get(path)?.term;
    return term && only(referencesIn(term));
  };
  return [...matching.matches.values()].flatMap((referrer) =>
    signed(referrer.old).paths.flatMap((path) => {
      const old = matching.oldAt(soleTarget(referrer.old, path));
      const partner = matching.newAt(soleTarget(referrer.partner, path));
      if (!old || !partner || !matching.isOpen(old) || !matching.isOpen(partner)) return [];
      const pair = { old, partner, follows: referrer.old };
      if (kindOf(old.block) !== kindOf(partner.block) || old.presence !== partner.presence) return [];
      // An instance that stays may be pointed at a replacement on purpose.
      const isSame = keepsArguments(pair, matching);
      const hasMoved = matching.lost.has(referrer.old);
      return (hasMoved ? !areNamedApart(pair, matching) : isSame && !areTwins(pair)) ? [pair] : [];
    }),
  );
}

const collectionText = memoizedWeakly((block: ExpandedBlock): string => {
  const members = block.instances.map((instance) => [instance.key, elementOf(block, instance)] as const);
  const terms = new Map(members.map(([key, term]) => [`${key}`, term ?? ({ kind: "text", text: "" } as const)]));
  return asWritten({ kind: "members", members: terms });
});

/** One element of one collection, whichever block of the module loops over it. A module's resources have its call's. */
function elementText(entry: Entry): string | undefined {
  const loop = [entry, ...callersOf(entry)].find(({ instance }) => instance.key !== undefined);
  // Any two blocks with `count = 1` would have the same element.
  if (loop?.presence !== "certain" || !elementOf(loop.block, loop.instance)) return undefined;
  return `${loop.block.module.address.text} ${collectionText(loop.block)} ${JSON.stringify(loop.instance.key)}`;
}

/** Entries that are made from the same element as a moved instance was, and is. */
export function byMovedElement(matching: Matching): Pair[] {
  const kinds = matching.openKinds;
  const byOldElement = groupBy(kinds.length > 0 ? displacedIn(matching) : [], ({ old }) => elementText(old));
  const leaders = new Map(
    [...byOldElement].flatMap(([text, [first, ...others]]) => {
      const now = elementText(first.partner);
      const isAgreed = text && now && others.every(({ partner }) => (elementText(partner) ?? now) === now);
      return isAgreed ? [[text, { now, old: first.old }] as const] : [];
    }),
  );
  const leaderOf = (old: Entry): { now: string; old: Entry } | undefined => leaders.get(elementText(old) ?? "");
  return kinds.flatMap(({ olds, news }) => {
    const open = { olds: olds.filter(matching.isOpen), news: news.filter(matching.isOpen) };
    const withBlock = (text: string | undefined, { block }: Entry): string | undefined =>
      text && `${text} ${block.address.withoutKeys.text}`;
    const inSameBlock = sharing(
      open,
      (old) => withBlock(leaderOf(old)?.now, old),
      (entry) => withBlock(elementText(entry), entry),
    );
    const elsewhere = sharing(open, (old) => leaderOf(old)?.now, elementText).filter((pair) =>
      keepsArguments(pair, matching),
    );
    return [...inSameBlock, ...elsewhere]
      .filter((pair) => !areNamedApart(pair, matching))
      .map((pair) => ({ ...pair, follows: leaderOf(pair.old)?.old }));
  });
}
