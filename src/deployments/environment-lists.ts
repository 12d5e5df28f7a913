import { groupBy, only } from "../base/collections";
import { memoized, memoizedByText, memoizedWeakly } from "../base/memoized";
import { fieldsOf, parseYaml } from "../settings/config-yaml";
import type { Search } from "./finder";

/** A data file that is named after a root, and lists its environments. */
export interface EnvironmentList {
  readonly path: string;
  readonly names: readonly string[];
}

const KEYS = ["environments", "envs", "stages"];

/** The name of the root that a JSON or YAML file would describe: `shop` for `services/shop.yaml`. */
function rootDescribedBy(path: string): string | undefined {
  return /([^/]+)\.(json|ya?ml)$/.exec(path)?.[1];
}

/** By the name of the root's directory. Where two files list its environments, nothing says which holds. */
export const environmentLists = memoizedWeakly(({ project, repository }: Search) => {
  const { tree } = project.loader;
  const files = groupBy(repository().paths, rootDescribedBy);
  return memoized((name: string): EnvironmentList | undefined =>
    only(
      (files.get(name) ?? [])
        // A deployment's name is printed, and what lies in an untracked file is secret.
        .filter((path) => !tree.isUntracked?.(path))
        .map((path) => ({ path, names: environmentsIn(tree.read(path) ?? "") }))
        .filter(({ names }) => names.length > 0),
    ),
  );
});

/** `[dev, prod]`, `[{ name: dev }]` or `{ dev: ... }`. */
const environmentsIn = memoizedByText((text: string): readonly string[] => {
  const parsed = KEYS.some((key) => text.includes(key)) ? parseYaml(text) : undefined;
  const fields = fieldsOf(parsed && "data" in parsed ? parsed.data : undefined);
  const listed = KEYS.map((key) => fields[key]).find(Boolean);
  if (!Array.isArray(listed)) return Object.keys(fieldsOf(listed));
  return listed.map((entry: unknown) => fieldsOf(entry).name ?? entry).filter((name) => typeof name === "string");
});
