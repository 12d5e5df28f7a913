import { isKeyedByPosition } from "../change";
import { callersOf, childrenOf, type Entry } from "../entries";
import type { Matching, Pair } from "./matching";
import { SETTING } from "./names";
import { elementOf, signatureOf, type Signature } from "./signature";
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
export function areNamedApart({ old, partner }: Pair, matching: Matching): boolean {
  const { names, scopes } = signed(old);
  return [...names, ...scopes].some(
    (path) => signed(partner).leaves.has(path) && matching.text(old, [path]) !== matching.text(partner, [path]),
  );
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

/** The names of the two blocks, or of the calls that only one lies in, have a word in common. */
export function haveRelatedNames({ old, partner }: Pair): boolean {
  const shared = new Set(old.address.path.filter((step) => partner.address.path.includes(step)));
  const [ours = [], theirs = []] = [old, partner].map(({ address }) =>
    address.path.filter((step) => !shared.has(step)).flatMap(({ name }) => wordsOf(name)),
  );
  return ours.some((word) => !["this", "main", "default"].includes(word) && theirs.includes(word));
}

export function wordsOf(text: string | number | undefined): string[] {
  return `${text ?? ""}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function isAmong(words: readonly string[], others: readonly string[]): boolean {
  return words.length > 0 && words.every((word) => others.includes(word));
}
