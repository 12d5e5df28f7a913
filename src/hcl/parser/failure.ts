import type { Range } from "../../base/range";
import type { Body, ParseFailure } from "../ast";
import { MAX_FILE_LENGTH, MAX_NESTING } from "../limits";
import { descendants } from "../walk";

const NOT_UTF8 = "This file is not valid UTF-8, so Terraform cannot read it. Save it as UTF-8.";

/** Unwinds a parser to `catchingSyntaxErrors`. */
class Abort extends Error {
  constructor(readonly failure: ParseFailure) {
    super(failure.message);
  }
}

export function fail(message: string, range: Range): never {
  throw new Abort({ kind: "failure", cause: "syntax", message, range });
}

export function failTooDeep(range: Range): never {
  failPastLimit(`This is nested or chained more than ${MAX_NESTING} levels deep.`, range);
}

export function failPastLimit(message: string, range: Range): never {
  throw new Abort({ kind: "failure", cause: "limit", message, range });
}

/** Runs a parser over a text of a size that we read, and returns its first failure as data. */
export function catchingSyntaxErrors<T>(path: string, text: string, parse: () => T): T | ParseFailure {
  if (text.length > MAX_FILE_LENGTH) {
    const message = `This file is longer than ${MAX_FILE_LENGTH.toLocaleString("en-US")} characters.`;
    return { kind: "failure", cause: "limit", message, range: { path, start: 0, end: 0 } };
  }
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof Abort)) throw error;
    const { failure } = error;
    const message = encodingProblem(text, failure);
    return message === undefined ? failure : { ...failure, cause: "encoding", message };
  }
}

/** Says why the parser stopped, where the reason is the file's bytes and not its grammar. */
function encodingProblem(text: string, failure: ParseFailure): string | undefined {
  if (failure.cause !== "syntax") return undefined;
  // Decoded as UTF-8, the mark of UTF-16 is two replacement characters, and ASCII alternates with NUL.
  if (/^\uFFFD\uFFFD[^]?\0|^\0?(?:[^\0]\0){2}/.test(text)) {
    return "This file is encoded as UTF-16, which Terraform cannot read. Save it as UTF-8.";
  }
  const character = text[failure.range.start];
  if (character === "\0")
    return "This file holds a NUL byte, which Terraform cannot read. It may be binary or damaged.";
  if (character === "\uFFFD") return NOT_UTF8;
  return undefined;
}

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
