import { distinct, groupBy, only } from "../../base/collections";
import { blocksOf, callersOf, entriesIn, insideOf, type Entry } from "../entries";
import {
  areNamedApart,
  areStrangers,
  areTwins,
  differingPaths,
  distinctivePaths,
  hasNamedKey,
  haveRelatedNames,
  haveStrangersForCallers,
  haveUnrelatedNames,
  signed,
  wordsOf,
} from "./likeness";
import { alike, sharing, type Identity, type Matching, type Pair, type Sides } from "./matching";
import { LABEL } from "./names";
import { loopTerm } from "./terms";
import { haveCommonUser, serveOtherPurposes } from "./uses";

/** Lost and gained entries that share an identity which nothing else of their kind has, in the whole deployment. */
export function uniquelyBy(matching: Matching, identity: Identity): Pair[] {
  return matching.openKinds
    .flatMap((sides) => sharing(sides, identity))
    .filter(({ old, partner }) => matching.isOpen(old) && matching.isOpen(partner))
    .filter(({ old, partner }) => (old.presence === "unkeyed") === (partner.presence === "unkeyed"));
}

/** The names of a block whose keys we lack are the same only if they are made from the same collection. */
function textOf(matching: Matching, entry: Entry, paths: readonly string[]): string {
  const loop = entry.presence === "unkeyed" ? matching.spell(entry, loopTerm(entry.block)) : "";
  return `${loop} ${matching.text(entry, paths)}`;
}

const name =
  (matching: Matching, withScope: boolean): Identity =>
  (entry) => {
    const { names, scopes } = signed(entry);
    return names.length > 0 ? textOf(matching, entry, withScope ? [...names, ...scopes] : names) : undefined;
  };

const allArguments =
  (matching: Matching): Identity =>
  (entry) =>
    textOf(matching, entry, signed(entry).paths);

/** Two callers of one module may give it the same values. */
const inOneModule =
  (matching: Matching, identity: Identity): Identity =>
  (entry) => {
    const { parent } = entry.block.module.run === matching.base ? matching.home(entry.address) : entry.address;
    const text = identity(entry);
    return text && `${parent?.text ?? ""} ${text}`;
  };

function varies(entry: Entry, paths: readonly string[]): boolean {
  return paths.some((path) => signed(entry).leaves.get(path)?.isConstant === false);
}

export function byName(matching: Matching): Pair[] {
  const scoped = name(matching, true);
  return [scoped, name(matching, false), inOneModule(matching, scoped)]
    .flatMap((each) => uniquelyBy(matching, each))
    .filter((pair) => {
      const { names, scopes } = signed(pair.old);
      if (areNamedApart(pair, matching)) return false;
      // A module may give every instance a part of one name, such as a policy called `inline`.
      return (
        !areTwins(pair) ||
        varies(pair.old, names) ||
        (varies(pair.old, scopes) && !haveStrangersForCallers(pair, matching))
      );
    });
}

function isElsewhere({ old, partner }: Pair, matching: Matching): boolean {
  return matching.home(old.address).block !== partner.address.block;
}

/** The key that it has from its own loop, or else from the nearest call that has one. */
function nearestKey({ address }: Entry): string {
  return JSON.stringify(address.path.find(({ key }) => key !== undefined)?.key ?? 0);
}

export function byArguments(matching: Matching): Pair[] {
  const all = allArguments(matching);
  const isTelling = (pair: Pair, hasSameKey: boolean): boolean => {
    const { old, partner } = pair;
    const distinctive = distinctivePaths(old);
    if (areTwins(pair)) return varies(old, distinctive) && !haveStrangersForCallers(pair, matching);
    if (old.address.mode === "module") return hasSameKey || distinctive.length > 0;
    if (distinctive.length > 0) return true;
    // Two blocks with nothing but the same settings may be one removal and one addition.
    const isLoop = old.presence === "unkeyed" || hasNamedKey(old) || old.block.instances.length > 1;
    return (
      hasSameKey &&
      ((isLoop && old.instance.key === (partner.instance.key ?? partner.address.parent?.key)) || haveRelatedNames(pair))
    );
  };
  const withKey: Identity = (entry) => `${nearestKey(entry)} ${all(entry)}`;
  const withBlockName: Identity = (entry) => `${entry.address.name} ${withKey(entry)}`;
  for (const identity of [all, withKey, withBlockName, inOneModule(matching, all), inOneModule(matching, withKey)]) {
    const pairs = uniquelyBy(matching, identity)
      .filter(
        (pair) => isElsewhere(pair, matching) && isTelling(pair, nearestKey(pair.old) === nearestKey(pair.partner)),
      )
      .filter((pair) => !serveOtherPurposes(pair, matching));
    if (pairs.length > 0) return pairs;
  }
  return [];
}

/** A module instance is the one that all of its matched entries are in now, if one at least keeps its block's name. */
export function byContents(matching: Matching): Pair[] {
  return [...matching.matches.values()].flatMap(({ old, partner }) => {
    const [[from], [to]] = [callersOf(old), callersOf(partner)];
    if (!from || !to || !matching.isOpen(from) || !matching.isOpen(to)) return [];
    return old.block.declaration.address === partner.block.declaration.address
      ? [{ old: from, partner: to, follows: old }]
      : [];
  });
}

/** When the matched instances of a block that is gone have kept their keys in one new block, so have the rest. */
export function byKeyInMatchedBlock(matching: Matching): Pair[] {
  const moved = [...matching.matches.values()].filter(({ old }) => matching.lost.has(old));
  return [...groupBy(moved, ({ old }) => old.block)].flatMap(([before, pairs]) => {
    const after = only(distinct(pairs.map(({ partner }) => partner.block)));
    const keepKeys = pairs.every(({ old, partner }) => old.instance.key === partner.instance.key);
    if (!after || !keepKeys || blocksOf(matching.head).has(matching.home(before.address).block)) return [];
    return entriesIn(before).flatMap((old) => {
      const partner = matching.newAt(after.address.withKey(old.instance.key));
      return partner && matching.isOpen(old) && matching.isOpen(partner) ? [{ old, partner }] : [];
    });
  });
}

/** Comparing entries argument by argument takes time by the square of this. */
const MAX_COMPARED = 200;

/** Each lost entry with each gained one in another block, of the kinds that pass the test. */
function candidatesIn(matching: Matching, test: (entry: Entry) => boolean): Pair[] {
  return matching.openKinds.flatMap((sides) => {
    const [olds = [], news = []] = [sides.olds, sides.news].map((side) => side.filter(matching.isOpen).filter(test));
    if (Math.max(olds.length, news.length) > MAX_COMPARED) return [];
    return olds
      .flatMap((old) => news.map((partner) => ({ old, partner })))
      .filter((pair) => isElsewhere(pair, matching) && !areTwins(pair))
      .filter(({ old, partner }) => textOf(matching, old, []) === textOf(matching, partner, []));
  });
}

/** A module often sets more than the block that it replaces. All that said which object it is must be there still. */
export function byCommonArguments(matching: Matching): Pair[] {
  return candidatesIn(matching, ({ address }) => address.mode === "managed").filter((pair) => {
    if (areStrangers(pair, matching)) return false;
    const { old, partner } = pair;
    const isShared = (path: string): boolean => signed(partner).leaves.has(path);
    const [shared, telling] = [signed(old).paths.filter(isShared), distinctivePaths(old)];
    const addsIdentity = distinctivePaths(partner).some((path) => !signed(old).leaves.has(path) && !LABEL.test(path));
    const isTelling =
      telling.some((path) => !LABEL.test(path)) && telling.every((path) => isShared(path) || LABEL.test(path));
    if (!isTelling || addsIdentity || matching.text(old, shared) !== matching.text(partner, shared)) return false;
    // Within one module, nothing explains why a block would lose both its name and its tags.
    const staysInModule = matching.home(old.address).parent === partner.address.parent;
    return staysInModule && !telling.every(isShared)
      ? isEvidentlyRenamed(pair, matching)
      : !serveOtherPurposes(pair, matching);
  });
}

/** Any two calls of one module in a root may share a few, such as their network, their team and their key. */
const MIN_KEPT_ARGUMENTS = 5;

/** Calls of one source under other names, where each is the other's likeliest and half their arguments are the same. */
export function bySource(matching: Matching): Pair[] {
  const scored = candidatesIn(matching, (entry) => entry.address.mode === "module" && !insideOf(entry))
    .filter((pair) => nearestKey(pair.old) === nearestKey(pair.partner))
    .filter((pair) => !differInIdentity(pair, matching) || isRenamedThroughout(pair, matching))
    .map((pair) => ({ ...pair, score: shareOfSameArguments(pair, matching) }));
  const best = new Map<Entry, number>();
  for (const { old, partner, score } of scored)
    for (const entry of [old, partner]) best.set(entry, Math.max(score, best.get(entry) ?? 0));
  return scored.filter(
    ({ old, partner, score }) => score >= 0.5 && score === best.get(old) && score === best.get(partner),
  );
}

/** A team that renames a call often renames its objects too. Then a word of the name stays, and so does much else. */
function isRenamedThroughout(pair: Pair, matching: Matching): boolean {
  const differing = new Set(differingPaths(pair, matching));
  const kept = distinctivePaths(pair.old).filter(
    (path) => signed(pair.partner).leaves.has(path) && !differing.has(path) && !LABEL.test(path),
  );
  return haveRelatedNames(pair) && kept.length >= MIN_KEPT_ARGUMENTS;
}

function isEvidentlyRenamed(pair: Pair, matching: Matching): boolean {
  return !haveUnrelatedNames(pair) || haveCommonUser(pair, matching);
}

/**
 * An argument differs that is a name or an id, or that spells its call's name: `module "orders" { queue = "orders" }`.
 * We do not know which inputs of the module name its objects, so between unrelated calls any text may.
 */
function differInIdentity(pair: Pair, matching: Matching): boolean {
  const { old, partner } = pair;
  const spellsCall = (entry: Entry, path: string): boolean =>
    wordsOf(entry.address.name).some((word) => wordsOf(matching.text(entry, [path]).slice(path.length)).includes(word));
  const paths = distinctivePaths(old, differingPaths(pair, matching)).filter((path) => !LABEL.test(path));
  const isName = (path: string): boolean =>
    /(^|_)(name|id|identifier|prefix)$/.test(path) || (spellsCall(old, path) && spellsCall(partner, path));
  return (
    areStrangers(pair, matching) || paths.some(isName) || (paths.length > 0 && !isEvidentlyRenamed(pair, matching))
  );
}

function shareOfSameArguments({ old, partner }: Pair, matching: Matching): number {
  const paths = signed(old).paths.filter((path) => signed(partner).leaves.has(path));
  const same = paths.filter((path) => matching.text(old, [path]) === matching.text(partner, [path]));
  return same.length / Math.max(1, Math.min(signed(old).paths.length, signed(partner).paths.length));
}

/** Lost entries with the gained ones that have their name or their arguments, where nothing tells which is which. */
export function tiesIn(matching: Matching): Sides[] {
  const all = allArguments(matching);
  return matching.openKinds
    .flatMap((sides) => [...alike(sides, name(matching, true)), ...alike(sides, all)])
    .filter(({ olds, news }) =>
      [...olds, ...news].every((each) => matching.lost.has(each) || matching.gained.has(each)),
    )
    .map(({ olds, news }) => ({ olds: olds.filter(matching.isOpen), news: news.filter(matching.isOpen) }))
    .filter(({ olds: [old], news: [partner] }) => {
      if (!old || !partner || insideOf(old) || signed(old).paths.length === 0) return false;
      const pair = { old, partner };
      return isElsewhere(pair, matching) && !areTwins(pair) && !serveOtherPurposes(pair, matching);
    });
}
