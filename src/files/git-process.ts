import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, resolve } from "node:path";
import { UsageError } from "../base/usage-error";

export interface GitOptions {
  readonly input?: string;
  /** Added to the environment. */
  readonly env?: Readonly<Record<string, string>>;
}

/** A container's checkout often belongs to another user. It is opened all the same, and its programs are not run. */
const SETTINGS = ["safe.directory=*", "core.fsmonitor=false", `core.hooksPath=${devNull}`];

/** Git sets these for its hooks, and they would override the directory that we name. */
const INHERITED_LOCATIONS = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

const REFUSED_TOP = /(?:dubious ownership in repository at |unsafe repository \()'(.*)'/;

/** Git before 2.38 ignores `-c safe.directory`, but no version asks who owns a repository that it is told of. */
export function runGit(
  repository: string,
  args: readonly string[],
  options: GitOptions = {},
): SpawnSyncReturns<Buffer> {
  const gitDirectory = resolve(repository, ".git");
  const location = existsSync(gitDirectory) ? [`--git-dir=${gitDirectory}`, `--work-tree=${resolve(repository)}`] : [];
  return spawnGit(repository, [...location, ...args], options);
}

/** The top of the work tree, by git's own search upwards. */
export function searchForTop(directory: string): string | undefined {
  const { status, stdout, stderr } = spawnGit(directory, ["rev-parse", "--show-toplevel"], { env: { LC_ALL: "C" } });
  // An old git refuses another user's repository, and names it.
  const top = status === 0 ? stdout.toString().replace(/\n$/, "") : REFUSED_TOP.exec(String(stderr))?.[1];
  return top === undefined ? undefined : resolve(top);
}

function spawnGit(directory: string, args: readonly string[], options: GitOptions): SpawnSyncReturns<Buffer> {
  return spawnSync("git", ["-C", resolve(directory), ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
    // Windows looks for a program in the working directory first, which may be a checkout of anybody's files.
    cwd: dirname(process.execPath),
    input: options.input,
    env: { ...process.env, ...INHERITED_LOCATIONS, GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0", ...options.env },
    maxBuffer: Infinity,
  });
}

/** What a run printed. If it failed, the error has git's own words and not our arguments, which may hold a token. */
export function outputOf({ error, status, signal, stdout, stderr }: SpawnSyncReturns<Buffer>): Buffer {
  if (status === 0) return stdout;
  if (error && status === null) throw new UsageError(`Could not run git: ${error.message}`, { cause: error });
  throw new UsageError(`git failed: ${stderr.toString().trim() || `it ended with ${signal ?? String(status)}`}`);
}

/** The output, without its last newline. */
export function git(repository: string, args: readonly string[], options?: GitOptions): string {
  return outputOf(runGit(repository, args, options))
    .toString()
    .replace(/\n$/, "");
}

/** The output of a command that was given `-z`. */
export function gitFields(repository: string, args: readonly string[], options?: GitOptions): string[] {
  return git(repository, args, options).split("\0").slice(0, -1);
}

/** Only the id goes on to other commands, so no revision can be taken for an option or a path. */
export function objectId(repository: string, revision: string, type: "commit" | "tree"): string {
  const result = runGit(repository, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{${type}}`]);
  if (result.status === 1 || revision.startsWith("^")) {
    throw new UsageError(`git does not know the revision "${revision}". Check its spelling, or fetch it.`);
  }
  return outputOf(result).toString().trim();
}

export function isEnabled(repository: string, setting: string): boolean {
  return git(repository, ["config", "--type=bool", "--default=false", setting]) === "true";
}
