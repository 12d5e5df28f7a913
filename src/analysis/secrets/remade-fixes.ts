import type { Prose } from "../../base/prose";
import type { Finding } from "../../report/finding";
import type { Fix } from "../../report/fix";
import type { Report } from "../../report/report";
import { HIDDEN, piecesOf, replacePieces } from "./pieces";

/** A fix that is made again after the report has not been screened, so it may write only strings that were. */
export function writesUnscreenedText({ edits }: Fix, { fix }: Finding, { sources }: Report): boolean {
  const screened = piecesOf(fix?.edits.map(({ text }) => text).join("\n") ?? "");
  return edits.some(({ path, text }) => {
    const isKnown = (piece: string): boolean => screened.has(piece) || sources.get(path)?.includes(piece) === true;
    return replacePieces(text, (piece) => (piece.isQuoted && !isKnown(piece.text) ? HIDDEN : undefined)) !== text;
  });
}

/** True if the two differ only in code that `shown` has masked. */
export function couldBeMaskedAs(written: Prose, shown: Prose): boolean {
  return (
    written.length === shown.length &&
    shown.every((part, index) => {
      const other = written[index];
      if (typeof part === "string" || typeof other !== "object") return part === other;
      return part.code === other.code || part.code.includes(HIDDEN);
    })
  );
}
