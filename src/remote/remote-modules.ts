import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { lazy } from "../base/memoized";
import { parseSource, redactSource, tryParseSource } from "./support/address";
import { Cache, defaultCacheDirectory, requestKey, type PackageRequest, type Resolution } from "./support/cache";
import { parseConstraint } from "./support/constraint";
import { codeOf, DownloadError, type FailureCause } from "./support/failure";
import { DEFAULT_LIMITS, type Limits } from "./support/limits";
import { Trust, type TrustPolicy } from "./support/trust";

export interface RemoteCall {
  readonly source: string;
  readonly version?: string;
  /** For a call inside a package, that package's `trustsCalls`. Otherwise the policy decides. */
  readonly trusted?: boolean;
  /** The host of `namespace/name/system`. By default Terraform's. */
  readonly defaultRegistry?: string;
}

export interface RemotePackage {
  readonly kind: "package";
  /** The source without credentials. */
  readonly name: string;
  /** The top of the package. No link leads out of it. */
  readonly directory: string;
  /** The module's directory, which exists: `.`, or a path from the top with `/` and no link in it. */
  readonly subdirectory: string;
  /** For a module from a registry. */
  readonly version?: string;
  /** For a package from git. */
  readonly commit?: string;
  /** Whether the packages that this one calls are trusted. */
  readonly trustsCalls: boolean;
  /** The source can move, and this run did not ask where it is now. */
  readonly isStale: boolean;
}

export interface RemoteFailure {
  readonly kind: "failure";
  /** The source without credentials. */
  readonly name: string;
  readonly cause: FailureCause;
  /** A clause without credentials, such as `registry.example.com answered 404 (not found)`. */
  readonly message: string;
}

export type RemoteResult = RemotePackage | RemoteFailure;

/** The counts are of the run's packages that need the network, so `total` grows as calls are found. */
export interface Progress {
  readonly done: number;
  readonly total: number;
  /** The package that was just asked for, or just finished. */
  readonly name: string;
}

export interface RemoteOptions {
  readonly trust: TrustPolicy;
  readonly cacheDirectory?: string;
  readonly limits?: Partial<Limits>;
  readonly onProgress?: (progress: Progress) => void;
}

type Outcome = Resolution | DownloadError;

/** The remote modules of one run. Base and head share it, so that a floating version never looks like a change. */
export class RemoteModules {
  private readonly trust = lazy(() => new Trust(this.options.trust));
  private readonly cache = lazy(() => new Cache(this.options.cacheDirectory ?? defaultCacheDirectory()));
  private readonly downloader = lazy(async () => {
    const { Downloader } = await import("./network/downloader");
    return new Downloader(this.cache(), { ...DEFAULT_LIMITS, ...this.options.limits }, this.options.trust.job);
  });

  private readonly cached = new Map<string, Resolution | undefined>();
  private readonly downloads = new Map<string, Promise<void>>();
  private readonly outcomes = new Map<string, Outcome>();
  private done = 0;
  private total = 0;

  constructor(private readonly options: RemoteOptions) {}

  /** What this run has downloaded, or else what the cache last saw. It asks no server. */
  lookup(call: RemoteCall): RemoteResult {
    const name = redactSource(call.source);
    try {
      const { request, subdirectory } = this.requestFor(call);
      const outcome = this.outcomes.get(requestKey(request)) ?? this.fromCache(request);
      if (outcome === undefined) throw new DownloadError("not-cached", "it has not been downloaded");
      if (outcome instanceof DownloadError) throw outcome;

      const directory = this.cache().directoryOf(outcome.content);
      const isVouchedFor = outcome.isPublished || this.trust().namesRevision(request.address);
      return {
        kind: "package",
        name,
        directory,
        subdirectory: findSubdirectory(directory, `${outcome.subdirectory}/${subdirectory}`),
        version: outcome.version,
        commit: outcome.commit,
        trustsCalls: request.access === "trusted" && isVouchedFor,
        isStale: !outcome.isPinned && !this.outcomes.has(requestKey(request)),
      };
    } catch (error) {
      const { reason, message } = asDownloadError(error);
      return { kind: "failure", name, cause: reason, message };
    }
  }

  /** A result for each call, in order. What goes wrong with a download is a result too. */
  async download(calls: readonly RemoteCall[]): Promise<RemoteResult[]> {
    // The order of the calls must not decide which are trusted.
    for (const call of calls) this.inheritTrust(call);
    await Promise.all(calls.map((call) => this.resolve(call)));
    return calls.map((call) => this.lookup(call));
  }

  /** For sources of the base that show only once a package is in hand. */
  trustAlso(sources: readonly string[]): void {
    for (const source of sources) this.inheritTrust({ source, trusted: true });
  }

  private inheritTrust({ source, trusted, defaultRegistry }: RemoteCall): void {
    const parsed = trusted ? tryParseSource(source, defaultRegistry) : undefined;
    if (parsed) this.trust().add(parsed.package);
  }

  private requestFor(call: RemoteCall): { request: PackageRequest; subdirectory: string } {
    this.inheritTrust(call);
    const { package: address, subdirectory } = parseSource(call.source, call.defaultRegistry);
    if (address.kind !== "registry" && call.version !== undefined) {
      throw new DownloadError("invalid", "only a module from a registry can have a version");
    }
    const constraint = parseConstraint(address.kind === "registry" ? (address.version ?? call.version) : undefined);
    return { request: { address, constraint, access: this.trust().accessTo(address) }, subdirectory };
  }

  /** Read once, since another run may write to the cache between our base and our head. */
  private fromCache(request: PackageRequest): Resolution | undefined {
    const key = `${request.access} ${requestKey(request)}`;
    if (!this.cached.has(key)) this.cached.set(key, this.cache().read(request));
    return this.cached.get(key);
  }

  private async resolve(call: RemoteCall): Promise<void> {
    let request: PackageRequest;
    try {
      ({ request } = this.requestFor(call));
    } catch (error) {
      // `lookup` reports it.
      if (error instanceof DownloadError) return;
      throw error;
    }
    const key = `${request.access} ${requestKey(request)}`;
    if (!this.downloads.has(key)) this.downloads.set(key, this.fetch(request, redactSource(call.source)));
    await this.downloads.get(key);
  }

  private async fetch(request: PackageRequest, name: string): Promise<void> {
    const key = requestKey(request);
    // A package may turn out to be trusted later in the run. It is asked for again only if it failed without credentials.
    await this.downloads.get(`public ${key}`);
    const earlier = this.outcomes.get(key);
    if (earlier !== undefined && !(earlier instanceof DownloadError)) return;
    const cached = this.fromCache(request);
    if (cached?.isPinned) {
      this.outcomes.set(key, cached);
      return;
    }

    this.options.onProgress?.({ done: this.done, total: ++this.total, name });
    const downloader = await this.downloader();
    this.outcomes.set(key, await downloader.download(request).catch(asDownloadError));
    this.options.onProgress?.({ done: ++this.done, total: this.total, name });
  }
}

/** `*` stands for the one folder at its level, such as the top folder of an archive. */
function findSubdirectory(top: string, pattern: string): string {
  const missing = new DownloadError("not-found", "the package has no such subdirectory");
  let directory = top;
  for (const segment of pattern.split("/")) {
    const [name, ...others] = segment === "*" ? readdirSync(directory) : [segment];
    if (name === undefined || others.length > 0) throw missing;
    directory = join(directory, name);
    if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) throw missing;
  }
  return relative(realpathSync(top), realpathSync(directory)).replaceAll(sep, "/") || ".";
}

function asDownloadError(error: unknown): DownloadError {
  if (error instanceof DownloadError) return error;
  const code = codeOf(error);
  return error instanceof Error && "syscall" in error && code !== undefined
    ? new DownloadError("local", `the cache cannot be used (${code}); XDG_CACHE_HOME chooses another place for it`)
    : new DownloadError("local", `tfloop failed while downloading (${code ?? "an internal error"})`);
}
