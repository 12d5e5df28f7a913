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
import { OPAQUE } from "../../values/type";
import { opaque, type Value } from "../../values/value";
import { tryToEvaluate } from "./expression";
import { bind, changed, type Scope } from "./scope";

/** A call's view of the files. `resolve` gives a path's place in the tree, or undefined for one that leaves it. */
export class CallSite implements CallContext {
  constructor(
    readonly range: Range,
    private readonly scope: Scope,
    protected readonly tree: FileTree,
    protected readonly resolve: (relative: string) => string | undefined,
  ) {}

  readFile(relative: string): Buffer | undefined {
    const path = this.resolve(relative);
    const bytes = path === undefined ? undefined : this.tree.bytes(path);
    return bytes && !areEncrypted(bytes) ? bytes : undefined;
  }

  listFiles(relative: string): string[] | undefined {
    const path = this.resolve(relative);
    return path !== undefined && this.tree.list(path) ? filesUnder(this.tree, path) : undefined;
  }

  renderTemplate(text: string, variables: ReadonlyMap<string, Value>): Value {
    return renderTemplate(text, variables, this.scope);
  }
}

export function filesUnder(tree: FileTree, directory: string): string[] {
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

function renderTemplate(text: string, variables: ReadonlyMap<string, Value>, outer: Scope): Value {
  const template = templateIn(text);
  if (!template) return opaque(OPAQUE, "a template that tfloop cannot render");
  const lineOf = ({ range }: Expression): number => placeOf(range, text).line;
  // Terraform looks for every name first, even in a branch that is not taken.
  const missing = freeVariables(template).find(({ name }) => !variables.has(name));
  if (missing) {
    const reason = prose`its template reads ${missing.name} on line ${lineOf(missing)}, and is not given it`;
    throw new Rejection({ kind: "failure", reason, argument: 1 });
  }

  const empty: Scope = changed(outer, "binding", undefined);
  const scope = [...variables].reduce((inner, [name, value]) => bind(inner, { name, value }), empty);
  const { result, log } = tryToEvaluate(template, scope);
  const inLoop = log.faults.find(
    ({ kind, scope: { binding }, latent }) => !latent && (kind === "not-iterable" || binding?.loop),
  );
  if (inLoop) {
    const reason = prose`a loop in its template fails on line ${lineOf(inLoop.expr)}`;
    throw new Rejection({ kind: "failure", reason, inLoop: true });
  }
  const fault = log.faults.find(({ latent }) => !latent);
  if (fault) throw new Rejection({ kind: "failure", reason: prose`its template fails on line ${lineOf(fault.expr)}` });
  return { ...result, origin: undefined };
}
