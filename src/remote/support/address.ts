import { posix } from "node:path";
import { DownloadError } from "./failure";

export const TERRAFORM_REGISTRY = "registry.terraform.io";
export const OPENTOFU_REGISTRY = "registry.opentofu.org";

export interface RegistryAddress {
  readonly kind: "registry";
  readonly host: string;
  /** `namespace/name/system`. */
  readonly module: string;
  /** Only Terragrunt's `tfr://` has the version in the address. */
  readonly version?: string;
}

export interface UrlAddress {
  /** `http` is an archive, or a URL that answers with another address. */
  readonly kind: "git" | "http";
  /** May hold credentials. */
  readonly url: URL;
}

export type PackageAddress = RegistryAddress | UrlAddress;

export interface Source {
  readonly package: PackageAddress;
  /** The module's place in the package: `.`, or a path that may have `*` for a folder. */
  readonly subdirectory: string;
}

const SCHEMES = { git: ["https:", "ssh:", "http:", "git:"], http: ["https:", "http:"] };
const PUBLIC_PARAMETERS = ["ref", "depth", "archive", "version"];
const NAME = "[0-9A-Za-z](?:[\\w-]{0,62}[0-9A-Za-z])?";
const REGISTRY_MODULE = new RegExp(`^(?:([^/@?#\\\\]+\\.[^/@?#\\\\]+)/)?(${NAME}/${NAME}/[0-9a-z]{1,64})$`);

export function isLocalSource(source: string): boolean {
  return /^\.\.?[/\\]/.test(source);
}

/** Throws a DownloadError for a source that names no package that we can fetch. */
export function parseSource(source: string, defaultRegistry: string = TERRAFORM_REGISTRY): Source {
  if (isLocalSource(source)) throw new DownloadError("unsupported", "a local path is not a package");
  const [, getter, rest = ""] = /^(?:([A-Za-z0-9]+)::)?(.*)$/s.exec(source) ?? [];
  const { base, subdirectory, query } = split(rest);
  const registry = getter === undefined ? registryAddress(base, query, defaultRegistry) : undefined;
  if (registry) return { package: registry, subdirectory: joinSubdirectories(subdirectory) };

  const shorthand = expandShorthand(base);
  const address = urlAddress(getter ?? shorthand?.getter, (shorthand?.url ?? base) + query);
  return { package: address, subdirectory: joinSubdirectories(shorthand?.subdirectory ?? ".", subdirectory) };
}

/** `https://host/repository//modules/a?ref=v1` has its subdirectory before its query. */
function split(source: string): { base: string; subdirectory: string; query: string } {
  const [, scheme = "", path = "", query = ""] = /^((?:\w+::)?[A-Za-z][\w+.-]*:\/\/)?([^?]*)(.*)$/s.exec(source) ?? [];
  const at = path.includes("//") ? path.indexOf("//") : path.length;
  return { base: scheme + path.slice(0, at), subdirectory: path.slice(at + 2), query };
}

/** The source without its subdirectory and its query. */
export function packagePart(source: string): string {
  return split(source).base;
}

export function joinSubdirectories(...parts: readonly string[]): string {
  const path = posix.join(".", ...parts.map((part) => part.replaceAll("\\", "/"))).replace(/\/$/, "");
  if (/^\.\.(\/|$)/.test(path)) throw new DownloadError("invalid", "the subdirectory leads out of the package");
  return path;
}

function registryAddress(base: string, query: string, defaultRegistry: string): RegistryAddress | undefined {
  const isTerragrunt = base.startsWith("tfr://");
  const [, written = defaultRegistry, module] = REGISTRY_MODULE.exec(base.replace(/^tfr:\/\/\/?/, "")) ?? [];
  const host = canonicalHost(written);
  if (module === undefined || host === undefined || host === "github.com" || host === "bitbucket.org") return undefined;
  if (!isTerragrunt) return query === "" ? { kind: "registry", host, module } : undefined;

  const version = new URLSearchParams(query).get("version");
  if (!version) throw new DownloadError("invalid", "a tfr:// source needs ?version=");
  return { kind: "registry", host, module, version };
}

/** In lower case and Punycode, without the port of HTTPS. */
export function canonicalHost(host: string): string | undefined {
  return URL.canParse(`https://${host}`) ? new URL(`https://${host}`).host : undefined;
}

function expandShorthand(base: string): { getter: string; url: string; subdirectory?: string } | undefined {
  const hosted = /^(github\.com\/[^/]+\/[^/]+|bitbucket\.org\/.+)(?:\/(.*))?$/.exec(base);
  if (hosted?.[1]) {
    return { getter: "git", url: `https://${hosted[1].replace(/\.git$/, "")}.git`, subdirectory: hosted[2] };
  }
  const [, host, path] = /^git@([^:/]+):\/?(.+)$/.exec(base) ?? [];
  if (host && path) return { getter: "git", url: `ssh://git@${host}/${path}` };
  if (/^[^/:]*\.amazonaws\.com\//.test(base)) return { getter: "s3", url: base };
  if (/^[^/:]*\.googleapis\.com\//.test(base)) return { getter: "gcs", url: base };
  return /^(\/|[A-Za-z]:[/\\])/.test(base) ? { getter: "file", url: base } : undefined;
}

function urlAddress(forcedGetter: string | undefined, text: string): UrlAddress {
  const getter = forcedGetter ?? /^([a-z0-9]+):\/\//i.exec(text)?.[1]?.toLowerCase();
  const unsupported = text.startsWith("file:") || text.startsWith("/") ? "file" : getter;
  if (unsupported !== undefined && ["s3", "gcs", "hg", "oci", "file"].includes(unsupported)) {
    throw new DownloadError("unsupported", `tfloop does not download ${unsupported} sources`);
  }

  const kind = getter === "git" ? "git" : getter === "http" || getter === "https" ? "http" : undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!kind || !url || !SCHEMES[kind].includes(url.protocol)) {
    throw new DownloadError("invalid", "this is not a module source address");
  }
  url.hash = "";
  url.hostname = url.hostname.toLowerCase();
  refuseMisleading(url);
  return { kind, url };
}

/** Git and ssh take a leading `-` for an option, and a server may decode `acme/..%2Fother` to another owner's path. */
function refuseMisleading(url: URL): void {
  const ref = url.searchParams.get("ref") ?? "";
  if (ref.startsWith("-")) throw new DownloadError("invalid", 'a ref cannot start with "-"');
  const hasPlainUser = url.protocol !== "ssh:" || /^(\w([\w.+-]|%40)*)?$/.test(url.username);
  if (!hasPlainUser || !/^(\w[\w.-]*|\[[\da-f:]+\])$/.test(url.hostname)) {
    throw new DownloadError("invalid", "the address has no valid host or user name");
  }
  if (/(^|[/\\])\.\.|\p{Cc}/u.test(percentDecoded(url.pathname))) {
    throw new DownloadError("invalid", 'the path has ".." or a control character in it');
  }
}

export function percentDecoded(text: string): string {
  return process.getBuiltinModule("node:querystring").unescape(text);
}

/** One spelling for each address, as in `.terraform/modules/modules.json`. It may hold credentials. */
export function formatSource({ package: address, subdirectory }: Source): string {
  const within = subdirectory === "." ? "" : `//${subdirectory}`;
  if (address.kind === "registry") return `${address.host}/${address.module}${within}`;
  const url = new URL(address.url);
  url.searchParams.sort();
  const query = url.search.replaceAll("%2F", "/");
  url.search = "";
  return `${address.kind === "git" ? "git::" : ""}${url.href}${within}${query}`;
}

/** The `git` of `ssh://git@host` stays: it is no secret, and ssh needs it. */
export function withoutLogin(url: URL): URL {
  const bare = new URL(url);
  bare.password = "";
  if (url.protocol !== "ssh:") bare.username = "";
  return bare;
}

/** Undefined for a source that does not parse. */
export function tryParseSource(source: string, defaultRegistry?: string): Source | undefined {
  try {
    return parseSource(source, defaultRegistry);
  } catch (error) {
    if (error instanceof DownloadError) return undefined;
    throw error;
  }
}

/** Equal for two spellings of one source. A source that does not parse is left as it is. Not for messages. */
export function normalizeSource(source: string, defaultRegistry?: string): string {
  const parsed = tryParseSource(source, defaultRegistry);
  return parsed ? formatSource(parsed) : source;
}

/** The source as it was written, without its user, its password, or a parameter that may be a key or a signature. */
export function redactSource(source: string): string {
  // In an address that does not parse, a password may have any character in it, even the `?` that starts a query.
  const parses = tryParseSource(source) !== undefined;
  if (!parses && /\?.*@/s.test(source)) return "(an address with credentials)";
  const login = parses ? /^([^/?#]*\/\/)([^/?#]*)@/ : /^((?:\w+::)?(?:\w+:\/\/)?)(.*)@/s;
  const anonymous = source.replace(login, (whole, start: string, user: string) => (user === "git" ? whole : start));
  const [, path = "", query = ""] = /^([^?#]*)\??([^#]*)/.exec(anonymous) ?? [];
  const kept = query.split("&").filter((pair) => PUBLIC_PARAMETERS.some((name) => pair.startsWith(`${name}=`)));
  return kept.length > 0 ? `${path}?${kept.join("&")}` : path;
}
