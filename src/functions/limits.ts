import { prose } from "../base/prose";
import { MAX_PARTS } from "../values/limits";
import { sizeOf, type Value } from "../values/value";
import { Rejection } from "./rejection";

const MAX_CHARACTERS = 16 * 1024 * 1024;

export function checkElements(count: number): void {
  if (count <= MAX_PARTS) return;
  throw new Rejection({ kind: "failure", reason: prose`it needs too many elements`, limit: true });
}

export function checkCharacters(count: number): void {
  if (count <= MAX_CHARACTERS) return;
  throw new Rejection({ kind: "failure", reason: prose`it needs more than 16 MB of text`, limit: true });
}

/** The YAML library takes some 700 bytes for each entry of a document. */
const MAX_YAML_ENTRIES = 1_000_000;

export function checkYaml(text: string): void {
  let count = 0;
  for (const marks = /[,[{]|[-:?]\s/g; marks.test(text);) {
    if (++count > MAX_YAML_ENTRIES)
      throw new Rejection({ kind: "failure", reason: prose`the YAML has too many entries`, limit: true });
  }
}

/** Call it before walking the whole of a value. */
export function checkSize(value: Value): void {
  checkElements(sizeOf(value));
}
