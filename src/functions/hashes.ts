import type { BinaryToTextEncoding } from "node:crypto";
import { crypto } from "../base/libraries";
import { onFile } from "./files";
import { giveUp } from "./rejection";
import { onText, type Family } from "./signature";

/** `md5` of a string, and `filemd5` of a file. */
function digests(name: string, algorithm: string, encoding: BinaryToTextEncoding): Family {
  const digest = (data: string | Buffer): string => crypto().createHash(algorithm).update(data).digest(encoding);
  return { [name]: onText(1, digest), [`file${name}`]: onFile(digest) };
}

const NAMESPACES = new Map([
  ["dns", "6ba7b810-9dad-11d1-80b4-00c04fd430c8"],
  ["url", "6ba7b811-9dad-11d1-80b4-00c04fd430c8"],
  ["oid", "6ba7b812-9dad-11d1-80b4-00c04fd430c8"],
  ["x500", "6ba7b814-9dad-11d1-80b4-00c04fd430c8"],
]);

function uuidv5(namespace: string, name: string): string {
  const uuid = NAMESPACES.get(namespace) ?? namespace;
  if (!/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(uuid)) giveUp();
  const bytes = crypto().createHash("sha1").update(uuid.replaceAll("-", ""), "hex").update(name).digest();
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  return bytes.toString("hex", 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export const hashes: Family = {
  ...digests("md5", "md5", "hex"),
  ...digests("sha1", "sha1", "hex"),
  ...digests("sha256", "sha256", "hex"),
  ...digests("sha512", "sha512", "hex"),
  ...digests("base64sha256", "sha256", "base64"),
  ...digests("base64sha512", "sha512", "base64"),
  uuidv5: onText(2, uuidv5),
};
