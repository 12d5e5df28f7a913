import { isUtf8 } from "node:buffer";
import { prose } from "../base/prose";
import { giveUp, reject } from "./rejection";
import { onText, type Family } from "./signature";

/** Node skips what it cannot decode, where Go skips only line breaks. */
function fromBase64(text: string): Buffer {
  const compact = text.replace(/[\r\n]/g, "");
  const isValid = compact.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(compact);
  return isValid ? Buffer.from(compact, "base64") : reject(prose`this is not valid Base64`, 0);
}

function base64decode(text: string): string {
  const bytes = fromBase64(text);
  return isUtf8(bytes) ? bytes.toString() : reject(prose`the decoded bytes are not valid UTF-8`, 0);
}

/** The character encodings that Node and Terraform both have. */
function encodingNamed(name: string): BufferEncoding {
  return /^utf-8$/i.test(name) ? "utf8" : /^utf-16le$/i.test(name) ? "utf16le" : giveUp();
}

function textdecodebase64(text: string, name: string): string {
  const [bytes, encoding] = [fromBase64(text), encodingNamed(name)];
  const decoded = bytes.toString(encoding);
  return /[\uFFFD\p{Cs}]/u.test(decoded) || !Buffer.from(decoded, encoding).equals(bytes) ? giveUp() : decoded;
}

function urlencode(text: string): string {
  const escape = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text)
    .replace(/[!'()*]/g, escape)
    .replaceAll("%20", "+");
}

export const encodings: Family = {
  base64encode: onText(1, (text) => Buffer.from(text).toString("base64")),
  base64decode: onText(1, base64decode),
  textencodebase64: onText(2, (text, name) => Buffer.from(text, encodingNamed(name)).toString("base64")),
  textdecodebase64: onText(2, textdecodebase64),
  urlencode: onText(1, urlencode),
};
