import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { Header } from "tar";

/** From each path to its text, or to the target of a link. */
export type Files = Record<string, string | { link: string } | { hardLink: string } | { submodule: string }>;

export function git(directory: string, args: string[], input?: string) {
  return execFileSync("git", ["--git-dir", directory, ...args], { input, encoding: "utf8" }).trim();
}

/** A bare repository with one commit on each ref, such as `heads/main`. Gives the commits. Tags are annotated. */
export function repository(directory: string, refs: Record<string, Files>): Record<string, string> {
  const isNew = mkdirSync(directory, { recursive: true }) !== undefined;
  if (isNew) git(directory, ["init", "--quiet", "--bare", "--template=", "--initial-branch=main"]);
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const author = "Test <test@example.com> 0 +0000";
  const stream = Object.entries(refs).map(([ref, files], index) => {
    const changes = Object.entries(files).map(([path, file]) => {
      if (typeof file === "string") return `M 100644 inline ${path}\n${data(file)}`;
      if ("submodule" in file) return `M 160000 ${file.submodule} ${path}\n`;
      return `M 120000 inline ${path}\n${data("link" in file ? file.link : file.hardLink)}`;
    });
    const mark = `:${index + 1}`;
    const tag = ref.startsWith("tags/") ? `tag ${ref.slice(5)}\nfrom ${mark}\ntagger ${author}\n${data(ref)}` : "";
    return `commit refs/${ref}\nmark ${mark}\ncommitter ${author}\n${data(ref)}${changes.join("")}\n${tag}get-mark ${mark}\n`;
  });
  const commits = git(directory, ["fast-import", "--quiet", "--force"], stream.join("")).split("\n");
  return Object.fromEntries(Object.keys(refs).map((ref, index) => [ref, commits[index] ?? ""]));
}

/** Written entry by entry, since an archiver refuses the names that some tests need. */
export function tarOf(files: Files) {
  const blocks = Object.entries(files).flatMap(([path, file]) => {
    const body = Buffer.from(typeof file === "string" ? file : "");
    const header = Buffer.alloc(512);
    const type = typeof file === "string" ? "File" : "link" in file ? "SymbolicLink" : "Link";
    const linkpath = typeof file === "string" ? undefined : Object.values(file)[0];
    new Header({ path, type, linkpath, size: body.length, mode: 0o644 }).encode(header);
    return [header, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export const tarGzOf = (files: Files) => gzipSync(tarOf(files));

export function zipOf(files: Files) {
  const short = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
  const long = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  let entries = Buffer.of();
  let index = Buffer.of();
  for (const [path, file] of Object.entries(files)) {
    const [name, body] = [Buffer.from(path), Buffer.from(typeof file === "string" ? file : Object.values(file)[0])];
    const packed = deflateRawSync(body);
    const sizes = long(crc32(body), packed.length, body.length);
    const common = [short(20, 0, 8, 0, 0), sizes, short(name.length, 0)];
    const mode = typeof file === "string" ? 0o100644 : 0o120777;
    const place = [short(0, 0, 0), long(mode << 16, entries.length)];
    index = Buffer.concat([index, long(0x02014b50), short(0x0314), ...common, ...place, name]);
    entries = Buffer.concat([entries, long(0x04034b50), ...common, name, packed]);
  }
  const count = Object.keys(files).length;
  const end = [long(0x06054b50), short(0, 0, count, count), long(index.length, entries.length), short(0)];
  return Buffer.concat([entries, index, ...end]);
}
