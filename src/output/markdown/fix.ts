import { structuredPatch } from "diff";
import { listOf } from "../../base/prose";
import { applyEdits, editsByPath, type Fix } from "../../report/fix";
import type { Report } from "../../report/report";
import { visible } from "../visible";
import { fenced, fitsInFence, markdownProse } from "./text";

const MAX_DESTROYED = 20;

/** The paragraphs that present a fix: as the given suggestion, or else as one diff. */
export function fixBlocks(fix: Fix, sources: Report["sources"], suggestion?: readonly string[]): string[] {
  return [
    `**Fix:** ${markdownProse(fix.title)}`,
    ...(fix.effect ? [`**Check before you apply it:** ${markdownProse(fix.effect)}`] : []),
    ...(fix.destroys.length > 0
      ? [`**This destroys and recreates** ${markdownProse(listOf(fix.destroys, MAX_DESTROYED))}.`]
      : []),
    suggestion ? fenced("suggestion", suggestion) : diffBlock(fix, sources),
    ...(fix.uncovers.length > 0
      ? [["The fix uncovers:", ...fix.uncovers.map((headline) => `- ${markdownProse(headline)}`)].join("\n")]
      : []),
  ];
}

function diffBlock(fix: Fix, sources: Report["sources"]): string {
  const lines = [...editsByPath(fix.edits)].flatMap(([path, edits]) => {
    const before = sources.get(path) ?? "";
    return fileDiff(path, before, applyEdits(before, edits));
  });
  return fitsInFence(lines) ? fenced("diff", lines) : "The change is too large to show. The JSON report has its edits.";
}

function fileDiff(path: string, before: string, after: string): string[] {
  const [from, to] = [before.replaceAll("\r\n", "\n"), after.replaceAll("\r\n", "\n")];
  const { hunks } = structuredPatch(path, path, from, to, undefined, undefined, { context: 2 });
  return [
    `--- a/${visible(path)}`,
    `+++ b/${visible(path)}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ]),
  ];
}
