import { distinctBy, groupBy } from "../base/collections";
import { memoizedWeakly } from "../base/memoized";
import { prose } from "../base/prose";
import { isWithin } from "../files/paths";
import type { Deployment, Discovery } from "../project/deployment";
import { isTemplate } from "../project/templates";
import { nameText } from "../report/deployment-name";
import { isPattern, type RootConfig, type RootPattern } from "../settings/config";
import { expandPattern } from "../settings/root-patterns";
import { deploymentOf, type Finder, type Search } from "./finder";

interface Entry extends RootConfig {
  readonly id?: string;
  readonly pattern?: RootPattern;
}

/** The entries of `roots`. One that is no pattern can make a root of a module that another calls. */
export const configured: Finder = {
  find(directory, _, search) {
    const { loader, graph } = search.project;
    const entries = entriesByDirectory(search).get(directory);
    const isChecked = graph.has(directory) && search.paths.some((path) => isWithin(loader.realPath(path), directory));
    const root = entries && isChecked ? loader.module(directory) : undefined;
    if (!entries || !root) return [];
    const isMatchedInVain = ({ pattern, varFiles }: Entry): boolean =>
      pattern !== undefined &&
      ((/[*{]/.test(pattern.path) && !graph.roots.has(directory)) || varFiles.some((path) => isTemplate(loader, path)));
    const deployments = entries
      .filter((entry) => !isMatchedInVain(entry))
      .map((entry): Deployment => {
        const deployment = deploymentOf(loader, root, discoveryOf(entry), entry.varFiles, entry.workspace);
        return { ...deployment, id: entry.id ?? deployment.id };
      });
    return distinctBy(deployments, ({ name }) => nameText(name));
  },
};

function discoveryOf({ pattern }: Entry): Discovery {
  const reason = pattern
    ? prose`It matches the entry for ${pattern.path} under ${"roots"} in the configuration.`
    : prose`The configuration lists it under ${"roots"}.`;
  return { finder: "configuration", reason, certainty: "stated" };
}

/** The var files that the entries name for a root, which may have any extension. */
export function configuredVarFiles(directory: string, search: Search): string[] {
  return (
    entriesByDirectory(search)
      .get(directory)
      ?.flatMap(({ varFiles }) => varFiles) ?? []
  );
}

const entriesByDirectory = memoizedWeakly(({ configured, project: { loader } }: Search) => {
  const entries = configured.flatMap((root): Entry[] =>
    isPattern(root) ? expandPattern(root, loader.tree).map((match) => ({ ...match, pattern: root })) : [root],
  );
  return groupBy(entries, ({ path }) => loader.realPath(path));
});
