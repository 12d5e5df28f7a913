import { posix } from "node:path";
import { listOf, plainText, prose, type Prose } from "../base/prose";
import type { Finding } from "../report/finding";
import type { UncheckedFile } from "../report/report";

/** A finding's words, a paragraph a line, for a channel that shows the place itself and takes no markup. */
export function plainFinding(finding: Finding): string {
  const paragraphs = [finding.headline, finding.detail, environmentNote(finding), finding.hint, howToIgnore(finding)];
  return paragraphs.flatMap((paragraph) => (paragraph?.length ? plainText(paragraph) : [])).join("\n");
}

/** Whose values show a finding. It goes without saying when they are only those of the finding's own directory. */
export function environmentNote({ environments, place }: Finding): Prose | undefined {
  if (environments.every((name) => name === posix.dirname(place.path))) return undefined;
  return prose`Found with the values of ${listOf(environments.map(shownEnvironment))}.`;
}

/** A root at `.` adds nothing to the names of its var files. */
export function shownEnvironment(name: string): string {
  return name.replace(/^\. with /, "");
}

/** How a team that accepts a finding silences it. One about a whole file cannot be ignored. */
export function howToIgnore({ rule, severity, address, place }: Finding): Prose | undefined {
  if (severity === "notice" || address === "") return undefined;
  if (place.path.endsWith(".json"))
    return prose`JSON has no comments, so to accept this, list the file under ${"exclude"} in ${".tfloop.yml"}.`;
  return prose`To accept this, put ${`# tfloop-ignore: ${rule} -- reason`} above line ${place.line} of ${place.path}.`;
}

export const UNCHECKED_TITLE = "Not checked";

const REASONS: Readonly<Record<UncheckedFile["reason"], Prose>> = {
  syntax: prose`cannot be read, as at the base. Nothing in it was checked.`,
  "file-limit": prose`is past a limit, as at the base. Nothing in it was checked.`,
  "evaluation-limit": prose`takes evaluation past a limit, as at the base. The modules that stop there were not checked.`,
  encrypted: prose`is encrypted. Nothing that rests on its contents was checked.`,
  template: prose`looks like an example or a template, so its values were not checked.`,
};

export function uncheckedSentence({ path, reason }: UncheckedFile): Prose {
  return prose`${path} ${REASONS[reason]}`;
}
