import type { BinaryToTextEncoding } from "node:crypto";
import { crypto } from "../base/libraries";
import { giveUp } from "./rejection";
import { onText, type Family, type Signature } from "./signature";

function digest(algorithm: string, encoding: BinaryToTextEncoding): Signature {
  return onText(1, (text) => crypto().createHash(algorithm).update(text).digest(encoding));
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
  md5: digest("md5", "hex"),
  sha1: digest("sha1", "hex"),
  sha256: digest("sha256", "hex"),
  sha512: digest("sha512", "hex"),
  base64sha256: digest("sha256", "base64"),
  base64sha512: digest("sha512", "base64"),
  uuidv5: onText(2, uuidv5),
};
