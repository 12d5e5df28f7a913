/** Terraform orders by UTF-8 bytes, where JavaScript's UTF-16 order puts emoji before U+E000 to U+FFFF. */
export function compareStrings(a: string, b: string): number {
  if (a === b) return 0;
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) ?? 0) - (b.codePointAt(i) ?? 0);
  }
  return a.length - b.length;
}

/** The map itself if its keys are in order, as they are when they come from another value or a type. */
export function sortedByKey<Member>(map: ReadonlyMap<string, Member>): ReadonlyMap<string, Member> {
  const keys = [...map.keys()];
  if (keys.every((key, position) => position === 0 || compareStrings(keys[position - 1] ?? "", key) < 0)) return map;
  const sorted = new Map<string, Member>();
  sortStrings(keys).forEach((key) => sorted.set(key, map.get(key) as Member));
  return sorted;
}

/** In place. The engine's own sort is much faster than one that calls back, and differs only on surrogates. */
function sortStrings(texts: string[]): string[] {
  return texts.length > 1 && /[\uD800-\uDFFF]/.test(texts.join("")) ? texts.sort(compareStrings) : texts.sort();
}
