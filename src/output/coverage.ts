import { distinct, groupBy, only } from "../base/collections";
import { counted, listOf, prose, type Prose } from "../base/prose";
import { nameText, shortNameText, type DeploymentName } from "../report/deployment-name";
import type { Report, UndecidedLoop } from "../report/report";
import { UNCHECKED_TITLE, uncheckedSentences } from "./wording";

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
    unchecked: { title: UNCHECKED_TITLE, items: [...shortened(lacking), ...uncheckedSentences(unchecked)] },
  };
}

/** The names of var files are left out, since they would say the path twice. */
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
