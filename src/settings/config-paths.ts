import { posix } from "node:path";
import { picomatch } from "../base/libraries";
import { prose, type Prose } from "../base/prose";
import type { FileTree } from "../files/file-tree";
import { pathWithin } from "../files/paths";
import type { KeyedProblem, Config, RootConfig } from "./config";
import type { WrittenRoot } from "./config-schema";
import { holdsModule, problemsOf } from "./root-patterns";

/** What can be used, and why the rest cannot. */
export interface Resolved<T> {
  readonly value: T;
  readonly problems: readonly KeyedProblem[];
}

export function resolveExclude(patterns: readonly string[], directory: string): Resolved<Config["excludes"]> {
  const literalDirectory = directory.replace(/[\\*?!+@|()[\]{}]/g, "\\$&");
  const problems: KeyedProblem[] = [];
  const globs = patterns.flatMap((pattern, index) => {
    const glob = pathWithin(literalDirectory, pattern);
    // In a list of globs, a negated one would exclude everything else.
    if (glob !== undefined && !pattern.startsWith("!")) return [glob];
    const cause = glob === undefined ? leaves(pattern) : prose`${pattern} is negated, which is not supported.`;
    problems.push({ at: ["exclude", index], cause });
    return [];
  });
  const matches = picomatch()(globs, { dot: true, windows: false });
  const excludes = (path: string): boolean =>
    path !== posix.dirname(path) && (matches(path) || excludes(posix.dirname(path)));
  return { value: excludes, problems };
}

export function resolveRoots(roots: readonly WrittenRoot[], directory: string, tree: FileTree): Resolved<RootConfig[]> {
  const resolved = roots.map((root, index) => resolveEntry(root, ["roots", index], directory, tree));
  return {
    value: resolved.flatMap(({ value }) => value ?? []),
    problems: resolved.flatMap(({ problems }) => problems),
  };
}

function resolveEntry(
  root: WrittenRoot,
  at: KeyedProblem["at"],
  directory: string,
  tree: FileTree,
): Resolved<RootConfig | undefined> {
  const { path, workspace } = root;
  const varFiles = root["var-files"] ?? [];
  const literal = resolveRoot(root, at, directory, tree);
  // A path that exists is no pattern, whatever characters it has.
  const isPattern = workspace?.includes("{") || (!literal.value && /[*{}]/.test([path, ...varFiles].join()));
  if (!isPattern || pathWithin(directory, path) === undefined) return literal;
  const pattern = { directory, path, varFiles, workspace };
  const problems = problemsOf(pattern, tree).map((problem) => ({ ...problem, at: [...at, ...problem.at] }));
  return { value: problems.length > 0 ? undefined : pattern, problems };
}

function resolveRoot(
  root: WrittenRoot,
  at: KeyedProblem["at"],
  directory: string,
  tree: FileTree,
): Resolved<RootConfig | undefined> {
  const path = pathWithin(directory, root.path);
  if (path === undefined || !holdsModule(tree, path)) {
    const lack = path !== undefined && tree.list(path) ? "holds no Terraform file" : "is not a directory";
    const cause = path === undefined ? leaves(root.path) : prose`The root ${root.path} ${[lack]}.`;
    return { value: undefined, problems: [{ at: [...at, "path"], cause }] };
  }
  const problems: KeyedProblem[] = [];
  const varFiles = (root["var-files"] ?? []).flatMap((written, index) => {
    const file = pathWithin(path, written);
    if (file !== undefined && tree.read(file) !== undefined) return [file];
    const missing = prose`There is no var file ${written}, relative to the root ${root.path}.`;
    problems.push({ at: [...at, "var-files", index], cause: file === undefined ? leaves(written) : missing });
    return [];
  });
  return { value: problems.length > 0 ? undefined : { path, varFiles, workspace: root.workspace }, problems };
}

export function leaves(written: string): Prose {
  return prose`${written} must be a relative path that stays inside the repository.`;
}
