import { posix } from "node:path";
import type { FileTree } from "../files/file-tree";
import { NO_CONFIG, type KeyedProblem, type Config, type ConfigProblem } from "./config";
import { resolveExclude, resolveRoots } from "./config-paths";
import { configSchema, shapeProblems } from "./config-schema";
import { parseYaml } from "./config-yaml";
import { resolveProviderSchemas } from "./provider-schemas";

export interface ReadConfig {
  /** Leaves out each entry with a faulty path. Any other problem leaves nothing. */
  readonly config: Config;
  readonly problems: readonly ConfigProblem[];
}

/** The configuration of one revision. A missing file counts as an empty one. */
export function readConfig(tree: FileTree, path: string, ruleIds: readonly string[]): ReadConfig {
  const yaml = parseYaml(tree.read(path) ?? "");
  if ("cause" in yaml) return { config: NO_CONFIG, problems: [yaml] };
  const located = (problems: readonly KeyedProblem[]): ConfigProblem[] =>
    problems.map(({ at, cause }) => ({ line: yaml.lineAt(at), cause })).sort((a, b) => a.line - b.line);

  const { data, error } = configSchema(ruleIds).safeParse(yaml.data, { reportInput: true });
  if (error) return { config: NO_CONFIG, problems: located(error.issues.flatMap(shapeProblems)) };

  const rules = new Map(Object.entries(data?.rules ?? {}).flatMap(([id, level]) => (level ? [[id, level]] : [])));
  const exclude = resolveExclude(data?.exclude ?? [], posix.dirname(path));
  const roots = resolveRoots(data?.roots ?? [], posix.dirname(path), tree);
  const tables = resolveProviderSchemas(data?.["provider-schemas"], posix.dirname(path), tree);
  return {
    config: {
      rules,
      excludes: exclude.value,
      roots: roots.value,
      providerTables: tables.value,
      allowedDownloads: data?.download?.allow ?? [],
    },
    problems: located([...exclude.problems, ...roots.problems, ...tables.problems]),
  };
}
