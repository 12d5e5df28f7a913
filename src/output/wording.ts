import { posix } from "node:path";
import { allDistinct, distinct, only } from "../base/collections";
import { counted, listOf, plainText, prose, type Prose } from "../base/prose";
import { nameText, shortNameText, type DeploymentName } from "../report/deployment-name";
import type { Finding } from "../report/finding";
import type { Report } from "../report/report";

/** A finding's words, a paragraph a line, for a channel that shows the place itself and takes no markup. */
export function plainFinding(finding: Finding): string {
  const paragraphs = [finding.headline, finding.detail, deploymentNote(finding), finding.hint, howToIgnore(finding)];
  return paragraphs.flatMap((paragraph) => (paragraph?.length ? plainText(paragraph) : [])).join("\n");
}

/** Which deployments show a finding. It is left out when that is just the finding's own directory. */
export function deploymentNote({ deployments, place }: Finding): Prose | undefined {
  if (deployments.every((name) => nameText(name) === posix.dirname(place.path))) return undefined;
  return prose`Found with the values of ${deploymentList(deployments)}.`;
}

const LONGEST_LIST = 150;

/** Long names of one root's deployments are given by the words in which they differ. */
export function deploymentList(deployments: readonly DeploymentName[]): Prose {
  const root = only(distinct(deployments.map(({ directory }) => directory)));
  const names = deployments.map(nameText);
  const words = names.map((name) => distinct(name.split(/\.tfvars|[\s,/]+/)));
  const labels = words.map((own) => own.filter((word) => !words.every((all) => all.includes(word))).join(" "));
  const isShortened = root && names.join().length > LONGEST_LIST && allDistinct(["", ...labels]);
  return isShortened ? prose`${root} for ${listOf(labels)}` : listOf(deployments.map(shortNameText));
}

/** How a team that accepts a finding silences it. One about a whole file cannot be ignored. */
export function howToIgnore({ rule, severity, address, place }: Finding): Prose | undefined {
  if (severity === "notice" || address === "") return undefined;
  if (place.path.endsWith(".json"))
    return prose`JSON has no comments, so to accept this, list the file under ${"exclude"} in ${".tfloop.yml"}.`;
  return prose`To accept this, put ${`# tfloop-ignore: ${rule} -- reason`} above line ${place.line} of ${place.path}.`;
}

export const IGNORES_TITLE = "Ignore comments that this change adds";

export function noModuleNote({ existing }: Report): string {
  return existing === undefined ? "No Terraform module was found." : "The change reaches no module.";
}

/** It starts with a space, since it follows another sentence. */
export function existingNote({ existing }: Report): string {
  return existing ? ` Not shown: ${counted(existing, "finding")} that the base already had.` : "";
}
