import { posix } from "node:path";
import { picomatch } from "../base/libraries";
import { memoized, memoizedByText } from "../base/memoized";
import { isListed, type FileTree } from "./file-tree";

/** True when the tree has nothing at the path, and no `.gitignore` suggests that a build puts something there. */
export function seemsAbsent(tree: FileTree, path: string): boolean {
  if (path === "." || isListed(tree, path) !== false) return false;
  const names = path.split("/");
  return names.every((name, depth) => {
    const ignored = tree.read(posix.join(...names.slice(0, depth), ".gitignore"));
    const isMissing = (_: string, index: number): boolean =>
      index >= depth && !tree.list(names.slice(0, index + 1).join("/"));
    return !name.startsWith(".terra") && !(ignored && names.filter(isMissing).some(mentionedIn(ignored)));
  });
}

/** It matches a name against every part of every pattern, which errs towards "ignored". */
const mentionedIn = memoizedByText((gitignore: string): ((name: string) => boolean) => {
  const patterns = gitignore
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /^[^#!]/.test(line))
    .flatMap((line) => (line.includes("/") ? line.split("/").filter((part) => /[^*]/.test(part)) : [line]));
  const matches = picomatch()(patterns, { dot: true, noext: true, nobrace: true, nonegate: true });
  return memoized((name: string) => matches(name));
});
