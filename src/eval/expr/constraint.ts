import type { Expression, ObjectLiteral } from "../../hcl/ast";
import { literalString } from "../../hcl/queries";
import { unwrap } from "../../hcl/walk";
import { convert } from "../../values/convert";
import { BOOL, DYNAMIC, listType, mapType, NUMBER, OPAQUE, STRING, tupleType, type Type } from "../../values/type";
import { opaqueMeeting, type Value } from "../../values/value";
import { tryToEvaluate } from "./expression";
import type { Scope } from "./scope";

const KEYWORDS = new Map<string, Type>([
  ["string", STRING],
  ["number", NUMBER],
  ["bool", BOOL],
  ["any", DYNAMIC],
  ["list", listType(DYNAMIC)],
  ["map", mapType(DYNAMIC)],
]);

const constraints = new WeakMap<Expression, Type>();

/** Reads a `type` argument. A quoted keyword is read as its modern form, and what we cannot read is opaque. */
export function constraintOf(expr: Expression | undefined, scope: Scope): Type {
  if (expr === undefined) return DYNAMIC;
  const type = constraints.get(expr) ?? read(unwrap(expr), scope);
  constraints.set(expr, type);
  return type;
}

function read(expr: Expression, scope: Scope): Type {
  if (expr.kind !== "call")
    return KEYWORDS.get(expr.kind === "variable" ? expr.name : (literalString(expr) ?? "")) ?? OPAQUE;
  const { name } = expr;
  const [arg] = expr.args;
  if (arg === undefined) return OPAQUE;
  if (name === "list" || name === "set" || name === "map") return { kind: name, element: read(arg, scope) };
  if (name === "tuple" && arg.kind === "tuple") return tupleType(arg.items.map((item) => read(item, scope)));
  return name === "object" && arg.kind === "object" ? readObject(arg, scope) : OPAQUE;
}

function readObject({ items }: ObjectLiteral, scope: Scope): Type {
  const attributes = new Map<string, Type>();
  const optional = new Map<string, Value | undefined>();
  for (const { key, value } of items) {
    const name = literalString(key);
    if (name === undefined) return OPAQUE;
    const [inner, fallback] = value.kind === "call" && value.name === "optional" ? value.args : [];
    const type = read(inner ?? value, scope);
    attributes.set(name, type);
    if (inner) optional.set(name, fallback && defaultOf(fallback, type, scope));
  }
  return { kind: "object", attributes, optional };
}

function defaultOf(expr: Expression, type: Type, scope: Scope): Value {
  const value = convert(tryToEvaluate(expr, scope).result, type);
  return value.kind === "mismatch" ? opaqueMeeting(type) : value;
}
