import { OPENTOFU_REGISTRY, TERRAFORM_REGISTRY, tryParseSource, type PackageAddress } from "./address";
import { DownloadError } from "./failure";

/** A pull request must choose neither the hosts that we ask nor what our credentials read, so none of this is from it. */
export interface TrustPolicy {
  /** The `source` of each call at the base. With no base, those of the tree itself. */
  readonly sources: Iterable<string>;
  /** `download.allow` at the base: hosts, each with or without the start of a path. */
  readonly allow?: readonly string[];
  /** The token goes to this server alone, and for trusted packages alone. */
  readonly job?: Job;
}

export interface Job {
  readonly serverUrl: string;
  readonly token: string;
}

/** `trusted`: from any host, with the user's credentials. `public`: from the public hosts, with none. */
export type Access = "trusted" | "public";

const PUBLIC_REGISTRIES = [TERRAFORM_REGISTRY, OPENTOFU_REGISTRY];
const PUBLIC_HOSTS = ["github.com", ...PUBLIC_REGISTRIES];

/** Where github.com redirects a request for an archive or a release's file. */
const GITHUB_STORAGE = ["codeload.github.com", "objects.githubusercontent.com", "release-assets.githubusercontent.com"];

export const VERSION_IN_PATH = /\d+(?:\.\d+)+/g;

/** A policy, and the packages that trusted packages have been found to call. */
export class Trust {
  private readonly packages = new Set<string>();
  private readonly revisions = new Set<string>();
  private readonly allowed: readonly string[];

  constructor({ sources, allow = [] }: TrustPolicy) {
    this.allowed = allow.map((entry) => pathKey(entry.replace(/^https:\/\//i, "")));
    for (const source of sources) {
      const parsed = tryParseSource(source);
      if (parsed) this.add(parsed.package);
    }
  }

  add(address: PackageAddress): void {
    this.packages.add(packageKey(address));
    this.revisions.add(revisionKey(address));
  }

  /** Throws for a package that may not be asked for at all. */
  accessTo(address: PackageAddress): Access {
    const place = `${placeOf(address)}/`;
    const isAllowed = this.allowed.some((entry) => place.startsWith(`${entry}/`));
    if (isAllowed || this.packages.has(packageKey(address))) return "trusted";
    if (isPublicPackage(address)) return "public";
    const host = address.kind === "registry" ? address.host : address.url.host;
    const message = `the base does not call this package, and its download.allow does not cover it, so ${host} was not asked`;
    throw new DownloadError("not-trusted", message);
  }

  /** Whether trusted code names this very revision, and not only its package. */
  namesRevision(address: PackageAddress): boolean {
    return this.revisions.has(revisionKey(address));
  }
}

export function isPublicPackage(address: PackageAddress): boolean {
  if (address.kind === "registry") return PUBLIC_REGISTRIES.includes(address.host);
  // A public repository that is named by its SSH address is read over HTTPS.
  return address.kind === "git" ? address.url.host === "github.com" : isPublicUrl(address.url);
}

export function isPublicUrl(url: URL): boolean {
  return url.protocol === "https:" && PUBLIC_HOSTS.includes(url.host);
}

/** Throws unless a server at `from` may send us on to `to`. */
export function checkRedirect(access: Access, from: URL, to: URL): void {
  if (to.protocol !== "https:" && to.protocol !== from.protocol) {
    throw new DownloadError("unsafe", `${from.host} redirects to an address that is not HTTPS`);
  }
  const isGitHubStorage = from.host === "github.com" && GITHUB_STORAGE.includes(to.host);
  if (access === "public" && to.origin !== from.origin && !isPublicUrl(to) && !isGitHubStorage) {
    throw untrustedHostError(from.host, to.host);
  }
}

export function untrustedHostError(from: string, to: string): DownloadError {
  return new DownloadError("not-trusted", `${from} points to ${to}, which is asked only for trusted packages`);
}

function pathKey(path: string): string {
  return path.toLowerCase().replace(/(\.git)?\/?$/, "");
}

/** `host/path`. A scheme without encryption stays in front, so that trust in an HTTPS address does not reach it. */
function placeOf(address: PackageAddress): string {
  if (address.kind === "registry") return pathKey(`${address.host}/${address.module}`);
  const { protocol, host, pathname } = address.url;
  return pathKey(`${protocol === "https:" || protocol === "ssh:" ? "" : `${protocol}//`}${host}${pathname}`);
}

/** The same for every version of a package. */
function packageKey(address: PackageAddress): string {
  if (address.kind === "registry") {
    // Which public registry `acme/net/aws` means depends on the program that reads it.
    return `registry ${placeOf(isPublicPackage(address) ? { ...address, host: TERRAFORM_REGISTRY } : address)}`;
  }
  if (address.kind === "git") return `git ${placeOf(address)}`;
  // An archive has its version in its path. Any other parameter may choose what the server sends.
  const url = new URL(address.url);
  for (const name of ["archive", "checksum", "ref", "version"]) url.searchParams.delete(name);
  return JSON.stringify([url.origin, url.pathname.split(VERSION_IN_PATH), url.search]);
}

function revisionKey(address: PackageAddress): string {
  if (address.kind === "registry") return packageKey(address);
  return `${placeOf(address)} ${address.url.searchParams.get("ref") ?? ""}`;
}
