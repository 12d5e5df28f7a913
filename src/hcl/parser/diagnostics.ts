import { lazy } from "../../base/memoized";

/** The file name that hcl2json is given. It separates the diagnostics, which arrive as one string. */
export const FILE_NAME = "<source>";

const PREFIX = "parse config: [";
const POSITION = String.raw`${FILE_NAME}:(\d+),(\d+)-(?:(\d+),)?(\d+)`;
const DIAGNOSTIC = new RegExp(String.raw`${POSITION}: (.*?); (.*?)(?= ${FILE_NAME}:[\d,-]+: |\]$)`, "gs");

export interface HclDiagnostic {
  readonly message: string;
  readonly start: Position;
  readonly end: Position;
}

/** Both start at 1, and columns count grapheme clusters. */
interface Position {
  readonly line: number;
  readonly column: number;
}

/** In source order, as Terraform prints them. None if hcl2json threw for another reason than syntax. */
export function diagnosticsOf(error: unknown): HclDiagnostic[] {
  if (!(error instanceof Error) || !error.message.startsWith(PREFIX)) return [];
  return [...error.message.matchAll(DIAGNOSTIC)]
    .map(([, line, column, endLine = line, endColumn, summary = "", detail = ""]) => ({
      message: `${summary}: ${detail.replace(new RegExp(POSITION, "g"), "line $1").replace(/\s*\n\s*/g, " ")}`,
      start: { line: Number(line), column: Number(column) },
      end: { line: Number(endLine), column: Number(endColumn) },
    }))
    .sort((a, b) => a.start.line - b.start.line || a.start.column - b.start.column);
}

export function offsetOf({ line, column }: Position, text: string): number {
  let at = text.startsWith("\uFEFF") ? 1 : 0;
  for (let passed = 1; passed < line; passed += 1) at = text.indexOf("\n", at) + 1 || text.length;
  const graphemes = lazy(() => new Intl.Segmenter());
  for (let passed = 1; passed < column && at < text.length; passed += 1) {
    // Segmenting a whole line takes time by the square of its length.
    const plain = text.charCodeAt(at) < 0x80 && text.charCodeAt(at + 1) < 0x80;
    at += plain
      ? 1
      : (graphemes()
          .segment(text.slice(at, at + 64))
          .containing(0)?.segment.length ?? 1);
  }
  return at;
}
