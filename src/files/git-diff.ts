import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Change } from "./file-tree";
import { git, gitFields, runGit } from "./git-process";

export type Difference = Omit<Change, "base">;

const DIFF = [
  "diff",
  "--name-status",
  "-z",
  "--find-renames",
  "--no-ext-diff",
  "--no-textconv",
  "--no-relative",
  "--ignore-submodules=dirty",
];

/** Both are object ids. */
export function diffCommits(repository: string, base: string, head: string): Difference {
  return differenceOf(gitFields(repository, [...DIFF, base, head, "--"]));
}

/** Git pairs a renamed file only if the index names it, so untracked files are entered in a copy of the index. */
export function diffWorkTree(repository: string, base: string): Difference {
  const scratch = mkdtempSync(join(tmpdir(), "tfloop-"));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, "index"), ...withoutFilters(repository) };
    const index = resolve(repository, git(repository, ["rev-parse", "--git-path", "index"]));
    // Git rereads the files that are as new as the index, so the copy needs its time.
    if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    // An entry with no file times is read from disk, so any id will do and no object is written.
    const input = untrackedFiles(repository)
      .map((path) => `100644 ${base}\t${path}\0`)
      .join("");
    if (input !== "")
      git(repository, ["-c", "core.splitIndex=false", "update-index", "-z", "--index-info"], { env, input });
    return differenceOf(
      gitFields(repository, ["-c", "diff.autoRefreshIndex=true", "-c", "core.splitIndex=false", ...DIFF, base, "--"], {
        env,
      }),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function untrackedFiles(repository: string): string[] {
  const caches = ["--exclude=.terraform/", "--exclude=.terragrunt-cache/"];
  const paths = gitFields(repository, ["ls-files", "-z", "--others", "--exclude-standard", ...caches]);
  // A repository inside this one is listed as a directory.
  return paths.filter((path) => !path.endsWith("/"));
}

/** To compare a file on disk, git would run the filter that `.gitattributes` names. No one switch turns them all off. */
function withoutFilters(repository: string): Record<string, string> {
  const { stdout } = runGit(repository, ["config", "-z", "--name-only", "--get-regexp", String.raw`^filter\.`]);
  const keys = stdout.toString().split("\0").slice(0, -1);
  const inherited = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const env: Record<string, string> = { GIT_CONFIG_COUNT: String(inherited + keys.length) };
  keys.forEach((key, index) => {
    env[`GIT_CONFIG_KEY_${inherited + index}`] = key;
    env[`GIT_CONFIG_VALUE_${inherited + index}`] = "";
  });
  return env;
}

/** Each record is a status and a path, or for a rename two paths. */
function differenceOf(fields: readonly string[]): Difference {
  const paths = new Set<string>();
  const renames = new Map<string, string>();
  for (let at = 0; at < fields.length; at += 2) {
    const [status = "", path = "", newPath = ""] = fields.slice(at, at + 3);
    paths.add(path);
    if (!status.startsWith("R")) continue;
    paths.add(newPath);
    renames.set(newPath, path);
    at += 1;
  }
  return { paths: [...paths].sort(), renames };
}
