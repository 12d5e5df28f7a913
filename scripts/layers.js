// The lint rule that keeps imports pointing one way.
import { dirname, join, relative, sep } from "node:path";

/**
 * Every folder of src/, from the top. A folder may import only from those after it.
 * `rules/*` is each rule's own folder, and none of those may import another.
 */
const LAYERS = [
  ...["cli", "github", "output/markdown", "output/text", "output"],
  ...[
    "analysis",
    "analysis/packages",
    "analysis/verify",
    "analysis/findings",
    "analysis/change",
    "analysis/secrets",
    "analysis/check",
  ],
  ...["rules", "rules/*", "rules/support"],
  ...["repair/search", "repair/catalogue", "repair/unknown-keys", "repair/keys", "repair"],
  ...["plan/match", "plan", "deployments", "deployments/terragrunt", "deployments/layouts"],
  ...["eval", "eval/probes", "eval/graph", "eval/expr"],
  ...["project", "remote", "remote/network", "remote/support"],
  ...["settings", "functions", "providers", "values", "files", "addresses"],
  ...["hcl/parser", "hcl", "report", "base"],
];

/** Folders that the rest of the code reaches only through their index. */
const CLOSED = ["eval", "remote"];

const SOURCE = join(import.meta.dirname, "../src");
const inSource = (path) => relative(SOURCE, path).replaceAll(sep, "/");
const depthOf = (folder) => LAYERS.indexOf(LAYERS.includes(folder) ? folder : folder.replace(/[^/]+$/, "*"));

function problemOf(from, path) {
  // `../eval` names a folder's index, and `../eval/result` a file in it.
  const to = LAYERS.includes(path) || (from === "rules" && depthOf(path) >= 0) ? path : dirname(path);
  const closed = CLOSED.find((folder) => path.startsWith(`${folder}/`) && from.split("/")[0] !== folder);
  if (closed) return `Import from ${closed}/index.ts, and not past it.`;
  if (from === "." || to === from) return undefined;
  if (depthOf(from) < 0) return `Give ${from}/ its place in scripts/layers.js.`;
  return depthOf(to) > depthOf(from) ? undefined : `${from}/ may not import from ${to}/. See scripts/layers.js.`;
}

export const layers = {
  meta: { type: "problem", schema: [] },
  create(context) {
    const directory = dirname(context.filename);
    const check = ({ source }) => {
      if (!source?.value?.startsWith(".") || source.value.endsWith(".json")) return;
      const message = problemOf(inSource(directory) || ".", inSource(join(directory, source.value)));
      if (message) context.report({ node: source, message });
    };
    return { "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration": check };
  },
};
