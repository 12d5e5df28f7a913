import { jsonText } from "../../functions/json";
import { isPlain } from "../../functions/arguments";
import type { Block, Expression } from "../../hcl/ast";
import { parseConfig } from "../../hcl/parser/parse";
import { argumentOf, literalString } from "../../hcl/queries";
import { descendants, unwrap } from "../../hcl/walk";
import type { GivenValue } from "../../project/deployment";
import { opaqueFrom } from "../../values/pending";
import { isPrimitive, OPAQUE, STRING, type Type } from "../../values/type";
import { annotated, isPending, NULL, object, opaque, string, tuple, type Value } from "../../values/value";
import type { ConfigFile } from "./config-file";
import { CHECKOUT } from "./files";
import { entriesOf, hasUnseenKeys, unseenPartOf } from "./merge";
import { constantOf } from "./reading";

/** A unit's inputs, apart from the null ones, which travel in a var file and so have another precedence. */
export function inputsOf(unit: ConfigFile): { asText: Map<string, GivenValue>; nulls: Map<string, GivenValue> } {
  const [asText, nulls] = [new Map<string, GivenValue>(), new Map<string, GivenValue>()];
  const written = unit.layers.flatMap(({ body }) => body.attributes.get("inputs")?.value ?? []);
  const items = new Map(written.flatMap(itemsOf));
  for (const [name, value] of entriesOf(unit.inputs())) {
    const expr = items.get(name) ?? value.origin ?? written.at(-1);
    if (expr) (value.kind === "null" ? nulls : asText).set(name, givenAsText(value, expr));
  }
  return { asText, nulls };
}

/** The items that are written out in `{ a = 1 }` or `merge(local.common, { a = 1 })`. */
function itemsOf(written: Expression): [string, Expression][] {
  const expr = unwrap(written);
  if (expr.kind === "call" && expr.name === "merge") return expr.args.flatMap(itemsOf);
  return expr.kind === "object" ? expr.items.map(({ key, value }) => [literalString(key) ?? "", value]) : [];
}

/** A value that goes to Terraform as `TF_VAR_name` or `-var`: a string as it is, anything else as JSON. */
export function givenAsText(value: Value, expr: Expression): GivenValue {
  return { expr, valueFor: (type, variable) => withOrigin(arriving(throughJson(value), type, variable), expr) };
}

const withOrigin = (value: Value, expr: Expression): Value => (value.origin ? value : annotated(value, expr, false));

/** Terraform takes the text as it is for a variable with a primitive type or none, and otherwise parses it. */
function arriving(value: Value, type: Type, variable: Block): Value {
  if (value.kind === "null") return value;
  if (isPrimitive(type) || !argumentOf(variable, "type")) {
    if (value.kind === "string") return value;
    return annotated(isPlain(value) ? string(jsonText(value)) : opaqueFrom([value], STRING), value.origin, false);
  }
  if (value.kind === "string") return parsed(value.value);
  return value.kind === "opaque" ? opaqueFrom([value]) : value;
}

function parsed(text: string): Value {
  const body = parseConfig("", `value = ${text.trim()}\n`);
  const expr = body.kind === "body" && body.attributes.size === 1 ? body.attributes.get("value")?.value : undefined;
  const isConstant = expr && descendants(expr).every(({ kind }) => kind !== "call" && kind !== "for");
  const value = isConstant ? constantOf(expr) : opaque();
  return isPlain(value) ? throughJson(value, false) : opaque(OPAQUE, "an input whose text Terraform cannot parse");
}

/** What is left of a value that is written out and read again: no sets, lists, maps, typed nulls or marks. */
export function throughJson(value: Value, keepsOrigins = true): Value {
  return annotated(reread(value, keepsOrigins), keepsOrigins ? value.origin : undefined, false);
}

function reread(value: Value, keepsOrigins: boolean): Value {
  if (hasUnseenKeys(value)) {
    const part = unseenPartOf(value);
    const because = part?.kind === "opaque" && !part.failed ? part.because : "an input that does not evaluate";
    return opaque(isPending(value) && isPrimitive(value.type) ? value.type : OPAQUE, because);
  }
  switch (value.kind) {
    case "null":
      return NULL;
    case "string":
      return value.value.includes(CHECKOUT) ? opaque(STRING, "the checkout's path") : value;
    case "sequence":
      // The opaque members of a set may turn out to be equal, or to sort anywhere.
      if (value.type.kind === "set" && !isPlain(value)) return opaqueFrom([value]);
      return tuple(value.items.map((item) => throughJson(item, keepsOrigins)));
    case "mapping":
      return object([...value.entries].map(([key, member]) => [key, throughJson(member, keepsOrigins)]));
    default:
      return value;
  }
}
