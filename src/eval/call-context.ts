import { posix } from "node:path";
import type { CallContext } from "../functions/contract";
import { Rejection } from "../functions/rejection";
import type { Call, Expression } from "../hcl/ast";
import { parseTemplate } from "../hcl/parse";
import { descendants, freeVariables } from "../hcl/walk";
import { memoizedByText } from "../model/memoized";
import { prose } from "../model/prose";
import { placeOf } from "../model/range";
import { OPAQUE } from "../values/type";
import { opaque, type Value } from "../values/value";
import type { FileTree } from "../workspace/file-tree";
import { pathWithin } from "../workspace/workspace";
import { evaluate } from "./expression";
import { attempt, bind, changed, type Scope } from "./scope";

/** Paths are relative to the root, where Terraform runs, and cannot leave the tree. */
export function callContext(call: Call, scope: Scope): CallContext {
  const { run } = scope.cell.module;
  const { workspace } = run.layout;
  const resolve = (relative: string): string | undefined => {
    const path = pathWithin(run.root.module.directory, relative);
    if (path !== undefined) (scope.cell.dataPaths ??= []).push(path, workspace.realPath(path));
    return path;
  };
  return {
    range: call.range,
    readFile(relative: string): string | undefined {
      // A path that does not start from `path.module` is relative to a root, and this run has none.
      const isRootless =
        run.pass !== "values" && !relative.startsWith(".") && !run.layout.outline.roots.has(run.root.module.directory);
      const path = isRootless ? undefined : resolve(relative);
      return path === undefined ? undefined : workspace.tree.read(path);
    },
    isUtf8: (relative) => workspace.tree.isUtf8(resolve(relative) ?? ""),
    listFiles(relative: string): string[] | undefined {
      const path = resolve(relative);
      return path !== undefined && workspace.tree.list(path) ? filesUnder(workspace.tree, path) : undefined;
    },
    renderTemplate: (text, variables) => renderTemplate(text, variables, scope),
  };
}

function filesUnder(tree: FileTree, directory: string): string[] {
  return (tree.list(directory) ?? []).flatMap(({ name, kind, target }) => {
    if (kind === "file") return [name];
    return target === undefined ? filesUnder(tree, posix.join(directory, name)).map((path) => `${name}/${path}`) : [];
  });
}

const templateIn = memoizedByText((text: string): Expression | undefined => {
  const template = parseTemplate("", text);
  if (template.kind === "failure") return undefined;
  // A template that renders another could do so for ever.
  const rendersAnother = descendants(template).some((node) => node.kind === "call" && node.name.includes("template"));
  return rendersAnother ? undefined : template;
});

/** A template that fails outside its loops is opaque, like any other fault that is not ours to report. */
function renderTemplate(text: string, variables: ReadonlyMap<string, Value>, outer: Scope): Value {
  const unrendered = opaque(OPAQUE, "a template that tfloop cannot render");
  const template = templateIn(text);
  if (!template || freeVariables(template).some(({ name }) => !variables.has(name))) return unrendered;

  const empty: Scope = changed(outer, "binding", undefined);
  const scope = [...variables].reduce((inner, [name, value]) => bind(inner, { name, value }), empty);
  const { result, log } = attempt(scope, (inner) => evaluate(template, inner));
  const inLoop = log.faults.find(
    ({ kind, scope: { binding }, wakesWith }) => wakesWith === undefined && (kind === "not-iterable" || binding?.loop),
  );
  if (inLoop) {
    const reason = prose`a loop in its template fails on line ${placeOf(inLoop.expr.range, text).line}`;
    throw new Rejection({ kind: "failure", reason, inLoop: true });
  }
  return log.fails ? unrendered : { ...result, origin: undefined };
}
