import { leadingSpace, withoutTrailingSpace } from "../characters";
import type { Piece, Text } from "./template-piece";

export function trimAtTildes(pieces: readonly Piece[]): void {
  pieces.forEach((piece, index) => {
    if (piece.kind === "text") return;
    const before = piece.trimsBefore ? pieces[index - 1] : undefined;
    const after = piece.trimsAfter ? pieces[index + 1] : undefined;
    if (before?.kind === "text") before.value = withoutTrailingSpace(before.value);
    if (after?.kind === "text") after.value = after.value.slice(leadingSpace(after.value));
  });
}

/** For `<<-`. As in HCL it follows the tildes, so a line whose newline was trimmed runs on into the next. */
export function removeIndent(pieces: readonly Piece[]): void {
  const lines: Text[] = [];
  let indent = Infinity;
  let startsLine = true;
  for (const piece of pieces) {
    if (piece.kind !== "text") {
      if (startsLine) return;
      continue;
    }
    const endsLine = piece.value.endsWith("\n");
    const space = leadingSpace(piece.value);
    const blank = endsLine && space === piece.value.length;
    if (startsLine && !blank) {
      lines.push(piece);
      indent = Math.min(indent, space);
    }
    startsLine = endsLine;
  }
  for (const line of lines) line.value = line.value.slice(indent);
}
