import { memoizedWeakly } from "../../base/memoized";
import type { Range } from "../../base/range";
import { hasPlaceholder, matchFiles, placeholder } from "../../files/path-patterns";
import { pathWithin } from "../../files/paths";
import type { Expression } from "../../hcl/ast";
import { callTo, dottedName, literalString } from "../../hcl/queries";
import { descendants, unwrap } from "../../hcl/walk";
import { localAt } from "../../project/loop-queries";
import type { Module } from "../../project/module";
import { attributesOf } from "../../project/queries";
import type { Revision } from "../check/revision";

const DECODERS = new Set(["yamldecode", "jsondecode", "csvdecode"]);
const MAX_LOCALS_FOLLOWED = 5;

/**
 * The files that code such as `yamldecode(file("envs/${var.env}.yaml"))` may read, whatever its variables hold, each
 * with the call that does. It is told from the syntax, since an opaque path has lost its fixed parts.
 */
export const decodedFiles = memoizedWeakly(({ graph, loader }: Revision): ReadonlyMap<string, Range> => {
  const decodes = (path: string): boolean => /decode\(\s*(template)?file\(/.test(loader.tree.read(path) ?? "");
  const modules = graph.modules.filter((directory) => loader.configFiles(directory).some(decodes));
  return new Map(
    modules
      .flatMap((directory) => loader.module(directory) ?? [])
      .flatMap((module) =>
        decodedPathsIn(module).flatMap((expr) => {
          const pattern = pathWithin(module.directory, patternOf(expr, module, 0));
          // With no extension written out, it would match every file of a folder.
          if (pattern === undefined || !hasPlaceholder(pattern) || !/\.\w+$/.test(pattern)) return [];
          return matchFiles(loader.tree, pattern).map(({ path }) => [path, expr.range] as const);
        }),
      ),
  );
});

function decodedPathsIn(module: Module): Expression[] {
  return attributesOf(module)
    .flatMap(({ value }) => descendants(value))
    .flatMap((node) => (node.kind === "call" && DECODERS.has(node.name) ? node.args : []))
    .flatMap((text) => (callTo("file", text) ?? callTo("templatefile", text))?.args[0] ?? []);
}

function patternOf(outer: Expression, module: Module, depth: number): string {
  const expr = unwrap(outer);
  const inner = (part: Expression): string => patternOf(part, module, depth);
  if (expr.kind === "template") return expr.parts.map(inner).join("");
  const name = dottedName(expr) ?? "";
  if (name === "path.module" || name === "path.root") return ".";
  const local = localAt(expr, module);
  if (local && depth < MAX_LOCALS_FOLLOWED) return patternOf(local, module, depth + 1);
  const anything = placeholder(name || String(expr.range.start));
  const [format, ...args] = callTo("format", expr)?.args ?? [];
  const parts = args.map(inner);
  return literalString(format)?.replace(/%[sv]/g, () => parts.shift() ?? anything) ?? literalString(expr) ?? anything;
}
