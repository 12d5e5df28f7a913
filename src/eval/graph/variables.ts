import type { Block, Expression } from "../../hcl/ast";
import { argumentOf, literalOf } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import { convert } from "../../values/convert";
import type { Type } from "../../values/type";
import { markIf, opaqueMeeting, unmarkDeep, type Value } from "../../values/value";
import { constraintOf } from "../expr/constraint";
import { evaluate } from "../expr/expression";
import { changed, fail, observe } from "../expr/scope";
import type { Scope } from "./records";

export function variableType(variable: Block, scope: Scope): Type {
  return constraintOf(argumentOf(variable, "type"), scope);
}

export const isSensitive = (block: Block): boolean => isSet(block, "sensitive");
export const isEphemeral = (block: Block): boolean => isSet(block, "ephemeral");

function isSet({ body }: Block, name: string): boolean {
  const setting = body.attributes.get(name);
  return setting !== undefined && String(literalOf(setting.value)) === "true";
}

/** Converts what a caller, a var file or the default gives to the variable's type. */
export function asInput(value: Value, expr: Expression, variable: Block, scope: Scope): Value {
  const type = variableType(variable, scope);
  const converted = convert(value, type);
  if (converted.kind === "mismatch") {
    const marked = markIf(value, isSensitive(variable));
    return fail(scope, expr, { kind: "wrong-type", use: "input", value: marked, mismatch: converted });
  }
  noteIfNeverNumeric(value, type, expr, scope);
  return converted;
}

export function noteIfNeverNumeric(value: Value, type: Type, expr: Expression, scope: Scope): void {
  const isBareId = value.kind === "unknown" && value.neverNumeric;
  if (isBareId && type.kind === "number") observe(scope, expr, { kind: "never-numeric", value });
}

export function evaluateVariable(name: string, variable: Block, outer: Scope): Value {
  const scope = changed(outer, "secret", isSensitive(variable));
  const instance = scope.cell.instance;
  const given = instance.input(name, variable, scope);
  const takesDefault =
    given === undefined || (given.kind === "null" && literalOf(argumentOf(variable, "nullable")) === false);
  const fallback = argumentOf(variable, "default");

  let value = takesDefault ? undefined : given;
  if (takesDefault && fallback) value = defaultValue(fallback, variable, scope);
  value ??= opaqueMeeting(variableType(variable, scope), `var.${name}`);
  if (instance.run.marks === "sensitive") return markIf(value, scope.secret);
  return markIf(instance.caller ? value : unmarkDeep(value), isEphemeral(variable));
}

const DATA: ReadonlySet<Expression["kind"]> = new Set(["literal", "number", "tuple", "object"]);
const plainDefaults = new WeakMap<Block, Value>();

/** A default that reads nothing and records nothing, as nearly all do, is the same for every instance. */
function defaultValue(expr: Expression, variable: Block, scope: Scope): Value {
  const known = plainDefaults.get(variable);
  if (known) return known;
  const value = asInput(evaluate(expr, scope), expr, variable, scope);
  const { faults, facts } = scope.log;
  const isPlain = faults.length + facts.length === 0 && descendants(expr).every(({ kind }) => DATA.has(kind));
  if (isPlain) plainDefaults.set(variable, value);
  return value;
}
