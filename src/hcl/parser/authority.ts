import type { Range } from "../../base/range";
import { type Body, type ParseFailure } from "../ast";
import { MAX_NESTING } from "../limits";
import { offsetOf, type HclDiagnostic } from "./diagnostics";
import { diagnose } from "./hcl2json";
import { PARSERS, syntaxNamedBy } from "./syntax";

export interface SyntaxProblem {
  readonly message: string;
  readonly range: Range;
  /** The message is HashiCorp's. */
  readonly isQuoted?: true;
}

/** How far past our own failure HashiCorp's parser reads, in characters. */
const MAX_READ_ON = 20_000;

/** hcl2json takes 600 bytes of memory for a character, and time by the square of the pieces in a template. */
const MAX_LENGTH = 300_000;
const MAX_PIECES = 8_000;

/**
 * The first syntax error of a file, in HashiCorp's words. The words are ours for what hcl2json cannot be shown:
 * JSON, bytes that are not UTF-8, and very large files. A file past one of our limits gets no answer.
 */
export async function syntaxError(
  path: string,
  text: string,
  parsed: Body | ParseFailure = PARSERS[syntaxNamedBy(path)](path, text),
): Promise<SyntaxProblem | undefined> {
  const oursDecides =
    syntaxNamedBy(path) !== "hcl" || text.length > MAX_LENGTH || text.split(/[$%\n]/).length > MAX_PIECES;
  if (parsed.kind === "body") return oursDecides ? undefined : errorInAccepted(path, text);
  if (parsed.cause === "limit") return undefined;
  if (oursDecides || parsed.cause === "encoding") return { message: parsed.message, range: parsed.range };
  return errorInRejected(path, text, parsed);
}

/** An error of our own at the end stops hcl2json before it converts the file, which stalls on `1e99999999`. */
async function errorInAccepted(path: string, text: string): Promise<SyntaxProblem | undefined> {
  const first = firstOf(path, text, await diagnose(`${text}\n;`));
  return first && first.range.start < text.length ? first : undefined;
}

/**
 * HashiCorp's parser reads on after an error, into text whose depth nobody has checked, and one stack overflow ruins
 * its WebAssembly instance for good. So it is shown no more than it can bear, and its errors about the cut are dropped.
 */
async function errorInRejected(path: string, text: string, failure: ParseFailure): Promise<SyntaxProblem | undefined> {
  const rest = text.slice(failure.range.end, failure.range.end + MAX_READ_ON);
  const openers = [...rest.matchAll(/[[({!?-]/g)];
  const cut = failure.range.end + (openers[MAX_NESTING]?.index ?? rest.length);
  const diagnostics = await diagnose(text.slice(0, cut));
  if (cut === text.length) return firstOf(path, text, diagnostics);
  const first = firstOf(
    path,
    text,
    diagnostics.filter(({ message }) => !/^(Unclosed configuration|Unterminated)/.test(message)),
  );
  return first && first.range.start < cut ? first : undefined;
}

function firstOf(path: string, text: string, [first]: readonly HclDiagnostic[]): SyntaxProblem | undefined {
  if (!first) return undefined;
  return {
    message: first.message,
    isQuoted: true,
    range: { path, start: offsetOf(first.start, text), end: offsetOf(first.end, text) },
  };
}
