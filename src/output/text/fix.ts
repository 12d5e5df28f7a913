import { structuredPatch, type StructuredPatchHunk } from "diff";
import { listOf, prose } from "../../base/prose";
import { applyEdits, editsByPath, type Fix } from "../../report/fix";
import { visible } from "../visible";
import { gutter, shownSource, type Frame } from "./code-frame";
import { paragraph, type Terminal } from "./terminal";

export function fixLines(fix: Fix, sources: ReadonlyMap<string, string>, terminal: Terminal): string[] {
  const label = { text: `Fix (${fix.safety}):`, style: fix.safety === "safe" ? "green" : "yellow" } as const;
  return [
    ...paragraph(fix.title, terminal, "  ", label),
    ...diffLines(fix, sources, terminal),
    ...fixImpact(fix, terminal),
    ...fix.uncovers.flatMap((headline) => paragraph(headline, terminal, "  ", { text: "It uncovers:", style: "bold" })),
  ];
}

export function fixImpact({ effect, destroys }: Fix, terminal: Terminal): string[] {
  const warning = { text: "This destroys and recreates", style: "red" } as const;
  return [
    ...(effect ? paragraph(effect, terminal, "  ") : []),
    ...(destroys.length > 0 ? paragraph(prose`${listOf(destroys)}.`, terminal, "  ", warning) : []),
  ];
}

function diffLines(fix: Fix, sources: ReadonlyMap<string, string>, terminal: Terminal): string[] {
  const files = [...editsByPath(fix.edits)].map(([path, edits]) => {
    const before = sources.get(path) ?? "";
    // The lines around a change are left out, since they could hold a secret.
    const { hunks } = structuredPatch(path, path, before, applyEdits(before, edits), "", "", { context: 0 });
    return { path, hunks };
  });
  const ends = files.flatMap(({ hunks }) => hunks.flatMap((h) => [h.oldStart + h.oldLines, h.newStart + h.newLines]));
  const frame = { terminal, digits: Math.max(3, ...ends.map((line) => String(line).length)) };
  return files.flatMap(({ path, hunks }) => [
    `${gutter(frame, "┌─")} ${visible(path)}`,
    ...hunks.flatMap((hunk, index) => [...(index > 0 ? [gutter(frame, "┆")] : []), ...hunkLines(hunk, frame)]),
  ]);
}

function hunkLines(hunk: StructuredPatchHunk, frame: Frame): string[] {
  const side = (sign: "-" | "+", first: number): string[] =>
    hunk.lines
      .filter((line) => line.startsWith(sign))
      .map((line, index) => {
        const text = `${sign} ${shownSource(line.slice(1).replace(/^\uFEFF|\r$/g, ""))}`.trimEnd();
        return `${gutter(frame, "│", first + index)} ${frame.terminal.paint(sign === "-" ? "red" : "green", text)}`;
      });
  return [...side("-", hunk.oldStart), ...side("+", hunk.newStart)];
}
