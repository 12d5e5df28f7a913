import { posix } from "node:path";
import { allDistinct, distinct, only } from "../base/collections";
import { listOf, plainText, prose, type Prose } from "../base/prose";
import { nameText, shortNameText, type DeploymentName } from "../report/deployment-name";
import type { Finding } from "../report/finding";
import type { UncheckedFile, UncheckedModule } from "../report/report";

/** A finding's words, a paragraph a line, for a channel that shows the place itself and takes no markup. */
export function plainFinding(finding: Finding): string {
  const paragraphs = [finding.headline, finding.detail, deploymentNote(finding), finding.hint, howToIgnore(finding)];
  return paragraphs.flatMap((paragraph) => (paragraph?.length ? plainText(paragraph) : [])).join("\n");
}

/** Whose values show a finding. It goes without saying when they are only those of the finding's own directory. */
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

export const UNCHECKED_TITLE = "Not checked";

const REASONS: Readonly<Record<UncheckedFile["reason"], Prose>> = {
  syntax: prose`cannot be read, as at the base. Nothing in it was checked.`,
  "file-limit": prose`is past a limit, as at the base. Nothing in it was checked.`,
  "evaluation-limit": prose`takes evaluation past a limit, as at the base. The modules that stop there were not checked.`,
  encrypted: prose`is encrypted. Nothing that rests on its contents was checked.`,
  template: prose`looks like an example or a template, so its values were not checked.`,
  unit: prose`was not checked.`,
};

export function uncheckedSentence(each: UncheckedFile | UncheckedModule): Prose {
  if (each.reason !== "module") return each.why ?? prose`${each.path} ${REASONS[each.reason]}`;
  const { path, source, version, calls, units, why } = each;
  const name = version === undefined ? prose`${source}` : prose`${source} at version ${version}`;
  const use = units
    ? prose`is the source of ${listOf(units, 3)}`
    : prose`is called as ${listOf(calls, 3)}, first from ${path}`;
  return prose`The module ${name} was not looked into: ${why}. It ${use}.`;
}

/** With downloads off, every remote module has the same cause, and one sentence says it. */
export function uncheckedSentences(all: readonly (UncheckedFile | UncheckedModule)[]): Prose[] {
  const sources = all.flatMap((each) => (isNotCached(each) ? [each.source] : []));
  const others = all.filter((each) => !isNotCached(each)).map((each) => uncheckedSentence(each));
  if (sources.length === 0) return others;
  return [
    ...others,
    prose`Remote modules that have not been downloaded were not looked into: ${listOf(distinct(sources), 3)}. Use ${"--download"}, or the action's input ${"download"}.`,
  ];
}

function isNotCached(
  each: UncheckedFile | UncheckedModule,
): each is UncheckedModule & { readonly cause: "not-cached" } {
  return each.reason === "module" && each.cause === "not-cached";
}
