import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Paths with their new text, or null to remove the file. */
export type Files = Record<string, string | Buffer | null>;

export const BASE_BRANCH = "release/main";
export const HEAD_BRANCH = "feature";

export const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

export function gitIn(cwd: string, ...args: string[]) {
  return execFileSync("git", args, { cwd, env: GIT_ENV, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

/** The repository that GitHub hosts. Between calls, its work tree is the pull request's head. */
export class Origin {
  /** The branch that the pull request is to be merged into, which its author can change. */
  baseBranch = BASE_BRANCH;

  constructor(
    readonly directory: string,
    base: Files,
  ) {
    mkdirSync(directory, { recursive: true });
    this.git("init", "--initial-branch", BASE_BRANCH);
    this.git("config", "uploadpack.allowFilter", "true");
    this.commit(base);
    this.git("switch", "--create", HEAD_BRANCH);
  }

  git(...args: string[]) {
    return gitIn(this.directory, ...args);
  }

  sha(revision: string) {
    return this.git("rev-parse", revision).trim();
  }

  has(revision: string) {
    return this.git("rev-list", "--ignore-missing", "--max-count=1", revision, "--") !== "";
  }

  get head() {
    return this.sha(HEAD_BRANCH);
  }

  read(path: string, revision = HEAD_BRANCH) {
    return this.git("show", `${revision}:${path}`);
  }

  commit(files: Files) {
    for (const [path, text] of Object.entries(files)) {
      const file = join(this.directory, path);
      mkdirSync(dirname(file), { recursive: true });
      if (text === null) rmSync(file);
      else writeFileSync(file, text);
    }
    this.git("add", "--all");
    this.git("commit", "--allow-empty", "--message", "Change");
  }

  commitToBase(files: Files) {
    this.git("switch", this.baseBranch);
    this.commit(files);
    this.git("switch", HEAD_BRANCH);
  }

  rebase() {
    this.git("rebase", this.baseBranch);
  }

  /** The merge commit that a `pull_request` workflow checks out. */
  testMerge() {
    const tree = this.git("merge-tree", "--write-tree", this.baseBranch, HEAD_BRANCH).trim();
    const merge = this.git("commit-tree", tree, "-p", this.baseBranch, "-p", HEAD_BRANCH, "-m", "Merge").trim();
    this.git("update-ref", "refs/pull/1/merge", merge);
    return merge;
  }

  /** The pull request's files, each with its hunks and no header, as GitHub lists them. */
  changedFiles(head = HEAD_BRANCH): { filename: string; patch?: string }[] {
    const range = `${this.baseBranch}...${head}`;
    const names = this.git("diff", "--name-only", "-z", range).split("\0").slice(0, -1);
    const [, ...sections] = this.git("diff", range).split(/^diff --git /m);
    return names.map((filename, index) => {
      const start = sections[index].indexOf("\n@@ ");
      return { filename, patch: start === -1 ? undefined : sections[index].slice(start + 1, -1) };
    });
  }
}
