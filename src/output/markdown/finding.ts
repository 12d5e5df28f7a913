import type { Finding, Severity } from "../../report/finding";
import type { Report } from "../../report/report";
import { commandLines } from "../commands";
import { deploymentNote, howToIgnore } from "../wording";
import { fixBlocks } from "./fix";
import { fenced, fitsInFence, inlineCode, markdownProse, placeLink } from "./text";

const LABELS: Readonly<Record<Severity, string>> = { error: "Error", warning: "Warning", notice: "Notice" };

export interface FindingView {
  readonly sources: Report["sources"];
  readonly filesUrl?: string;
  /** The text sits on the faulty lines, so it need not say where they are. */
  readonly onFault?: boolean;
  /** The lines that replace those under the comment. */
  readonly suggestion?: readonly string[];
}

export function findingTitle({ severity, headline }: Finding): string {
  return `${LABELS[severity]}: ${markdownProse(headline)}`;
}

/** A finding as one item of a list. */
export function findingItem({ severity, place, headline }: Finding, filesUrl: string | undefined): string {
  return `- **${LABELS[severity]}** at ${placeLink(place, filesUrl)}: ${markdownProse(headline)}`;
}

/** The paragraphs under a finding's title. */
export function findingBlocks(finding: Finding, view: FindingView): string[] {
  const { place, address, detail, related, hint, fix, gates } = finding;
  const deployments = deploymentNote(finding);
  const chain = related.map((step, index) => {
    const bullet = related.length > 1 ? `${index + 1}.` : "-";
    return `${bullet} ${placeLink(step.place, view.filesUrl)}: ${markdownProse(step.message)}`;
  });
  const commands = commandLines(finding);
  // A hint puts the fix in words, so it adds something only where the fix needs thought.
  const needsHint = !fix || fix.diffOnly || fix.destroys.length > 0;
  return [
    view.onFault ? "" : `At ${placeLink(place, view.filesUrl)}${address === "" ? "" : `, in ${inlineCode(address)}`}.`,
    markdownProse(deployments ? [...detail, " ", ...deployments] : detail),
    gates ? "" : "Another error hid this one before the change, so it does not fail the check.",
    chain.join("\n"),
    hint && needsHint ? `**Hint:** ${markdownProse(hint)}` : "",
    commands.length > 0 && fitsInFence(commands) ? fenced("sh", commands) : "",
    ...(fix ? fixBlocks(fix, view.sources, view.suggestion) : []),
    footnote(finding),
  ].filter((block) => block !== "");
}

function footnote(finding: Finding): string {
  const advice = howToIgnore(finding);
  return `<sub>tfloop rule ${inlineCode(finding.rule)}${advice ? `. ${markdownProse(advice)}` : ""}</sub>`;
}
