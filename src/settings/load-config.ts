import { isDeepStrictEqual } from "node:util";
import { prose, type Prose } from "../base/prose";
import { UsageError } from "../base/usage-error";
import type { FileTree } from "../files/file-tree";
import { ConfigError, isPattern, NO_CONFIG, type Config, type RootConfig } from "./config";
import { holdsModule } from "./root-patterns";

export const CONFIG_NAME = ".tfloop.yml";

export interface ConfigFile {
  readonly path: string;
  /** The path as the reader should see it. */
  readonly name: string;
  /** The user named it, so it must exist. */
  readonly required: boolean;
}

export interface LoadedConfig {
  readonly config: Config;
  /** Why the configuration in force is not the one that the reader sees at the head. */
  readonly notes: readonly Prose[];
}

/** A change is judged by the base's file, so it cannot switch its own gate off. It may not break the file either. */
export async function loadConfig(
  { path, name, required }: ConfigFile,
  ruleIds: readonly string[],
  head: FileTree,
  base?: FileTree,
): Promise<LoadedConfig> {
  if (head.read(path) === undefined && base?.read(path) === undefined) {
    if (required) throw new UsageError(`There is no configuration file ${name}.`);
    return { config: NO_CONFIG, notes: [] };
  }
  // zod is slow to load, and most runs have no file.
  const { readConfig } = await import("./read-config");
  const now = readConfig(head, path, ruleIds);
  const before = base && readConfig(base, path, ruleIds);

  const added = now.problems.filter(
    ({ cause }) => !before?.problems.some((old) => isDeepStrictEqual(old.cause, cause)),
  );
  if (added.length > 0) throw new ConfigError(name, added);
  if (!before) return { config: now.config, notes: [] };

  const [inherited] = now.problems;
  const lost = before.config === NO_CONFIG ? "the file" : "this entry";
  const isEdited = linesOf(head.read(path)) !== linesOf(base.read(path));
  return {
    config: { ...before.config, roots: rootsInForce(before.config.roots, now.config.roots, head) },
    notes: [
      ...(inherited
        ? [
            prose`${`${name}:${inherited.line}`}: ${inherited.cause} The base has the same fault, so tfloop ran without ${[lost]}.`,
          ]
        : []),
      ...(isEdited
        ? [
            prose`This change edits ${name}. It is checked with the base's settings, and the edit applies once it is merged.`,
          ]
        : []),
    ],
  };
}

/**
 * The base's deployments that the head still has the files for. Where the base lists a root's deployments, those
 * that the change adds only check more, and without them a renamed var file would go unchecked.
 */
function rootsInForce(before: readonly RootConfig[], now: readonly RootConfig[], head: FileTree): RootConfig[] {
  const kept = before.filter(
    (root) =>
      isPattern(root) || (holdsModule(head, root.path) && root.varFiles.every((file) => head.read(file) !== undefined)),
  );
  const added = now.filter(
    (root) => before.some(({ path }) => path === root.path) && !kept.some((old) => isDeepStrictEqual(old, root)),
  );
  return [...kept, ...added];
}

/** A work tree can have other line endings than git stores. */
function linesOf(text: string | undefined): string | undefined {
  return text?.replaceAll("\r\n", "\n");
}
