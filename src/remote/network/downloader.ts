import pLimit from "p-limit";
import { lazy } from "../../base/memoized";
import { joinSubdirectories, parseSource, type RegistryAddress, type UrlAddress } from "../support/address";
import type { Cache, PackageRequest, Resolution } from "../support/cache";
import { formatConstraint, isExact, parseConstraint, selectVersion, type Constraint } from "../support/constraint";
import { DownloadError, tooLargeError } from "../support/failure";
import type { Limits } from "../support/limits";
import { isPublicPackage, untrustedHostError, type Job } from "../support/trust";
import { archiveFormat, fetchArchive } from "./archive";
import { readCliConfig } from "./cli-config";
import type { Context } from "./context";
import { fetchRepository } from "./git";
import { HttpClient } from "./http";
import { askForLocation, type Location } from "./location";
import { openRegistry } from "./registry";

const MAX_PARALLEL = 8;
const MAX_LOCATIONS = 5;

/** Takes a request from the network into the cache. Only a run that needs the network loads this folder. */
export class Downloader {
  private readonly queue = pLimit(MAX_PARALLEL);
  private readonly http = new HttpClient();
  private readonly cliConfig = lazy(readCliConfig);
  private readonly sweep = lazy(() => this.cache.sweep());
  private readonly steps = new Map<string, Promise<unknown>>();
  private packages = 0;
  private bytes = 0;
  private pending = 0;
  private runDeadline = 0;
  private runMsLeft: number;

  constructor(
    private readonly cache: Cache,
    private readonly limits: Limits,
    private readonly job: Job | undefined,
  ) {
    this.runMsLeft = limits.runMs;
  }

  async download(request: PackageRequest): Promise<Resolution> {
    if (++this.packages > this.limits.runPackages) {
      throw new DownloadError("too-large", `this run has asked for ${this.limits.runPackages} packages already`);
    }
    // The run's clock stands still while the caller reads what it got.
    if (this.pending++ === 0) this.runDeadline = performance.now() + this.runMsLeft;
    try {
      return await this.queue(() => this.fetch(request));
    } catch (error) {
      if (request.access === "trusted" || !(error instanceof DownloadError) || error.reason !== "unauthorized")
        throw error;
      const remedy = "credentials are sent only for packages that the base calls or lists in download.allow";
      throw new DownloadError(error.reason, `${error.message}; ${remedy}`);
    } finally {
      if (--this.pending === 0) this.runMsLeft = this.runDeadline - performance.now();
    }
  }

  private async fetch(request: PackageRequest): Promise<Resolution> {
    if (performance.now() >= this.runDeadline)
      throw new DownloadError("timeout", "this run's time for downloads is up");
    this.sweep();
    const context = this.contextFor(request);
    const { address, constraint } = request;
    const resolution = await (address.kind === "registry"
      ? this.fromRegistry(context, address, constraint)
      : fromUrl(context, address, 0));
    await this.cache.write(request, resolution);
    return resolution;
  }

  private async fromRegistry(context: Context, address: RegistryAddress, constraint: Constraint): Promise<Resolution> {
    const registry = await openRegistry(context, this.cliConfig(), address);
    const version = selectVersion(constraint, await registry.versions());
    if (version === undefined) {
      const wanted =
        constraint.length > 0 ? `that matches ${formatConstraint(constraint)}` : "that is not a prerelease";
      throw new DownloadError("no-matching-version", `${address.host} has no version ${wanted}`);
    }

    const exact = { address, constraint: parseConstraint(version), access: context.access };
    const resolution = await context.once(`release ${address.host}/${address.module} ${version}`, async () => {
      const cached = this.cache.read(exact);
      if (cached) return cached;
      const located = await follow(context, await registry.locate(version), 0);
      const release = { ...located, version, isPinned: true, isPublished: true };
      await this.cache.write(exact, release);
      return release;
    });
    return { ...resolution, isPinned: isExact(constraint) };
  }

  private contextFor({ access }: PackageRequest): Context {
    const { cache, http, job, limits, steps } = this;
    return {
      access,
      deadline: Math.min(this.runDeadline, performance.now() + limits.packageMs),
      limits,
      cache,
      http,
      job,
      spend: (bytes) => {
        this.bytes += bytes;
        if (this.bytes > limits.runBytes) throw tooLargeError(limits.runBytes, "what this run has downloaded");
      },
      once: <Result>(step: string, run: () => Promise<Result>) => {
        const key = `${access} ${step}`;
        if (!steps.has(key)) steps.set(key, run());
        return steps.get(key) as Promise<Result>;
      },
    };
  }
}

/** `depth` counts the servers that have pointed the way here. */
async function fromUrl(context: Context, address: UrlAddress, depth: number): Promise<Resolution> {
  if (address.kind === "git") return fetchRepository(context, address.url, { isPublished: depth > 0 });
  const format = archiveFormat(address.url);
  if (format !== undefined) return fetchArchive(context, address.url, format);
  const located = await follow(context, await askForLocation(context, address.url), depth);
  return { ...located, isPinned: false };
}

/** A trusted package is trusted wherever its server keeps it. */
async function follow(context: Context, { source, from }: Location, depth: number): Promise<Resolution> {
  if (depth >= MAX_LOCATIONS) throw new DownloadError("bad-response", `${from.host} points from address to address`);
  const { package: address, subdirectory } = parseSource(source);
  if (address.kind === "registry") throw new DownloadError("bad-response", `${from.host} points to a registry`);

  const isSameServer = address.kind === "http" && address.url.origin === from.origin;
  if (context.access === "public" && !isSameServer && !isPublicPackage(address)) {
    throw untrustedHostError(from.host, address.url.host);
  }
  const resolution = await fromUrl(context, address, depth + 1);
  return { ...resolution, subdirectory: joinSubdirectories(resolution.subdirectory, subdirectory) };
}
