import { memoizedWeakly } from "../../base/memoized";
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

/** What a `variable` block says, which every instance of its module asks again. */
interface VariableSettings {
  readonly isSensitive: boolean;
  readonly isNullable: boolean;
  readonly fallback: Expression | undefined;
  /** A default that reads nothing and records nothing, as nearly all do, is the same for every instance. */
  plainDefault: Value | undefined;
}

export const variableSettings = memoizedWeakly((variable: Block): VariableSettings => ({
  isSensitive: isSensitive(variable),
  isNullable: literalOf(argumentOf(variable, "nullable")) !== false,
  fallback: argumentOf(variable, "default"),
  plainDefault: undefined,
}));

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
  const own = variableSettings(variable);
  const scope = changed(outer, "secret", own.isSensitive);
  const instance = scope.cell.instance;
  const given = instance.input(name, variable, scope);
  const takesDefault = given === undefined || (given.kind === "null" && !own.isNullable);

  let value = takesDefault ? own.plainDefault : given;
  if (!value && own.fallback) value = defaultValue(own.fallback, variable, scope);
  value ??= opaqueMeeting(variableType(variable, scope), `var.${name}`);
  if (instance.run.marks === "sensitive") return markIf(value, scope.secret);
  return markIf(instance.caller ? value : unmarkDeep(value), isEphemeral(variable));
}

const DATA: ReadonlySet<Expression["kind"]> = new Set(["literal", "number", "tuple", "object"]);

function defaultValue(expr: Expression, variable: Block, scope: Scope): Value {
  const value = asInput(evaluate(expr, scope), expr, variable, scope);
  const { faults, facts } = scope.log;
  const isPlain = faults.length + facts.length === 0 && descendants(expr).every(({ kind }) => DATA.has(kind));
  if (isPlain) variableSettings(variable).plainDefault = value;
  return value;
}
