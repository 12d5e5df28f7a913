import { groupBy } from "../base/collections";
import { memoizedWeakly } from "../base/memoized";
import { prose } from "../base/prose";
import { isWithin } from "../files/paths";
import type { Discovery } from "../project/deployment";
import { deploymentOf, type Finder, type Search } from "./finder";

const FOUND: Discovery = {
  finder: "configuration",
  reason: prose`The configuration lists it under ${"roots"}.`,
  certainty: "stated",
};

/** The entries of `roots`, which can make a root of a module that another calls. */
export const configured: Finder = {
  find(directory, _, search) {
    const { loader, graph } = search.project;
    const entries = entriesByDirectory(search).get(directory);
    const isChecked = graph.has(directory) && search.paths.some((path) => isWithin(loader.realPath(path), directory));
    const root = entries && isChecked ? loader.module(directory) : undefined;
    if (!entries || !root) return [];
    return entries.map(({ varFiles, workspace }) => deploymentOf(loader, root, FOUND, varFiles, workspace));
  },
};

const entriesByDirectory = memoizedWeakly(({ configured, project }: Search) =>
  groupBy(configured, ({ path }) => project.loader.realPath(path)),
);
