import { mkdirSync, realpathSync, symlinkSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, posix, sep } from "node:path";
import { DownloadError, tooLargeError } from "../support/failure";
import type { Context } from "./context";

const MAX_DEPTH = 64;

/** Builds a package in a directory, within the limits, with no path or link that leads out of it. */
export class PackageWriter {
  private readonly links = new Map<string, string>();
  private bytes = 0;
  private entries = 0;

  constructor(
    private readonly context: Context,
    readonly top: string,
  ) {
    mkdirSync(top);
  }

  /** Counts an entry before any of it is read, and gives its place on disk. */
  admit(name: string, size: number): string {
    const { packageBytes, packageFiles } = this.context.limits;
    this.bytes += size;
    if (this.bytes > packageBytes) throw tooLargeError(packageBytes);
    // A deep path makes a folder at each level.
    const segments = name.split(/[/\\]/);
    if (++this.entries > packageFiles || segments.length > MAX_DEPTH) {
      throw new DownloadError("too-large", `the package has more than ${packageFiles} files, or is nested too deeply`);
    }
    if (segments.includes("..")) throw new DownloadError("unsafe", "the package has a path that leads out of it");
    this.context.spend(size);
    return join(this.top, posix.join(".", name));
  }

  directory(path: string): void {
    mkdirSync(path, { recursive: true });
  }

  file(path: string, bytes: Buffer): void {
    this.directory(dirname(path));
    writeFileSync(path, bytes);
  }

  /** Links are made last, so that nothing is written through one. */
  link(path: string, target: string): void {
    this.directory(dirname(path));
    if (!isAbsolute(target)) this.links.set(path, target);
  }

  /** Makes the links, and keeps those that end inside. Only the disk can tell: with `a -> .`, `b -> a/..` leads out. */
  finish(content: string): void {
    const made = [...this.links].filter(([path, target]) => succeeds(() => symlinkSync(target, path)));
    const top = realpathSync.native(this.top) + sep;
    const endsInside = (path: string): boolean => (realpathSync.native(path) + sep).startsWith(top);
    const outside = made.filter(([path]) => !succeeds(() => endsInside(path)));
    for (const [path] of outside) unlinkSync(path);
    this.context.cache.add(content, this.top);
  }
}

function succeeds(step: () => unknown): boolean {
  try {
    return step() !== false;
  } catch {
    return false;
  }
}
