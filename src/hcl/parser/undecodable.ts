import type { Range } from "../../base/range";
import type { Body, ParseFailure } from "../ast";
import { descendants } from "../walk";
import { NOT_UTF8 } from "./failure";

/** For a file with bytes that are not UTF-8, which decoding turned into U+FFFD. Terraform accepts those only in comments. */
export function undecodableText(body: Body, text: string): ParseFailure | undefined {
  for (const { path, start, end } of stringsIn(body)) {
    const offset = text.slice(start, end).indexOf("\uFFFD");
    if (offset === -1) continue;
    const range = { path, start: start + offset, end: start + offset + 1 };
    return { kind: "failure", cause: "encoding", message: NOT_UTF8, range };
  }
  return undefined;
}

function* stringsIn({ attributes, blocks }: Body): Iterable<Range> {
  for (const { value } of attributes.values()) {
    for (const { kind, range } of descendants(value)) if (kind === "literal") yield range;
  }
  for (const { labelsRange, body } of blocks) {
    yield labelsRange;
    yield* stringsIn(body);
  }
}
