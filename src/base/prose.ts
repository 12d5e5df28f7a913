/** Our own words, with everything taken from the user's files kept apart so that each output can quote it safely. */
export type Prose = readonly (string | { readonly code: string })[];

/** Interpolated strings become code, numbers become words, and other prose is spliced in. */
export function prose(words: TemplateStringsArray, ...parts: readonly (string | number | Prose)[]): Prose {
  return words.flatMap((word, index): Prose => {
    const part = parts[index];
    if (part === undefined) return [word];
    if (typeof part === "string") return [word, { code: part }];
    return typeof part === "number" ? [word, String(part)] : [word, ...part];
  });
}

/** "`a`, `b` and `c`", ending in "and 4 more" past `most` items. */
export function listOf(items: readonly string[], most: number = 6): Prose {
  const shown: Prose[] = items.slice(0, most).map((code) => [{ code }]);
  if (items.length > most) shown.push([`${items.length - most} more`]);
  return shown.flatMap((item, index) => (index === 0 ? item : [index === shown.length - 1 ? " and " : ", ", ...item]));
}

/** A copy of plain data in which all code is rewritten, whatever field its prose is in. */
export function mapCode<Data>(data: Data, rewrite: (code: string) => string): Data {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map((item: unknown) => mapCode(item, rewrite)) as Data;
  if ("code" in data && typeof data.code === "string") return { ...data, code: rewrite(data.code) };
  return Object.fromEntries(Object.entries(data).map(([name, field]) => [name, mapCode(field, rewrite)])) as Data;
}

export function plainText(text: Prose): string {
  return text.map((part) => (typeof part === "string" ? part : `\`${part.code}\``)).join("");
}

export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
