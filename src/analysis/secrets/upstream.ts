import { variableNameOf } from "../../addresses/references";
import { memoized, memoizedWeakly } from "../../base/memoized";
import { contains } from "../../base/range";
import { reachable } from "../../base/collections";
import type { Run } from "../../eval";
import type { Block, Expression, GetAttribute, Variable } from "../../hcl/ast";
import { argumentOf, attributesIn, dynamicOf, dottedName, literalString } from "../../hcl/queries";
import { childrenOf, descendants, freeVariables } from "../../hcl/walk";
import type { Loader } from "../../project/loader";
import { localAt } from "../../project/loop-queries";
import { resolveCall } from "../../project/resolver";
import { callsIn, type Declaration, type Module } from "../../project/module";
import { ancestorsOf } from "../../project/queries";
import { declaredSecrets, markingsIn } from "./declared";

/** The attribute that is secret, at any depth of a value. Undefined if the whole value is. */
type Part = string | undefined;

/**
 * What a module's code passes to `sensitive()`, to a secret output, or to a secret variable of a module that it calls.
 * This is read from the syntax, since a loop that fails never carries its values as far as their mark.
 */
class Upstream {
  /** By the address of a variable or local, or by the block whose `for_each` holds them. */
  readonly parts = new Map<string | Declaration, Set<Part>>();
  /** Every attribute that is secret in some value. */
  readonly attributes = new Set<string>();
  readonly literals: Expression[] = [];

  constructor(private readonly module: Module) {}

  trace(expr: Expression | undefined, part?: Part): void {
    if (!expr) return;
    if (part !== undefined) this.attributes.add(part);
    if (expr.kind === "literal" || expr.kind === "number") {
      if (part === undefined) this.literals.push(expr);
    } else if (expr.kind === "variable") this.traceElement(expr, part);
    else if (expr.kind === "attribute") this.traceAttribute(expr, part);
    else for (const [input, within] of inputsOf(expr, part)) this.trace(input, within);
  }

  private traceAttribute(expr: GetAttribute, part: Part): void {
    const { object, name } = expr;
    if (object.kind !== "variable" || this.loopBinding(object, object.name)) this.trace(object, part ?? name);
    else if (object.name === "var") this.add(`var.${name}`, part);
    else if (object.name === "local") this.add(`local.${name}`, part, this.module.locals.get(name)?.value);
    else if (name === "value") this.traceIterator(expr, object.name, part);
  }

  private add(holder: string | Declaration, part: Part, written?: Expression): void {
    const parts = this.parts.get(holder) ?? new Set();
    if (parts.has(part)) return;
    this.parts.set(holder, parts.add(part));
    this.trace(written, part);
  }

  /** The `db` of `for db in var.dbs`. */
  private traceElement(variable: Variable, part: Part): void {
    const loop = this.loopBinding(variable, variable.name);
    if (loop?.valueName.name === variable.name) this.trace(loop.collection, part);
  }

  private loopBinding(use: Expression, name: string): Loop | undefined {
    return ancestorsOf(use, this.module).find(
      (node): node is Loop =>
        (node.kind === "for" || node.kind === "template-for") &&
        [node.keyName?.name, node.valueName.name].includes(name) &&
        use.range.start >= node.collection.range.end,
    );
  }

  /** `each.value`, or the same of a dynamic block's iterator. */
  private traceIterator({ range }: Expression, name: string, part: Part): void {
    const encloses = (block: Block): boolean => contains(block.range, range);
    for (const declaration of this.module.declarations.values()) {
      const { block, loop } = declaration;
      if (name === "each" && loop && attributesIn(block.body).some((each) => contains(each.range, range)))
        this.add(declaration, part, loop.value);
      if (name === "each" || !encloses(block)) continue;
      const around = [...reachable([block], ({ body }) => body.blocks.filter(encloses))];
      const dynamic = around
        .filter((each) => each.type === "dynamic" && each.body.blocks.some(encloses))
        .map(dynamicOf)
        .findLast(({ iterator }) => iterator === name);
      this.trace(dynamic?.forEach?.value, part);
    }
  }
}

/** The operands whose values end up in the result, as keys and conditions do not, with the secret part of each. */
function inputsOf(expr: Expression, part: Part): [Expression | undefined, Part][] {
  if (expr.kind === "index") return [[expr.collection, part ?? literalString(expr.key)]];
  if (expr.kind === "splat")
    return [[expr.source, part ?? (expr.each.kind === "attribute" ? expr.each.name : undefined)]];
  if (expr.kind === "object")
    return expr.items.map(({ key, value }) => [
      value,
      (literalString(key) ?? dottedName(key)) === part ? undefined : part,
    ]);
  if (expr.kind === "for") return [[expr.value, part]];
  if (expr.kind === "conditional") return [expr.whenTrue, expr.whenFalse].map((branch) => [branch, part]);
  if (expr.kind !== "call" || expr.name !== "lookup") return childrenOf(expr).map((child) => [child, part]);
  const [map, key, fallback] = expr.args;
  return [
    [map, part ?? literalString(key)],
    [fallback, part],
  ];
}

type Loop = Extract<Expression, { kind: "for" | "template-for" }>;

/** For every module that the run's root calls, with or without instances. */
export function upstreamIn({ project, root }: Run): ReadonlyMap<Module, Upstream> {
  return upstreamsBy(project.loader)(root.module);
}

const upstreamsBy = memoizedWeakly((loader: Loader) => memoized((root: Module) => traceFrom(root, loader)));

function traceFrom(root: Module, loader: Loader): ReadonlyMap<Module, Upstream> {
  const found = new Map<Module, Upstream>();
  const visit = (module: Module, callers: readonly string[]): Upstream => {
    const known = found.get(module);
    if (known) return known;
    // For a module that calls itself.
    found.set(module, new Upstream(module));
    const calls = callsIn(module).flatMap((call): Callee[] => {
      const path = [...callers, call.name];
      const called = resolveCall(loader, { root: root.directory, key: path.join("."), caller: module, call });
      return called ? [{ call, called, inner: visit(called, path) }] : [];
    });
    const upstream = upstreamOf(module, calls, loader);
    found.set(module, upstream);
    return upstream;
  };
  visit(root, []);
  return found;
}

interface Callee {
  readonly call: Declaration;
  readonly called: Module;
  readonly inner: Upstream;
}

/** What was last traced in a module. It holds for every root that finds the same modules behind the calls. */
const latest = new WeakMap<Module, { readonly calls: readonly Callee[]; readonly upstream: Upstream }>();

function upstreamOf(module: Module, calls: readonly Callee[], loader: Loader): Upstream {
  const known = latest.get(module);
  const isSame = ({ call, inner }: Callee, position: number): boolean =>
    call === calls[position]?.call && inner === calls[position].inner;
  if (known?.calls.length === calls.length && known.calls.every(isSame)) return known.upstream;

  const upstream = new Upstream(module);
  for (const { args } of markingsIn(module, loader)) upstream.trace(args[0]);
  for (const { block } of declaredSecrets(module).outputs) {
    const value = argumentOf(block, "value");
    if (value && !mayInheritMark(value, module)) upstream.trace(value);
  }
  for (const { call, called, inner } of calls) {
    for (const { name } of declaredSecrets(called).variables) upstream.trace(argumentOf(call.block, name));
    for (const { name, value } of call.block.body.attributes.values())
      for (const part of inner.parts.get(`var.${name}`) ?? []) upstream.trace(value, part);
  }
  latest.set(module, { calls, upstream });
  return upstream;
}

/** Terraform demands the mark on `"${var.user}:${random_password.a.result}"`, which makes no secret of the user. */
function mayInheritMark(value: Expression, module: Module): boolean {
  const localsIn = (expr: Expression): Expression[] => descendants(expr).flatMap((node) => localAt(node, module) ?? []);
  const isSecret = (node: Expression): boolean =>
    declaredSecrets(module).variables.some(({ name }) => name === variableNameOf(node));
  return [...reachable([value], localsIn)].some(
    (expr) =>
      freeVariables(expr).some(({ name }) => !["var", "local", "path"].includes(name)) ||
      descendants(expr).some(isSecret),
  );
}
