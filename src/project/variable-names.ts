import { memoized, memoizedWeakly } from "../base/memoized";
import type { Loader } from "./loader";

const DECLARED = /^\uFEFF?[ \t]*variable[ \t]+"?([^\s"{]+)/gm;

/** The variables that the module in a directory declares, told from its text where that spares parsing it. */
export const variableNamesIn = memoizedWeakly((loader: Loader) =>
  memoized((directory: string): ReadonlySet<string> => {
    const files = loader.configFiles(directory);
    if (files.some((path) => path.endsWith(".json"))) return new Set(loader.module(directory)?.variables.keys());
    return new Set(
      files.flatMap((path) => [...(loader.tree.read(path) ?? "").matchAll(DECLARED)].map(([, name = ""]) => name)),
    );
  }),
);
