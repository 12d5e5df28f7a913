import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, parse, relative, resolve, sep } from "node:path";
import { RULE_IDS, type Settings } from "../analysis";
import { memoized } from "../base/memoized";
import { UsageError } from "../base/usage-error";
import { diskTree } from "../files/disk-tree";
import type { Change, FileTree } from "../files/file-tree";
import { changeBetween, mergeBase, repositoryTop, unbornHead } from "../files/git";
import { workTree } from "../files/local-files";
import type { Relocation } from "../output/relocate";
import { CONFIG_NAME, loadConfig, type ConfigFile } from "../settings/load-config";
import { writeNote } from "./terminal";

/** The command line's paths, as the analysis takes them. */
export interface WorkingCopy {
  readonly repository: string | undefined;
  readonly tree: FileTree;
  readonly settings: Settings;
  readonly configFile: ConfigFile;
  /** From the tree's top to the working directory. */
  readonly relocate: Relocation;
  /** The files that lie outside the tree, which only the command line can name. */
  readonly outside: ReadonlyMap<string, string>;
}

export interface FileOptions {
  readonly varFile: readonly string[];
  readonly config?: string;
  readonly workspace?: string;
  readonly download?: true;
}

export function openWorkingCopy(paths: readonly [string, ...string[]], options: FileOptions): WorkingCopy {
  const { varFile, config, download = false } = options;
  const first = directoryAt(paths[0]);
  const repository = repositoryTop(first);
  const top = repository ?? parse(first).root;

  const directories = paths.map((path) => {
    const directory = between(top, directoryAt(path));
    if (isOutside(directory))
      throw new UsageError(`${path} is outside ${top}, which holds ${paths[0]}. Check it separately.`);
    return directory;
  });
  const files = varFile.map((path) => between(top, fileAt(path, "var file")));
  const chosen = config === undefined ? [] : [between(top, configAt(config))];
  const [configPath = between(top, resolve(repository ?? realpathSync.native("."), CONFIG_NAME))] = chosen;
  const workingDirectory = realpathSync.native(".");
  const relocate: Relocation = (path) => between(workingDirectory, resolve(top, path));
  const outside = new Map(
    [...files, ...chosen].filter(isOutside).map((path) => [path, readFileSync(resolve(top, path), "utf8")]),
  );
  return {
    repository,
    tree: withFiles(repository === undefined ? diskTree(top) : workTree(top), outside, top),
    settings: {
      paths: [...new Set(directories)],
      varFiles: files,
      workspace: options.workspace,
      isRepository: repository !== undefined,
      remote: { download },
    },
    configFile: { path: configPath, name: relocate(configPath), required: config !== undefined },
    relocate,
    outside,
  };
}

/** The work tree against its merge base with `ref`. */
export function changeSince({ repository, outside }: WorkingCopy, ref: string): Change {
  if (repository === undefined) throw new UsageError("--base needs a git repository, and the path is not in one.");
  const base = (ref === "HEAD" ? unbornHead(repository) : undefined) ?? mergeBase(repository, ref, "HEAD");
  if (base === undefined) {
    throw new UsageError(`${ref} and HEAD share no commit. In a shallow clone, run \`git fetch --unshallow\` first.`);
  }
  const change = changeBetween(repository, base, undefined);
  return { ...change, base: withFiles(change.base, outside, repository) };
}

function directoryAt(path: string): string {
  if (!existsSync(path)) throw new UsageError(`${path} does not exist.`);
  // A file belongs to the module that it is listed in, even when it is a link to elsewhere.
  return realpathSync.native(statSync(path).isDirectory() ? path : dirname(path));
}

/** A link is not followed here, since the paths in the file are relative to where it is listed. */
function configAt(path: string): string {
  fileAt(path, "configuration file");
  return resolve(directoryAt(path), basename(path));
}

function fileAt(path: string, noun: string): string {
  if (!existsSync(path)) throw new UsageError(`The ${noun} ${path} does not exist.`);
  if (!statSync(path).isFile()) throw new UsageError(`The ${noun} ${path} is not a regular file.`);
  return realpathSync.native(path);
}

function between(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, "/") || ".";
}

function isOutside(path: string): boolean {
  return path.split("/")[0] === ".." || isAbsolute(path);
}

function withFiles(tree: FileTree, files: ReadonlyMap<string, string>, top: string): FileTree {
  return {
    ...tree,
    read: (path) => files.get(path) ?? tree.read(path),
    // A var file may lie in another repository, even when the module lies in none.
    isUntracked: (path) =>
      tree.isUntracked && !files.has(path) ? tree.isUntracked(path) : isUntrackedFile(resolve(top, path)),
  };
}

function isUntrackedFile(file: string): boolean {
  const repository = repositoryTop(dirname(file));
  return repository !== undefined && workTreeAt(repository).isUntracked?.(between(repository, file)) === true;
}

const workTreeAt = memoized(workTree);

/** The settings with its configuration file. Standard error says where that is not the one in force. */
export async function configuredSettings(
  { configFile, tree, settings }: WorkingCopy,
  change?: Change,
): Promise<Settings> {
  const { config, notes } = await loadConfig(configFile, RULE_IDS, tree, change?.base);
  for (const note of notes) writeNote(note);
  return { ...settings, config };
}
