import { prose, type Prose } from "../base/prose";
import { MAX_PARTS, sizeOf, type Value } from "../values/value";
import { Rejection } from "./rejection";

const MAX_CHARACTERS = 16 * 1024 * 1024;

function rejectAsTooLarge(reason: Prose): never {
  throw new Rejection({ kind: "failure", reason, limit: true });
}

export function checkElements(count: number): void {
  if (count > MAX_PARTS) rejectAsTooLarge(prose`it needs too many elements`);
}

export function checkCharacters(count: number): void {
  if (count > MAX_CHARACTERS) rejectAsTooLarge(prose`it needs more than 16 MB of text`);
}

/** The YAML library takes some 700 bytes for each entry of a document. */
const MAX_YAML_ENTRIES = 1_000_000;

export function checkYaml(text: string): void {
  let count = 0;
  for (const marks = /[,[{]|[-:?]\s/g; marks.test(text);) {
    if (++count > MAX_YAML_ENTRIES) rejectAsTooLarge(prose`the YAML has too many entries`);
  }
}

/** Call it before walking the whole of a value. */
export function checkSize(value: Value): void {
  checkElements(sizeOf(value));
}
