import { distinct, groupBy, only } from "../base/collections";
import { counted, listOf, prose, type Prose } from "../base/prose";
import { nameText, shortNameText, type DeploymentName } from "../report/deployment-name";
import type { Report, UncheckedFile, UncheckedModule, UndecidedLoop } from "../report/report";

const MAX_LINES = 5;
const MAX_NAMES = 3;

export interface CoverageList {
  readonly title: string;
  readonly items: readonly Prose[];
}

/** What was and was not looked at, short enough to take in at a glance. The JSON report has it all. */
export function coverageOf(report: Report): { readonly checked: CoverageList; readonly unchecked: CoverageList } {
  const { findings, inputs = [], undecided = [], unchecked = [] } = report;
  // A deployment may take in a file that we could not read, such as an encrypted one.
  const unread = new Set([
    ...unchecked.flatMap(({ reason, path }) => (reason === "module" ? [] : path)),
    ...findings.flatMap(({ rule, place }) => (rule === "syntax" ? place.path : [])),
  ]);
  const checked = inputs.filter(({ path }) => !unread.has(path));
  const byReaders = groupBy(checked, ({ deployments }) => deployments.map(nameText).join("\n"));
  const read = [...byReaders.values()].map((same) => {
    const paths = same.map(({ path }) => path);
    return prose`${listOf(paths, MAX_NAMES)}: checked in ${whereRead(same[0].deployments)}.`;
  });
  const byLack = groupBy(undecided, (loop) => JSON.stringify([loop.lacks, whereUndecided(loop)]));
  const lacking = [...byLack.values()].map((same) => {
    const [first] = same;
    const loops = listOf(distinct(same.map(({ address }) => address)), MAX_NAMES);
    const place = `${first.place.path}:${first.place.line}`;
    return prose`The keys of ${loops} (${[same.length > 1 ? "first at " : ""]}${place}) depend on ${lackInWords(first)}${whereUndecided(first)}. ${first.remedy}`;
  });
  return {
    checked: { title: "Changed inputs", items: shortened(read) },
    unchecked: { title: "Not checked", items: [...shortened(lacking), ...uncheckedSentences(unchecked)] },
  };
}

/** "2 deployments of `app`". Their var files are left out, since the sentence starts with the one that changed. */
function whereRead(deployments: readonly DeploymentName[]): Prose {
  const roots = distinct(deployments.map(({ directory }) => directory));
  const workspace = only(deployments)?.workspace;
  const count =
    workspace === undefined ? [counted(deployments.length, "deployment")] : prose`the workspace ${workspace}`;
  return roots.join() === "." ? count : prose`${count} of ${listOf(roots, MAX_NAMES)}`;
}

function lackInWords({ lacks }: UndecidedLoop): Prose {
  if (lacks === undefined) return prose`a value that is not in the files`;
  const [, words, name] = /^(the (?:module|file|attribute)) (.+)$/s.exec(lacks) ?? [];
  return words && name ? prose`${[words]} ${name}` : prose`${lacks}`;
}

function whereUndecided({ isDecidedElsewhere, deployments }: UndecidedLoop): Prose {
  return isDecidedElsewhere ? prose` in ${listOf(deployments.map(shortNameText), 2)}` : [];
}

function shortened(items: readonly Prose[]): readonly Prose[] {
  if (items.length <= MAX_LINES + 1) return items;
  return [...items.slice(0, MAX_LINES), prose`The JSON report has ${items.length - MAX_LINES} more like these.`];
}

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
