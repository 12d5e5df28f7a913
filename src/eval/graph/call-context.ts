import { posix } from "node:path";
import { memoizedByText } from "../../base/memoized";
import { prose } from "../../base/prose";
import { placeOf, type Range } from "../../base/range";
import { areEncrypted } from "../../files/encrypted";
import type { FileTree } from "../../files/file-tree";
import type { CallContext } from "../../functions/contract";
import { Rejection } from "../../functions/rejection";
import type { Expression } from "../../hcl/ast";
import { parseTemplate } from "../../hcl/parser/parse";
import { descendants, freeVariables } from "../../hcl/walk";
import { pathWithin } from "../../project/loader";
import { OPAQUE } from "../../values/type";
import { opaque, type Value } from "../../values/value";
import { evaluate } from "../expr/expression";
import { attempt, bind, changed, type Scope } from "../expr/scope";

/** Paths are relative to the root, where Terraform runs, and cannot leave the tree. */
export class CallSite implements CallContext {
  constructor(
    readonly range: Range,
    private readonly scope: Scope,
  ) {}

  readFile(relative: string): Buffer | undefined {
    const { pass, project, root } = this.scope.cell.instance.run;
    // A path that does not start from `path.module` is relative to a root, and this run has none.
    const isRootless =
      pass !== "values" && !relative.startsWith(".") && !project.graph.roots.has(root.module.directory);
    const path = isRootless ? undefined : this.resolve(relative);
    const bytes = path === undefined ? undefined : this.tree.bytes(path);
    return bytes && !areEncrypted(bytes) ? bytes : undefined;
  }

  isRemoved(relative: string): boolean {
    const { pass, project } = this.scope.cell.instance.run;
    // Types alone do not show that the file is ever read.
    const path = pass === "values" ? this.resolve(relative) : undefined;
    return path !== undefined && this.tree.bytes(path) === undefined && project.isRemoved(path);
  }

  listFiles(relative: string): string[] | undefined {
    const path = this.resolve(relative);
    return path !== undefined && this.tree.list(path) ? filesUnder(this.tree, path) : undefined;
  }

  renderTemplate(text: string, variables: ReadonlyMap<string, Value>): Value {
    return renderTemplate(text, variables, this.scope);
  }

  private get tree(): FileTree {
    return this.scope.cell.instance.run.project.loader.tree;
  }

  private resolve(relative: string): string | undefined {
    const { cell } = this.scope;
    const { root, project } = cell.instance.run;
    const path = pathWithin(root.module.directory, relative);
    if (path !== undefined) (cell.dataPaths ??= []).push(path, project.loader.realPath(path));
    return path;
  }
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
