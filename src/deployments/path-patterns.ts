import type { FileTree } from "../files/file-tree";
import { childPath } from "../files/paths";

/** What each placeholder of a pattern stands for. */
export type Bindings = ReadonlyMap<string, string>;

const MARK = "\uE000";

/** Stands for a part of one name in a pattern. Two that are called the same stand for the same text. */
export const placeholder = (name: string): string => `${MARK}${name.replace(/\W/g, "_")}${MARK}`;

export const hasPlaceholder = (pattern: string): boolean => pattern.includes(MARK);

/** The bindings with those that make the pattern equal the text. */
export function matchName(pattern: string, text: string, bound: Bindings = new Map()): Bindings | undefined {
  const [prefix = "", name, ...rest] = pattern.split(MARK);
  if (name === undefined) return pattern === text ? bound : undefined;
  if (!text.startsWith(prefix) || !text.endsWith(rest.at(-1) ?? "")) return undefined;
  const [key, remaining] = [placeholder(name), text.slice(prefix.length)];
  const known = bound.get(key);
  const candidates = known === undefined ? Array.from(remaining, (_, end) => remaining.slice(0, end + 1)) : [known];
  for (const value of candidates.filter((each) => remaining.startsWith(each))) {
    const match = matchName(rest.join(MARK), remaining.slice(value.length), new Map([...bound, [key, value]]));
    if (match) return match;
  }
  return undefined;
}

export interface PathMatch {
  readonly path: string;
  readonly bindings: Bindings;
}

/** Trying every way to split a name among more would take too long. */
const MAX_PLACEHOLDERS_IN_NAME = 3;

/** The tracked files that a path from the top of the tree matches. */
export function matchFiles(tree: FileTree, pattern: string, bindings: Bindings = new Map()): PathMatch[] {
  const steps = pattern.split("/");
  if (steps.some((step) => step.split(MARK).length > MAX_PLACEHOLDERS_IN_NAME * 2 + 1)) return [];
  const follow = ({ path, bindings: bound }: PathMatch, step: string, isLast: boolean): PathMatch[] =>
    (tree.list(path) ?? []).flatMap(({ name, kind }) => {
      const match = (kind === "file") === isLast ? matchName(step, name, bound) : undefined;
      return match ? [{ path: childPath(path, name), bindings: match }] : [];
    });
  return steps
    .reduce<PathMatch[]>(
      (matches, step, index) => matches.flatMap((match) => follow(match, step, index === steps.length - 1)),
      [{ path: ".", bindings }],
    )
    .filter(({ path }) => !tree.isUntracked?.(path));
}
