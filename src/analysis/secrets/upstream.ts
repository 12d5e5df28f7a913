import { contains } from "../../base/range";
import { reachable } from "../../base/collections";
import type { Run } from "../../eval";
import type { Block, Expression, Variable } from "../../hcl/ast";
import { argumentOf, attributesIn, dynamicOf, dottedName, literalString } from "../../hcl/queries";
import { childrenOf, descendants, freeVariables } from "../../hcl/walk";
import { downloadedModule } from "../../project/downloaded";
import type { Declaration, Module } from "../../project/module";
import { ancestorsOf } from "../../project/queries";
import { declarationsIn, markingsIn } from "./declared";

/** The attribute that is secret, at any depth of a value. Undefined if the whole value is. */
type Part = string | undefined;

/**
 * What a module's code passes to `sensitive()`, to a secret output, or to a secret variable of a module that it calls.
 * This is read from the syntax, since a loop that fails never carries its values as far as their mark.
 */
export class Upstream {
  /** By the address of a variable or local, or by the block whose `for_each` holds them. */
  readonly parts = new Map<string | Declaration, Set<Part>>();
  /** Every attribute that is secret in some value. */
  readonly attributes = new Set<string>();
  readonly literals: Expression[] = [];

  constructor(private readonly module: Module) {}

  trace(expr: Expression | undefined, part?: Part): void {
    if (!expr) return;
    if (part !== undefined) this.attributes.add(part);
    switch (expr.kind) {
      case "literal":
      case "number":
        if (part === undefined) this.literals.push(expr);
        return;
      case "variable":
        return this.traceElement(expr, part);
      case "attribute": {
        const root = expr.object.kind === "variable" ? expr.object.name : undefined;
        if (root === "var") return this.add(`var.${expr.name}`, part);
        if (root === "local") return this.add(`local.${expr.name}`, part, this.module.locals.get(expr.name)?.value);
        if (root !== undefined && !this.loopBinding(expr.object, root))
          return expr.name === "value" ? this.traceIterator(expr, root, part) : undefined;
        return this.trace(expr.object, part ?? expr.name);
      }
      case "index":
        return this.trace(expr.collection, part ?? literalString(expr.key));
      case "splat":
        return this.trace(expr.source, part ?? (expr.each.kind === "attribute" ? expr.each.name : undefined));
      case "object":
        for (const { key, value } of expr.items)
          this.trace(value, (literalString(key) ?? dottedName(key)) === part ? undefined : part);
        return;
      case "for":
        return this.trace(expr.value, part);
      case "conditional":
        return [expr.whenTrue, expr.whenFalse].forEach((branch) => this.trace(branch, part));
      case "call":
        if (expr.name !== "lookup") break;
        this.trace(expr.args[0], part ?? literalString(expr.args[1]));
        return this.trace(expr.args[2], part);
    }
    for (const child of childrenOf(expr)) this.trace(child, part);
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

type Loop = Extract<Expression, { kind: "for" | "template-for" }>;

/** For every module that the run's root calls, with or without instances. */
export function upstreamIn({ project: { loader }, root }: Run): ReadonlyMap<Module, Upstream> {
  const found = new Map<Module, Upstream>();
  const visit = (module: Module, callers: readonly string[]): Upstream => {
    const known = found.get(module);
    if (known) return known;
    const upstream = new Upstream(module);
    found.set(module, upstream);
    for (const { args } of markingsIn(module, loader)) upstream.trace(args[0]);
    for (const address of declarationsIn(module).outputs) {
      const output = module.outputs.get(address.slice("output.".length));
      const value = output && argumentOf(output, "value");
      if (value && !mayInheritMark(value, module)) upstream.trace(value);
    }
    for (const call of module.declarations.values()) {
      if (call.mode !== "module") continue;
      const path = [...callers, call.name];
      const called =
        loader.localModule(module, call) ?? downloadedModule(loader, root.module.directory, path.join("."), call);
      if (!called) continue;
      const given = (address: string): Expression | undefined => argumentOf(call.block, address.slice("var.".length));
      for (const address of declarationsIn(called).variables) upstream.trace(given(address));
      for (const [holder, parts] of [...visit(called, path).parts])
        if (typeof holder === "string" && holder.startsWith("var."))
          for (const part of [...parts]) upstream.trace(given(holder), part);
    }
    return upstream;
  };
  visit(root.module, []);
  return found;
}

/** Terraform demands the mark on `"${var.user}:${random_password.a.result}"`, which makes no secret of the user. */
function mayInheritMark(value: Expression, module: Module): boolean {
  const namesIn = (expr: Expression): string[] => descendants(expr).flatMap((node) => dottedName(node) ?? []);
  const localsIn = (expr: Expression): Expression[] =>
    namesIn(expr).flatMap(
      (name) => (name.startsWith("local.") && module.locals.get(name.slice("local.".length))?.value) || [],
    );
  return [...reachable([value], localsIn)].some(
    (expr) =>
      freeVariables(expr).some(({ name }) => !["var", "local", "path"].includes(name)) ||
      namesIn(expr).some((name) => declarationsIn(module).variables.includes(name)),
  );
}
