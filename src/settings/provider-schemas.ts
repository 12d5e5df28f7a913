import { memoizedByText } from "../base/memoized";
import { prose, type Prose } from "../base/prose";
import type { FileTree } from "../files/file-tree";
import { pathWithin } from "../files/paths";
import type { OwnTables } from "../providers";
import { readPrintedSchemas } from "../providers/printed-schemas";
import { leaves, type Resolved } from "./config-paths";

// The file is large, and mostly the same at the base and the head.
const read = memoizedByText(readPrintedSchemas);

export function resolveProviderSchemas(
  written: string | null | undefined,
  directory: string,
  tree: FileTree,
): Resolved<OwnTables | undefined> {
  if (!written) return { value: undefined, problems: [] };
  const refuse = (cause: Prose): Resolved<undefined> => ({
    value: undefined,
    problems: [{ at: ["provider-schemas"], cause }],
  });
  const path = pathWithin(directory, written);
  if (path === undefined) return refuse(leaves(written));
  const text = tree.read(path);
  if (text === undefined) return refuse(prose`There is no schema file ${written}. Commit it, and not to Git LFS.`);
  const result = read(text);
  return "problem" in result ? refuse(prose`${written} ${result.problem}`) : { value: result.tables, problems: [] };
}
