import { fixAll } from "../../src/analysis";
import { memoryTree } from "../../src/files/overlay-tree";
import type { Files } from "../support/rule";

export const SETTINGS = { paths: ["."], varFiles: [] };

export function changeBetween(base: Files, head: Files) {
  const paths = Object.keys({ ...base, ...head }).filter((path) => base[path] !== head[path]);
  return paths.length > 0 ? { base: memoryTree(base), paths, renames: new Map<string, string>() } : undefined;
}

/** The files that `--fix` writes, and what it leaves to report. */
export async function fixed(head: Files, { base = head, unsafe = true }: { base?: Files; unsafe?: boolean } = {}) {
  const { files, applied, report } = await fixAll(memoryTree(head), SETTINGS, {
    unsafe,
    change: changeBetween(base, head),
  });
  return {
    files: Object.fromEntries(files),
    applied,
    left: report.findings.filter(({ severity }) => severity !== "notice"),
  };
}
