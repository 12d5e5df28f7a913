import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { UsageError } from "../base/usage-error";

interface Rewrite {
  readonly path: string;
  readonly text: string;
  /** Where symlinks lead, so that they stay links. */
  readonly target: string;
  readonly temporary: string;
}

/** Replaces existing files. None is touched until every new text is on disk beside its file. */
export function writeFiles(files: ReadonlyMap<string, string>): void {
  const rewrites = [...files].map(([path, text]) => orRefuse(path, [], () => plan(path, text)));
  refuseConflicts(rewrites);
  try {
    for (const rewrite of rewrites) orRefuse(rewrite.path, [], () => writeTemporary(rewrite));
    for (const [index, { path, temporary, target }] of rewrites.entries()) {
      orRefuse(path, rewrites.slice(0, index), () => fs.renameSync(temporary, target));
    }
  } finally {
    for (const { temporary } of rewrites) fs.rmSync(temporary, { force: true });
  }
}

function plan(path: string, text: string): Rewrite {
  const target = fs.realpathSync(path);
  // A rename would replace a read-only file without complaint.
  fs.accessSync(target, fs.constants.W_OK);
  if (!isUtf8(fs.readFileSync(target))) throw new Error("it is not valid UTF-8, and rewriting it would lose bytes");
  return { path, text, target, temporary: join(dirname(target), `.tfloop-${crypto.randomUUID()}`) };
}

function refuseConflicts(rewrites: readonly Rewrite[]): void {
  for (const { path, target, text } of rewrites) {
    const twin = rewrites.find((other) => other.target === target && other.text !== text);
    if (twin) throw refusal(path, `it is the same file as ${twin.path}, which needs other fixes`, []);
  }
}

function writeTemporary({ text, target, temporary }: Rewrite): void {
  const { mode, uid, gid } = fs.statSync(target);
  fs.writeFileSync(temporary, text, { flag: "wx", mode, flush: true });
  // Root, as in a container, would otherwise take the file from its owner.
  if (process.getuid?.() === 0) fs.chownSync(temporary, uid, gid);
  fs.chmodSync(temporary, mode);
}

function orRefuse<Result>(path: string, done: readonly Rewrite[], step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw refusal(path, (error as Error).message, done);
  }
}

function refusal(path: string, cause: string, done: readonly Rewrite[]): UsageError {
  const state = done.length === 0 ? "No file was changed" : `Already changed: ${done.map((d) => d.path).join(", ")}`;
  return new UsageError(`Cannot fix ${path}: ${cause}. ${state}.`);
}
