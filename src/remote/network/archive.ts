import { createHash } from "node:crypto";
import { join, posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { tar, yauzl } from "../../base/libraries";
import { digest, type Resolution } from "../support/cache";
import { codeOf, DownloadError, tooLargeError } from "../support/failure";
import { VERSION_IN_PATH } from "../support/trust";
import type { Context } from "./context";
import { loginOf } from "./http";
import { netrcAuthorization } from "./netrc";
import { PackageWriter } from "./package-writer";
import { run } from "./process";

/** Each name for a tar file, with the program that compressed it. */
const TAR_FORMATS = new Map([
  ["tar.gz", "gzip"],
  ["tgz", "gzip"],
  ["tar.bz2", "bzip2"],
  ["tar.tbz2", "bzip2"],
  ["tbz2", "bzip2"],
  ["tar.xz", "xz"],
  ["txz", "xz"],
  ["tar", undefined],
]);

const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

export function archiveFormat(url: URL): string | undefined {
  const named = url.searchParams.get("archive");
  if (named === "false") return undefined;
  return named || ["zip", ...TAR_FORMATS.keys()].find((format) => url.pathname.endsWith(`.${format}`));
}

/** A registry's token never goes to an archive, even on its own host. */
export function archiveAuthorization({ access }: Context, url: URL): string | undefined {
  return access === "trusted" ? (loginOf(url) ?? netrcAuthorization(url)) : undefined;
}

export async function fetchArchive(context: Context, address: URL, format: string): Promise<Resolution> {
  if (format !== "zip" && !TAR_FORMATS.has(format)) {
    throw new DownloadError("unsupported", "tfloop does not unpack this kind of archive");
  }
  const url = new URL(address);
  // The other parameters stay as they are spelt, since a signature may cover them.
  const parameters = url.search.slice(1).split("&");
  url.search = parameters.filter((pair) => !/^(archive|checksum)=/.test(pair)).join("&");
  const request = { url, authorization: archiveAuthorization(context, url), maxBytes: context.limits.packageBytes };
  const { body } = await context.http.get(context, request);
  const isVerified = verify(body, address.searchParams.get("checksum") ?? "");

  const content = digest(body);
  if (!context.cache.has(content)) {
    await context.cache.withScratch(async (scratch) => {
      const writer = new PackageWriter(context, join(scratch, "files"));
      try {
        if (format === "zip") await unzip(body, writer);
        else untar(await decompress(context, body, TAR_FORMATS.get(format), url.host), writer);
      } catch (error) {
        if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw tooLargeError(context.limits.packageBytes);
        if (error instanceof DownloadError || codeOf(error) === "ENOSPC") throw error;
        throw new DownloadError("bad-response", `${url.host} did not send a valid ${format} archive`);
      }
      writer.finish(content);
    });
  }
  const isPinned = isVerified || url.pathname.search(VERSION_IN_PATH) >= 0;
  return { content, subdirectory: ".", isPinned, isPublished: !mayHoldAnyCommit(url) };
}

/** `…/archive/refs/pull/1/head.zip` and `…/archive/COMMIT.zip` on a git host give the code of a fork. */
function mayHoldAnyCommit({ pathname, searchParams }: URL): boolean {
  return searchParams.has("ref") || /\/(pull|merge-requests)\/|\/[\da-f]{7,40}[./]/i.test(pathname);
}

/** False where the address has no checksum of its own. */
function verify(bytes: Buffer, checksum: string): boolean {
  const [, algorithm, expected] = /^(md5|sha1|sha256|sha512):([\da-f]+)$/.exec(checksum.toLowerCase()) ?? [];
  if (algorithm === undefined) return false;
  if (createHash(algorithm).update(bytes).digest("hex") === expected) return true;
  throw new DownloadError("bad-response", "the archive does not match its checksum");
}

async function decompress(context: Context, input: Buffer, program: string | undefined, host: string): Promise<Buffer> {
  if (program === undefined) return input;
  if (program === "gzip") return promisify(gunzip)(input, { maxOutputLength: context.limits.packageBytes });
  const { succeeded, stdout } = await run(context, { program, args: ["-dc"], env: process.env, host, input });
  if (!succeeded) throw new Error(`${program} failed`);
  return stdout;
}

function untar(bytes: Buffer, writer: PackageWriter): void {
  // The parser would inflate a second layer of gzip by itself, past our limit.
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) throw new Error("Compressed twice");
  const entries: { path: string; type: string; target: string; chunks: Buffer[] }[] = [];
  const parser = new (tar().Parser)({
    strict: true,
    brotli: false,
    zstd: false,
    onReadEntry(entry) {
      const { type, linkpath = "" } = entry;
      // A hard link names its target from the top of the archive.
      const target = type === "Link" ? posix.relative(posix.dirname(`/${entry.path}`), `/${linkpath}`) : linkpath;
      const chunks: Buffer[] = [];
      entries.push({ path: writer.admit(entry.path, entry.size), type, target, chunks });
      entry.on("data", (chunk) => chunks.push(chunk));
    },
  });
  parser.end(bytes);
  if (entries.length === 0) throw new Error("Empty");

  for (const { path, type, target, chunks } of entries) {
    if (type === "Directory") writer.directory(path);
    else if (type === "SymbolicLink" || type === "Link") writer.link(path, target);
    else if (type.endsWith("File")) writer.file(path, Buffer.concat(chunks));
  }
}

async function unzip(bytes: Buffer, writer: PackageWriter): Promise<void> {
  const zip = await yauzl().fromBufferPromise(bytes, { decodeStrings: false });
  for await (const entry of zip.eachEntry()) {
    const name = entry.fileNameRaw.toString().replaceAll("\\", "/");
    // yauzl fails an entry that inflates past the size that it declares.
    const path = writer.admit(name, entry.uncompressedSize);
    if (name.endsWith("/")) {
      writer.directory(path);
      continue;
    }
    const contents = await buffer(await zip.openReadStreamPromise(entry));
    if (((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK)
      writer.link(path, contents.toString());
    else writer.file(path, contents);
  }
}
