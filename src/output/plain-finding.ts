import { plainText } from "../base/prose";
import type { Finding } from "../report/finding";
import { environmentNote } from "./environments";
import { howToIgnore } from "./ignore-advice";

/** A finding's words, a paragraph a line, for a channel that shows the place itself and takes no markup. */
export function plainFinding(finding: Finding): string {
  const paragraphs = [finding.headline, finding.detail, environmentNote(finding), finding.hint, howToIgnore(finding)];
  return paragraphs.flatMap((paragraph) => (paragraph?.length ? plainText(paragraph) : [])).join("\n");
}
