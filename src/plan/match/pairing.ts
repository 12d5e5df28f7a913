import { allDistinct, distinct, groupBy, only } from "../../base/collections";
import { memoizedWeakly } from "../../base/memoized";
import { haveRelatedKeys, isAmong, isDistinctive, isNamed, wordsOf } from "./likeness";
import { Matching, type Identity, type Pair } from "./matching";
import type { InstanceSignature } from "./signature";

/**
 * What happened to the block. It sets how much proof a pair needs: where no old key can have been meant to stay, a
 * likeness is enough, and elsewhere the same likeness may be one removal and one addition.
 */
export type Situation = "other-block" | "other-kind" | "other-keys" | "positions" | "some-keys";

export interface Pairing {
  readonly pairs: ReadonlyMap<InstanceSignature, InstanceSignature>;
  /** Unpaired old instances that may well live on as one of the unpaired new ones. */
  readonly mayFail: readonly InstanceSignature[];
}

const NAMING = /(^|\.)(name|identifier)$/i;
/** Comparing keys word by word takes time by the square of this. */
const MAX_KEYS_COMPARED = 1000;

const element: Identity = (each) => each.element;

export function pairUp(
  olds: readonly InstanceSignature[],
  candidates: readonly InstanceSignature[],
  situation: Situation,
): Pairing {
  const news = situation === "other-block" ? lookalikes(olds, candidates) : candidates;
  const paths = situation === "other-block" ? pathsOf([...olds, ...news]) : elementPaths(olds, news);
  // One name may replace another of the same size. A whole set of sizes that turns up again is no such chance.
  const isKnownOnlyByKey = (old: InstanceSignature): boolean =>
    isNamed(old) && !isDistinctive(old, paths) && (situation === "some-keys" || olds.length === 1);
  const isChance = ([old, partner]: Pair): boolean =>
    old.address !== partner.address && isNamed(partner) && isKnownOnlyByKey(old) && !haveRelatedKeys([old, partner]);
  const matching = new Matching(olds, news, isChance);
  // Two blocks may differ in nothing but values that we lack, and then only their code tells.
  const looks = ({ leaves }: InstanceSignature): string =>
    JSON.stringify(
      paths.map((path) => leaves.get(path)).map((leaf) => [leaf?.text, situation === "other-block" && leaf?.formula]),
    );
  const exactly: Identity = (each) => (isTelling(each, paths) ? looks(each) : undefined);
  const place: Identity = ({ address, instance }) =>
    situation.startsWith("other") ? `${instance.key ?? 0}` : address.text;
  const names = paths.filter((path) => NAMING.test(path));
  const name: Identity = (each) =>
    isTelling(each, names) ? JSON.stringify(names.map((path) => each.leaves.get(path)?.text)) : undefined;

  matching.accept(matching.sharing((each) => `${each.address.text} ${looks(each)}`));
  // Nothing but a named key, or the module that they call, says that two blocks with no arguments are one.
  const isPlaceTelling =
    paths.length > 0 ||
    olds[0]?.instance.child !== undefined ||
    situation !== "other-block" ||
    typeof olds[0]?.instance.key === "string";
  if (isPlaceTelling) matching.accept(matching.sharing((each) => `${place(each)} ${looks(each)}`));
  matching.accept(matching.sharing(exactly));
  if (situation === "positions") matching.accept([...matching.sharing(element), ...matching.sharing(name)]);
  matching.accept(matching.sharing(({ address }) => address.text));

  const isRewritten = situation === "other-kind" || situation === "other-keys";
  const mayFail = isRewritten ? pairByLikeness(matching, situation, { paths, looks, name }) : [];
  const kept = new Set([...matching.pairs.keys()].map(looks));
  const open = new Set(matching.unpairedNews);
  const suspects = [
    ...mayFail,
    ...matching.resembling(exactly).filter((old) => !kept.has(looks(old))),
    ...matching.sharing(name).flatMap(([old, partner]) => (open.has(partner) ? [old] : [])),
  ];
  const isInDoubt = (old: InstanceSignature): boolean =>
    !matching.pairs.has(old) && (situation === "other-kind" || !isKnownOnlyByKey(old));
  return {
    pairs: matching.pairs,
    mayFail: open.size > 0 ? distinct(suspects).filter(isInDoubt) : [],
  };
}

interface Features {
  readonly paths: readonly string[];
  readonly looks: Identity;
  readonly name: Identity;
}

/** Pairs instances whose arguments changed along with their keys. Returns those that it has doubts about. */
function pairByLikeness(
  matching: Matching,
  situation: "other-kind" | "other-keys",
  { paths, looks, name }: Features,
): InstanceSignature[] {
  const isOtherKind = situation === "other-kind";
  const isPlausible = (pair: Pair): boolean => isOtherKind || haveRelatedKeys(pair);
  const key: Identity = ({ instance }) => JSON.stringify(instance.key);
  const byName = matching.sharing(name);
  const { agreed, contested } = votesOf(matching, paths);
  matching.accept(
    [...matching.sharing(element), ...matching.sharing(element, key), ...byName, ...agreed].filter(isPlausible),
  );
  matching.accept(isOtherKind ? soleInstances(matching, looks) : byKeyAlone(matching, looks));

  if (isOtherKind && matching.pairs.size === 0) return matching.unpairedOlds;
  return [
    // Where the names are kept, an instance whose name is gone was replaced.
    ...(byName.length > 0 ? [] : contested.filter(isPlausible).map(([old]) => old)),
    ...(isOtherKind || matching.olds.length > 1 ? matching.resembling(looks) : []),
  ];
}

/** Across blocks only the same arguments or the same name count, and a module may offer thousands of candidates. */
function lookalikes(olds: readonly InstanceSignature[], candidates: readonly InstanceSignature[]): InstanceSignature[] {
  const wanted = new Set(olds.flatMap(signaturesOf));
  return candidates.filter((each) => signaturesOf(each).some((signature) => wanted.has(signature)));
}

const signaturesOf = memoizedWeakly(({ leaves }: InstanceSignature): string[] => {
  const signature = (paths: string[]): string => JSON.stringify(paths.map((path) => [path, leaves.get(path)?.text]));
  const paths = [...leaves.keys()].sort();
  const names = paths.filter((path) => NAMING.test(path));
  return names.length > 0 ? [signature(paths), signature(names)] : [signature(paths)];
});

function pathsOf(signatures: readonly InstanceSignature[]): string[] {
  return distinct(signatures.flatMap(({ leaves }) => [...leaves.keys()]));
}

/** The traits that come from the element. An argument that the change adds or drops says nothing. */
function elementPaths(olds: readonly InstanceSignature[], news: readonly InstanceSignature[]): string[] {
  const sides = [olds, news].map((side) => side.flatMap(({ leaves }) => [...leaves.values()]));
  const written = sides.map((leaves) => new Set(leaves.map(({ argument }) => argument)));
  const shared = sides.flat().filter((leaf) => leaf.readsElement && written.every((names) => names.has(leaf.argument)));
  return distinct(shared.map(({ path }) => path));
}

/** True when equal texts at these paths mean equal values, and are more than "we do not know". */
function isTelling({ leaves }: InstanceSignature, paths: readonly string[]): boolean {
  const own = paths.flatMap((path) => leaves.get(path) ?? []);
  return own.every(({ inputs }) => inputs !== undefined) && own.some(({ text }) => text !== "?");
}

/** Each text that tells all the instances apart has a vote. A switch or a size matches too easily to have one. */
function votesOf(matching: Matching, paths: readonly string[]): { agreed: Pair[]; contested: Pair[] } {
  const ballots = paths
    .map((path): Identity => (each) => {
      const leaf = each.leaves.get(path);
      const isText = leaf?.value.kind === "string" || leaf?.value.kind === "unknown" || leaf?.value.kind === "opaque";
      return isText && isTelling(each, [path]) ? leaf.text : undefined;
    })
    .filter((identity) => [matching.olds, matching.news].every((side) => allDistinct(side.map(identity))))
    .map((identity) => new Map(matching.sharing(identity)))
    .filter(({ size }) => size > 0);
  const votes = ballots.flatMap((ballot) => [...ballot]);
  const isAgreed = ([old, partner]: Pair): boolean => ballots.every((ballot) => ballot.get(old) === partner);
  return { agreed: votes.filter(isAgreed), contested: votes.filter((vote) => !isAgreed(vote)) };
}

/** A toggle, or a single block, that is now written another way. */
function soleInstances({ olds, news }: Matching, looks: Identity): Pair[] {
  const [old, partner] = [only(olds), only(news)];
  if (!old || !partner || looks(old) !== looks(partner)) return [];
  return old.element === undefined || partner.element === undefined ? [[old, partner]] : [];
}

/** Instances with the same arguments, of which just one key is the other in a new format. */
function byKeyAlone({ unpairedOlds, unpairedNews }: Matching, looks: Identity): Pair[] {
  if (Math.max(unpairedOlds.length, unpairedNews.length) > MAX_KEYS_COMPARED) return [];
  const alike = groupBy(
    unpairedNews.map((each) => ({ each, words: wordsOf(each.instance.key) })),
    ({ each }) => looks(each),
  );
  const related = unpairedOlds.flatMap((old) => {
    const own = wordsOf(old.instance.key);
    return (alike.get(looks(old)) ?? [])
      .filter(({ words }) => isAmong(own, words) || isAmong(words, own))
      .map(({ each }): Pair => [old, each]);
  });
  const [byOld, byNew] = [groupBy(related, ([old]) => old), groupBy(related, ([, partner]) => partner)];
  return related.filter(([old, partner]) => byOld.get(old)?.length === 1 && byNew.get(partner)?.length === 1);
}
