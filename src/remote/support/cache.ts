import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { crypto } from "../../base/libraries";
import { formatSource, joinSubdirectories, withoutLogin, type PackageAddress } from "./address";
import { formatConstraint, type Constraint } from "./constraint";
import type { Access } from "./trust";

/** What a call asks for, without its subdirectory. */
export interface PackageRequest {
  readonly address: PackageAddress;
  readonly constraint: Constraint;
  readonly access: Access;
}

/** What a request led to. */
export interface Resolution {
  /** The name of the package's folder in the cache. */
  readonly content: string;
  /** Where a registry or a web server says that the module is. The call's own subdirectory comes after it. */
  readonly subdirectory: string;
  readonly version?: string;
  readonly commit?: string;
  /** Asking again would give the same. */
  readonly isPinned: boolean;
  /** False for a commit that may be anybody's: a git host serves those of forks under the parent's address. */
  readonly isPublished: boolean;
}

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

export function defaultCacheDirectory(): string {
  const chosen = process.env.XDG_CACHE_HOME ?? "";
  return join(isAbsolute(chosen) ? chosen : join(homedir(), ".cache"), "tfloop", "modules");
}

export function digest(data: string | Buffer): string {
  return crypto().createHash("sha256").update(data).digest("hex").slice(0, 32);
}

export function requestKey({ address, constraint }: Omit<PackageRequest, "access">): string {
  const anonymous = address.kind === "registry" ? address : { ...address, url: withoutLogin(address.url) };
  return `${formatSource({ package: anonymous, subdirectory: "." })} ${formatConstraint(constraint)}`;
}

/**
 * Everything is written aside and then renamed into place, and a package never changes, so runs need no lock and one
 * that is killed leaves nothing half done. Addresses are stored only as hashes, since they may hold credentials.
 */
export class Cache {
  private readonly root: string;

  constructor(directory: string) {
    this.root = join(directory, "v1");
  }

  /** What credentials have read is kept from a call that is not trusted. */
  read(request: PackageRequest): Resolution | undefined {
    return this.readAs(request.access, request) ?? this.readAs("public", request);
  }

  private readAs(access: Access, request: PackageRequest): Resolution | undefined {
    try {
      const stored = JSON.parse(readFileSync(this.recordPath(access, request), "utf8")) as Resolution;
      const resolution = { ...stored, subdirectory: joinSubdirectories(stored.subdirectory) };
      return /^[\da-f]+$/.test(stored.content) && this.has(stored.content) ? resolution : undefined;
    } catch {
      // A record that is missing or damaged is written anew by the next download.
      return undefined;
    }
  }

  async write(request: PackageRequest, resolution: Resolution): Promise<void> {
    await this.withScratch((scratch) => {
      writeFileSync(join(scratch, "record"), JSON.stringify(resolution));
      mkdirSync(join(this.root, request.access), { recursive: true });
      renameSync(join(scratch, "record"), this.recordPath(request.access, request));
    });
  }

  directoryOf(content: string): string {
    return join(this.root, "packages", content);
  }

  has(content: string): boolean {
    return existsSync(this.directoryOf(content));
  }

  /** Moves a finished package out of a scratch directory. */
  add(content: string, directory: string): void {
    mkdirSync(join(this.root, "packages"), { recursive: true });
    try {
      renameSync(directory, this.directoryOf(content));
    } catch (error) {
      // Another run was first, with the same files.
      if (!this.has(content)) throw error;
    }
  }

  async withScratch<Result>(work: (directory: string) => Result | Promise<Result>): Promise<Result> {
    mkdirSync(join(this.root, "tmp"), { recursive: true, mode: 0o700 });
    const directory = mkdtempSync(join(this.root, "tmp", "run-"));
    try {
      return await work(directory);
    } finally {
      rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /** Removes the scratch directories of runs that were killed. */
  sweep(): void {
    const parent = join(this.root, "tmp");
    for (const name of existsSync(parent) ? readdirSync(parent) : []) {
      const changed = statSync(join(parent, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - changed > ABANDONED_AFTER_MS) rmSync(join(parent, name), { recursive: true, force: true });
    }
  }

  private recordPath(access: Access, request: PackageRequest): string {
    return join(this.root, access, `${digest(requestKey(request))}.json`);
  }
}
