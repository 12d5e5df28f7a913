import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export type Files = Record<string, string | { link: string } | null>;

/** A directory that lasts for one test. */
export function scratchDirectory(files: Files = {}): string {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "tfloop-test-")));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  write(top, files);
  return top;
}

/** Null removes a file. */
export function write(top: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(top, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content === null) rmSync(path);
    else if (typeof content === "string") writeFileSync(path, content);
    else symlinkSync(content.link, path);
  }
}

export function run(top: string, ...args: string[]): string {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", [...identity, ...args], { cwd: top, env, encoding: "utf8", stdio: "pipe" }).trim();
}

export function commit(top: string, files: Files): string {
  write(top, files);
  run(top, "add", "--all");
  run(top, "commit", "--allow-empty", "--message", "Change");
  return run(top, "rev-parse", "HEAD");
}

export function scratchRepository(files: Files): string {
  const top = scratchDirectory();
  run(top, "init", "--initial-branch=main");
  commit(top, files);
  return top;
}
