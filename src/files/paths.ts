import { posix } from "node:path";

/** Joins a path to a directory. Undefined when it leaves the tree. */
export function pathWithin(directory: string, relative: string): string | undefined {
  if (posix.isAbsolute(relative)) return undefined;
  const path = posix.join(directory, relative).replace(/\/$/, "");
  return path === ".." || path.startsWith("../") ? undefined : path;
}

export function isWithin(directory: string, path: string): boolean {
  return directory === "." || (path.startsWith(directory) && (path[directory.length] ?? "/") === "/");
}

export function childPath(directory: string, name: string): string {
  return directory === "." ? name : `${directory}/${name}`;
}

/** The directory and those around it, nearest first. */
export function ancestorsOf(directory: string): string[] {
  const ancestors = [directory];
  for (let at = posix.dirname(directory); at !== ancestors.at(-1); at = posix.dirname(at)) ancestors.push(at);
  return ancestors;
}
