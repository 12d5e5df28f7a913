import { isKeyedByPosition } from "../change";
import { callersOf, childrenOf, type Entry } from "../entries";
import type { Matching, Pair } from "./matching";
import { SETTING } from "./names";
import { elementOf, haveSameArguments, signatureOf, type Signature } from "./signature";
import { asWritten } from "./spelling";

export const signed = ({ block, instance }: Entry): Signature => signatureOf(block, instance);

/** The paths whose values say which object it is. Numbers, switches and settings only say what it is like. */
export function distinctivePaths(entry: Entry, paths: readonly string[] = signed(entry).paths): string[] {
  return paths.filter((path) => {
    const term = signed(entry).leaves.get(path)?.term;
    if (!term || SETTING.test(path)) return false;
    if (term.kind !== "text") return term.kind !== "members" || term.members.size > 0;
    // Of the texts that are all digits and dots, only an IP address names something.
    return !/^([\d.]*|true|false)$/.test(term.text) || term.text.split(".").length === 4;
  });
}

/** Both have an argument that names them, or that says where the name holds, and its values differ. */
export function areNamedApart(pair: Pair, matching: Matching): boolean {
  const { names, scopes } = signed(pair.old);
  return [...names, ...scopes].some((path) => differAt(path, pair, matching));
}

/** One block of the code makes both, for two keys or under two callers. What it gives every instance proves nothing. */
export function areTwins({ old, partner }: Pair): boolean {
  const [a, b] = [old.block, partner.block];
  return (
    a.declaration.address === b.declaration.address &&
    (a.module.module.directory === b.module.module.directory || a.address.withoutKeys === b.address.withoutKeys)
  );
}

/** They lie in two instances of one module, which are called by other names or give their resources other names. */
export function haveStrangersForCallers(pair: Pair, matching: Matching): boolean {
  const [[old], [partner]] = [callersOf(pair.old), callersOf(pair.partner)];
  return old !== undefined && partner !== undefined && areStrangers({ old, partner }, matching);
}

export function areStrangers(calls: Pair, matching: Matching): boolean {
  const { old, partner } = calls;
  if (matching.resolve(old.address) === partner.address) return false;
  const isRenamed = (inner: Entry): boolean => {
    const twin = matching.newAt(inner.address.rebased(old.address, partner.address));
    const { names } = signed(inner);
    return twin !== undefined && names.length > 0 && matching.text(inner, names) !== matching.text(twin, names);
  };
  return areNamedApart(calls, matching) || childrenOf(old).some(isRenamed);
}

export function hasNamedKey({ block, instance }: Entry): boolean {
  return typeof instance.key === "string" && !isKeyedByPosition(block);
}

/** True when one key is made of the other key and its element, as `web` and `eu-web` are, but `alice` and `bob` not. */
export function haveRelatedKeys({ old, partner }: Pair): boolean {
  const explains = ({ block, instance }: Entry, other: Entry): boolean => {
    const element = elementOf(block, instance);
    return isAmong(wordsOf(other.instance.key), wordsOf(`${instance.key ?? ""} ${element ? asWritten(element) : ""}`));
  };
  return explains(old, partner) || explains(partner, old);
}

/** The words that name each of the two blocks, and the calls that only one of them lies in. */
function ownWordsOf({ old, partner }: Pair): string[][] {
  const shared = new Set(old.address.path.filter((step) => partner.address.path.includes(step)));
  return [old, partner].map(({ address }) =>
    address.path
      .filter((step) => !shared.has(step))
      .flatMap(({ name }) => wordsOf(name))
      .filter((word) => !["this", "main", "default"].includes(word)),
  );
}

export function haveRelatedNames(pair: Pair): boolean {
  const [ours = [], theirs = []] = ownWordsOf(pair);
  return ours.some((word) => theirs.includes(word));
}

/** `jenkins` and `vpn`. A name such as `this` is neither related to another nor unrelated. */
export function haveUnrelatedNames(pair: Pair): boolean {
  return ownWordsOf(pair).every((words) => words.length > 0) && !haveRelatedNames(pair);
}

/** Another loop of the module loses and gains the same two keys, and its objects have two names: `ann` left, and `bo` came. */
export function haveStrangersForSiblings({ old, partner }: Pair, matching: Matching): boolean {
  return [...old.block.module.blocks.values()].some(({ address }) => {
    const before = matching.oldAt(address.withKey(old.instance.key));
    const now = before && matching.newAt(matching.home(address).withKey(partner.instance.key));
    if (!before || !now || before === old || !matching.isOpen(before) || !matching.isOpen(now)) return false;
    return areStrangers({ old: before, partner: now }, matching);
  });
}

/** Of the arguments that both have, those whose values differ. */
export function differingPaths(pair: Pair, matching: Matching): string[] {
  return signed(pair.old).paths.filter((path) => differAt(path, pair, matching));
}

function differAt(path: string, { old, partner }: Pair, matching: Matching): boolean {
  return signed(partner).leaves.has(path) && matching.text(old, [path]) !== matching.text(partner, [path]);
}

/** The same arguments, once the old one's references have the addresses that they have at the head. */
export function keepsArguments({ old, partner }: Pair, matching: Matching): boolean {
  return haveSameArguments(signed(old), signed(partner), (term) => matching.spell(old, term));
}

export function wordsOf(text: string | number | undefined): string[] {
  return `${text ?? ""}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function isAmong(words: readonly string[], others: readonly string[]): boolean {
  return words.length > 0 && words.every((word) => others.includes(word));
}
