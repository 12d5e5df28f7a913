import { posix } from "node:path";
import { prose, type Prose } from "../base/prose";
import type { FileTree } from "../files/file-tree";
import { hasTooManyPlaceholders, matchPaths, placeholder, type Bindings } from "../files/path-patterns";
import { pathWithin } from "../files/paths";
import { isConfigFile } from "../hcl/parser/syntax";
import type { KeyedProblem, RootConfig, RootPattern } from "./config";

const NAMED = /\{([a-z]\w*)\}/gi;
const ROOT = "root";

/** An entry of `roots` that a pattern stands for. */
export interface MatchedRoot extends RootConfig {
  /** The same in every revision, whatever files a `*` finds there. */
  readonly id: string;
}

interface Match {
  readonly path: string;
  readonly varFiles: readonly string[];
  readonly bindings: Bindings;
}

export function holdsModule(tree: FileTree, directory: string): boolean {
  return tree.list(directory)?.some(({ name, kind }) => kind === "file" && isConfigFile(name)) ?? false;
}

/** Each root, with each value of the placeholders for which all of its var files exist. */
export function expandPattern(pattern: RootPattern, tree: FileTree): MatchedRoot[] {
  const stacks = pattern.varFiles.reduce((each, file) => withVarFile(each, file, tree), rootsOf(pattern, tree));
  return stacks.map(({ path, varFiles, bindings }) => {
    const filled = (text: string): string => text.replace(NAMED, (_, name: string) => valueOf(name, bindings));
    const workspace = pattern.workspace && filled(pattern.workspace);
    return { path, varFiles, workspace, id: JSON.stringify([pattern.varFiles.map(filled), workspace]) };
  });
}

/** What is wrong with how it is written, or else the first part of it that matches nothing. */
export function problemsOf(pattern: RootPattern, tree: FileTree): KeyedProblem[] {
  const { path, varFiles, workspace = "" } = pattern;
  const defined = new Set([path, ...varFiles].flatMap(namesIn).filter((name) => name !== ROOT));
  const lacking = namesIn(workspace).find((name) => name !== ROOT && !defined.has(name));
  const problems = [
    { at: ["path"], cause: syntaxProblem(path) ?? pathProblem(path) },
    ...varFiles.map((file, index) => ({
      at: ["var-files", index],
      cause: syntaxProblem(file) ?? varFileProblem(file, defined.size > 0),
    })),
    {
      at: ["workspace"],
      cause:
        lacking === undefined
          ? syntaxProblem(workspace)
          : prose`${`{${lacking}}`} has no value, since neither ${"path"} nor ${"var-files"} has it.`,
    },
  ].flatMap(({ at, cause }) => (cause ? [{ at, cause }] : []));
  return problems.length > 0 ? problems : unmatched(pattern, tree);
}

function syntaxProblem(text: string): Prose | undefined {
  if (/[{}]/.test(text.replace(NAMED, "")))
    return prose`${text} is not a valid pattern. Braces hold one name, as in ${"{env}"}.`;
  if (text.split("/").some((step) => step.includes("**") && step !== "**"))
    return prose`${text} is not a valid pattern. ${"**"} stands alone between slashes.`;
  return hasTooManyPlaceholders(compiled(text))
    ? prose`${text} has more than three placeholders and stars in one name.`
    : undefined;
}

function pathProblem(path: string): Prose | undefined {
  return namesIn(path).includes(ROOT)
    ? prose`${"{root}"} is the name of the directory that ${"path"} matches. Write ${"*"} here.`
    : undefined;
}

function varFileProblem(file: string, hasPlaceholder: boolean): Prose | undefined {
  if (!file.includes("*") || hasPlaceholder) return undefined;
  return prose`${file} could mean a deployment for each file, or one with them all. For the first, write ${file.replace(/\*+/, "{env}")}. For the second, list the files.`;
}

function unmatched(pattern: RootPattern, tree: FileTree): KeyedProblem[] {
  let stacks = rootsOf(pattern, tree);
  if (stacks.length === 0)
    return [{ at: ["path"], cause: prose`${pattern.path} matches no directory that holds a Terraform file.` }];
  for (const [index, file] of pattern.varFiles.entries()) {
    stacks = withVarFile(stacks, file, tree);
    if (stacks.length > 0) continue;
    const others = index > 0 ? prose` that goes with those before it` : [];
    const cause = prose`${file} matches no var file${others}, relative to ${pattern.path}.`;
    return [{ at: ["var-files", index], cause }];
  }
  return [];
}

function rootsOf({ directory, path: written }: RootPattern, tree: FileTree): Match[] {
  const pattern = pathWithin(directory, compiled(written));
  return (pattern === undefined ? [] : matchPaths(tree, pattern, "directory"))
    .filter(({ path }) => holdsModule(tree, path))
    .map(({ path, bindings }) => ({
      path,
      varFiles: [],
      bindings: new Map([...named(bindings), [placeholder(ROOT), posix.basename(path)]]),
    }));
}

/** A placeholder makes a stack for each of its values. What a `*` matches goes on one stack. */
function withVarFile(stacks: readonly Match[], written: string, tree: FileTree): Match[] {
  const relative = compiled(written);
  return stacks.flatMap((stack) => {
    const pattern = pathWithin(stack.path, relative);
    const byValues = new Map<string, Match>();
    for (const match of pattern === undefined ? [] : matchPaths(tree, pattern, "file", stack.bindings)) {
      // In `[common.tfvars, "{env}.tfvars"]`, common is no environment.
      if (stack.varFiles.includes(match.path)) continue;
      const bindings = named(match.bindings);
      const key = [...bindings.values()].join("/");
      const { varFiles } = byValues.get(key) ?? stack;
      byValues.set(key, { ...stack, bindings, varFiles: [...varFiles, match.path] });
    }
    return [...byValues.values()];
  });
}

/** A `*` is a placeholder that no other shares its name with. */
function compiled(text: string): string {
  return text
    .replace(NAMED, (_, name: string) => placeholder(name))
    .replace(/(?<!\*)\*(?!\*)/g, (_, offset: number) => placeholder(`${offset}`));
}

function named(bindings: Bindings): Bindings {
  return new Map([...bindings].filter(([key]) => /[a-z]/i.test(key)));
}

function namesIn(text: string): string[] {
  return [...text.matchAll(NAMED)].map(([, name = ""]) => name);
}

function valueOf(name: string, bindings: Bindings): string {
  return bindings.get(placeholder(name)) ?? "";
}
