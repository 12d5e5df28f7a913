import { posix } from "node:path";
import { memoized, memoizedWeakly } from "../../base/memoized";
import { isConfigFile, syntaxNamedBy } from "../../hcl/parser/syntax";
import { assembleModule, configFilesAmong, isOverride, type ParsedFile } from "../../project/assemble";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";
import { compareStrings } from "../../values/order";
import type { Generated } from "./generate";

/** A file of the folder that Terraform runs in. */
export type Entry = { readonly path: string } | Generated;

/** By name: the module's files, the unit's own over them, and then those that it generates. */
export function workingDirectory(
  loader: Loader,
  directories: readonly string[],
  generated: readonly Generated[],
): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const directory of directories) {
    for (const { name, kind } of loader.tree.list(directory) ?? [])
      if (kind === "file" && !name.startsWith(".")) entries.set(name, { path: posix.join(directory, name) });
  }
  for (const file of generated) if (file.overwrites || !entries.has(file.name)) entries.set(file.name, file);
  return new Map([...entries].sort(([a], [b]) => compareStrings(a, b)));
}

const isUnseen = (entry: Entry): boolean => !("path" in entry) && !entry.text;

/** True if a file that we cannot see may change what the others declare. */
export function hasUnseenOverride(entries: ReadonlyMap<string, Entry>): boolean {
  return [...entries].some(([name, entry]) => isUnseen(entry) && isOverride({ name }));
}

const modulesBy = memoizedWeakly<Loader, Map<string, Module>>(() => new Map());

/** Calls start from `directory`. Units that have the same files share one module. */
export function rootModule(
  loader: Loader,
  directory: string,
  entries: ReadonlyMap<string, Entry>,
  lacksInclude: boolean,
): Module | undefined {
  const files = configFilesAmong([...entries.keys()]).flatMap((name): ParsedFile[] => {
    const entry = entries.get(name);
    if (entry && !("path" in entry))
      return entry.text ? [{ name, path: entry.text.path, parsed: entry.text.body }] : [];
    const path = entry && loader.realPath(entry.path);
    const parsed = path === undefined ? undefined : loader.parse(path, syntaxNamedBy(name));
    return path !== undefined && parsed ? [{ name, path, parsed }] : [];
  });
  // An include that we lack may generate anything.
  const isPartial = lacksInclude || [...entries].some(([name, entry]) => isUnseen(entry) && isConfigFile(name));
  if (files.length === 0) return undefined;
  if (!isPartial && files.map(({ path }) => path).join() === loader.configFiles(directory).join())
    return loader.module(directory);

  const startOf = ({ parsed }: ParsedFile): number | undefined =>
    parsed.kind === "body" ? parsed.blocks[0]?.range.start : 0;
  const key = JSON.stringify([directory, isPartial, files.map((file) => [file.name, file.path, startOf(file)])]);
  return memoized(() => ({ ...assembleModule(directory, files), isPartial }), modulesBy(loader))(key);
}
