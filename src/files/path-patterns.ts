import { reachable } from "../base/collections";
import type { FileTree, TreeEntry } from "./file-tree";
import { childPath } from "./paths";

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

export function hasTooManyPlaceholders(pattern: string): boolean {
  return pattern.split("/").some((step) => step.split(MARK).length > MAX_PLACEHOLDERS_IN_NAME * 2 + 1);
}

/** The tracked files that a path from the top of the tree matches. */
export function matchFiles(tree: FileTree, pattern: string, bindings?: Bindings): PathMatch[] {
  return matchPaths(tree, pattern, "file", bindings).filter(({ path }) => !tree.isUntracked?.(path));
}

/** `**` stands for any number of directories. As in a shell, only a pattern with a dot matches a hidden name. */
export function matchPaths(
  tree: FileTree,
  pattern: string,
  wanted: TreeEntry["kind"],
  bindings: Bindings = new Map(),
): PathMatch[] {
  if (hasTooManyPlaceholders(pattern)) return [];
  const steps = pattern === "." ? [] : pattern.split("/");
  const subdirectories = (directory: string): string[] =>
    (tree.list(directory) ?? [])
      .filter(({ name, kind, target }) => kind === "directory" && target === undefined && !name.startsWith("."))
      .map(({ name }) => childPath(directory, name));
  const follow = ({ path, bindings: bound }: PathMatch, step: string, expected: TreeEntry["kind"]): PathMatch[] => {
    if (step === "**" && expected === "directory")
      return [...reachable([path], subdirectories)].map((each) => ({ path: each, bindings: bound }));
    return (tree.list(path) ?? []).flatMap(({ name, kind }) => {
      const isHidden = name.startsWith(".") && !step.startsWith(".");
      const match = kind === expected && !isHidden ? matchName(step, name, bound) : undefined;
      return match ? [{ path: childPath(path, name), bindings: match }] : [];
    });
  };
  return steps.reduce<PathMatch[]>(
    (matches, step, index) => {
      const next = matches.flatMap((match) => follow(match, step, index === steps.length - 1 ? wanted : "directory"));
      // Two `**` reach one path in many ways.
      return step === "**" ? [...new Map(next.map((match) => [match.path, match])).values()] : next;
    },
    [{ path: ".", bindings }],
  );
}
