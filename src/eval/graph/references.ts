import { posix } from "node:path";
import { joined } from "../../base/interned";
import { memoized, memoizedWeakly } from "../../base/memoized";
import type { Expression, GetAttribute, Index, Variable } from "../../hcl/ast";
import { literalString } from "../../hcl/queries";
import { rootOf } from "../../hcl/walk";
import type { Declaration, Module } from "../../project/module";
import { OPAQUE, STRING } from "../../values/type";
import { opaque, string, type Value } from "../../values/value";
import { failRegardless, lookUp } from "../expr/scope";
import { readCall, readOutput } from "./module-call";
import type { Scope } from "./records";

const PREFIXES = new Set(["data", "ephemeral", "resource"]);
const BUILT_IN_ROOTS = new Set(["var", "local", "module", "path", "terraform", "tofu", "self", "action", ...PREFIXES]);

/** A bare name that no loop defines. */
export function resolveName(expr: Variable, scope: Scope): Value {
  return BUILT_IN_ROOTS.has(expr.name)
    ? opaque()
    : failRegardless(scope, expr, { kind: "undeclared", root: expr.name });
}

/** The value, if the expression is a whole reference such as `var.x` or `data.a.b`, or a step that is part of one. */
export function resolveReference(expr: GetAttribute | Index, scope: Scope): Value | undefined {
  const isAttribute = expr.kind === "attribute";
  const base = isAttribute ? expr.object : expr.collection;
  if (isAttribute && base.kind === "variable") return readNamed(base.name, expr, scope);
  const root = rootOf(base)?.name;
  if (root === undefined || root === "var" || root === "local" || lookUp(scope, root)) return undefined;
  return resolveDeclared(expr, base, scope);
}

/** For a chain of steps that starts at a resource, a data source or a module call. */
function resolveDeclared(expr: GetAttribute | Index, base: Expression, scope: Scope): Value | undefined {
  const { module } = scope.cell.instance;
  const prefixed = expr.kind === "attribute" ? prefixedAddress(expr) : undefined;
  if (prefixed !== undefined) return readDeclaration(prefixed, expr, scope);

  const declaration = declarationAt(base, module);
  if (declaration && declaration.mode !== "module") {
    if (readsOwnAbsentInstance(expr, declaration, scope)) return opaque();
    const isMisread = declaration.loop ? expr.kind === "attribute" : expr.kind === "index" && isInstanceKey(expr.key);
    return isMisread ? failRegardless(scope, expr, { kind: "instance-key", declaration }) : undefined;
  }
  if (expr.kind !== "attribute") return undefined;
  if (declaration) return declaration.loop ? undefined : readOutput(declaration, undefined, expr, scope);
  // Terraform depends on one output alone only when the instance key is a literal.
  const call = base.kind === "index" ? declarationAt(base.collection, module) : undefined;
  if (base.kind !== "index" || call?.mode !== "module") return undefined;
  const key = base.key.kind === "number" ? Number(base.key.text) : base.key.kind === "literal" ? base.key.value : null;
  return typeof key === "string" || typeof key === "number" ? readOutput(call, key, expr, scope) : undefined;
}

/** Terraform checks the attribute after `r.x` or `r.x["a"]` against the schema, before it evaluates anything. */
export function namesInstance(expr: Expression, scope: Scope): boolean {
  const isKeyed = expr.kind === "index" && (expr.key.kind === "literal" || expr.key.kind === "number");
  const isBound = (name: string): boolean => lookUp(scope, name) !== undefined;
  const declaration = declarationAt(isKeyed ? expr.collection : expr, scope.cell.instance.module, isBound);
  return declaration?.mode === "managed" && isKeyed === (declaration.loop !== undefined);
}

const isNever = (): boolean => false;

/** The resource, data source or module call that the expression names, with no further step. */
export function declarationAt(
  expr: Expression,
  module: Module,
  isBound: (name: string) => boolean = isNever,
): Declaration | undefined {
  if (expr.kind !== "attribute") return undefined;
  const { object } = expr;
  const address =
    object.kind === "variable" && !isBound(object.name)
      ? joined(object.name, expr.name)
      : prefixedAddress(expr, isBound);
  return address === undefined || module.ambiguous.has(address) ? undefined : module.declarations.get(address);
}

function prefixedAddress(
  { object, name }: GetAttribute,
  isBound: (name: string) => boolean = isNever,
): string | undefined {
  if (object.kind !== "attribute" || object.object.kind !== "variable") return undefined;
  const prefix = object.object.name;
  if (!PREFIXES.has(prefix) || isBound(prefix)) return undefined;
  return joined(prefix === "resource" ? object.name : joined(prefix, object.name), name);
}

/** Terraform calls it a cycle only if the instance is there. Otherwise it is a failed index, which `try` may hide. */
function readsOwnAbsentInstance(expr: GetAttribute | Index, declaration: Declaration, { cell }: Scope): boolean {
  if (expr.kind !== "index" || cell.source.kind !== "resource" || cell.source.declaration !== declaration) return false;
  const written = expr.key.kind === "number" ? expr.key.text : literalString(expr.key);
  return (
    written !== undefined &&
    !cell.instance.blocks.get(declaration)?.instances.some(({ key }) => String(key) === written)
  );
}

function isInstanceKey(key: Expression): boolean {
  if (key.kind === "number" || key.kind === "literal") return true;
  return (
    key.kind === "attribute" &&
    key.object.kind === "variable" &&
    ["count.index", "each.key"].includes(`${key.object.name}.${key.name}`)
  );
}

function readNamed(root: string, expr: GetAttribute, scope: Scope): Value {
  const { instance } = scope.cell;
  const { module, run } = instance;
  const { name } = expr;
  if (module.ambiguous.size > 0 && module.ambiguous.has(`${root}.${name}`))
    return opaque(OPAQUE, `${root}.${name}, which is declared twice`);
  if (root === "var") return instance.variable(name)?.read(scope, expr) ?? opaque(OPAQUE, `var.${name}`);
  if (root === "local") return instance.local(name)?.read(scope, expr) ?? undeclared(root, expr, scope);

  const address = joined(root, name);
  switch (root) {
    case "path":
      if (name === "module") return string(pathsFrom(run.root.module)(instance.directory));
      return name === "root" && run.plansRoot ? string(".") : opaque(STRING, address);
    case "terraform":
    case "tofu": {
      const workspace = run.deployment?.workspace;
      if (name !== "workspace") return opaque(OPAQUE, address);
      return workspace === undefined ? opaque(STRING, address) : string(workspace);
    }
    default:
      if (module.declarations.has(address) || BUILT_IN_ROOTS.has(root)) return readDeclaration(address, expr, scope);
      return undeclared(root, expr, scope);
  }
}

const pathsFrom = memoizedWeakly((root: Module) =>
  memoized((directory: string): string => posix.relative(`/${root.directory}`, `/${directory}`) || "."),
);

function undeclared(root: string, expr: GetAttribute, scope: Scope): Value {
  const { module, run } = scope.cell.instance;
  const isLoopName = root === "each" || root === "count" || expr.name === "key" || expr.name === "value";
  // A resource that we do not find may be generated. Every resource type has an underscore.
  const mayExist = root.includes("_") || (root === "local" && run.project.isPartial(module));
  if (mayExist && (root === "local" || !isLoopName)) return opaque(OPAQUE, `${root}.${expr.name}`);
  return failRegardless(scope, expr, { kind: "undeclared", root, name: expr.name });
}

function readDeclaration(address: string, expr: Expression, scope: Scope): Value {
  const { instance } = scope.cell;
  const declaration = instance.module.declarations.get(address);
  if (!declaration || instance.module.ambiguous.has(address)) return opaque(OPAQUE, address);
  return declaration.mode === "module"
    ? readCall(declaration, expr, scope)
    : instance.resource(declaration).read(scope, expr);
}
