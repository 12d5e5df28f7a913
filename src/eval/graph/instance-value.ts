import { memoized } from "../../base/memoized";
import { generatedType } from "../../hcl/queries";
import type { Declaration } from "../../project/module";
import type { AttributeSchema, BlockSchema, NestedBlockSchema, ResourceSchema } from "../../providers";
import { behaviourOf, builtInResource, isNeverNumeric, isSensitiveAttribute } from "../../providers/behaviour";
import { isKnownAtPlan } from "../../providers/known-at-plan";
import { convert } from "../../values/convert";
import { unknownFrom } from "../../values/pending";
import { BOOL, NUMBER, OPAQUE, objectType, settledType, type ObjectType, type Type } from "../../values/type";
import { list, mapping, markIf, opaque, sortedMapping, unknown, type Cause, type Value } from "../../values/value";
import type { Deferral } from "./deferral";
import type { EvaluatedBody, Instance } from "./records";

interface PlannedInstance {
  readonly declaration: Declaration;
  readonly instance: Instance;
  readonly isCurrent: boolean;
  readonly hasKnownDefaults: boolean;
  readonly deferral?: Deferral;
}

/** For another major version of the provider, whose objects may have attributes that our table lacks. */
const UNLISTED: ObjectType = { ...objectType([]), open: true };

/** The object that a reference to this instance yields in a plan from empty state. */
export function instanceValue(
  declaration: Declaration,
  instance: Instance,
  found: ResourceSchema | undefined,
  deferral?: Deferral,
): Value {
  const { schema, isCurrent = false, hasKnownDefaults = false } = found ?? {};
  if (instance.body === undefined || (declaration.mode !== "managed" && !deferral)) {
    return schema ? readResult(declaration, schema, isCurrent) : opaque(OPAQUE, declaration.address);
  }
  const planned = { declaration, instance, isCurrent, hasKnownDefaults, deferral };
  if (!schema) return objectWithoutSchema(instance.body, planned);
  const builtIn = builtInResource(declaration.type);
  if (builtIn) return builtIn(instance.body, (name) => causeOf(name, planned));
  return objectOf(schema, instance.body, "", planned);
}

/** A data source that is read during the plan holds whatever the cloud says. */
function readResult({ address }: Declaration, schema: BlockSchema, isCurrent: boolean): Value {
  if (!isCurrent) {
    const secrets = [...schema.attributes].filter(([name, attribute]) => isSensitiveAttribute(name, attribute, false));
    const entries = secrets.map(([name]) => [name, markIf(opaque(OPAQUE, `${address}.${name}`), true)] as const);
    return entries.length > 0 ? mapping(UNLISTED, entries) : opaque(OPAQUE, address);
  }
  const entries = new Map<string, Value>();
  schema.type.attributes.forEach((type, name) => {
    const value = opaque(settledType(type, OPAQUE), `${address}.${name}`);
    entries.set(name, markIf(value, schema.attributes.get(name)?.sensitive));
  });
  return sortedMapping(schema.type, entries);
}

/** With no schema, what the code sets is all that we know. Whatever else is read is most likely computed. */
function objectWithoutSchema(body: EvaluatedBody, planned: PlannedInstance): Value {
  const { declaration, deferral } = planned;
  const hidden = (name: string): Value => opaque(OPAQUE, `${declaration.address}.${name}`);
  const blockTypes = declaration.block.body.blocks.map(generatedType);
  const entries = [...body.arguments].map(([name, value]): [string, Value] => {
    if (value.kind === "unknown") return [name, markIf(unknownFrom([value], OPAQUE, { vague: true }), value.sensitive)];
    // The provider converts it to a type that we do not know. Only text that is no number or bool has to stay as it is.
    const staysText =
      value.kind === "string" && [NUMBER, BOOL].every((type) => convert(value, type).kind === "mismatch");
    return [name, staysText ? value : markIf(hidden(name), value.sensitive)];
  });
  const unlisted = memoized((name: string): Value => {
    if (!deferral && isKnownAtPlan(declaration.type, name)) return hidden(name);
    const cause = causeOf(name, planned);
    return unknown(OPAQUE, [deferral ? cause : { ...cause, presumed: true }], { vague: true });
  });
  return mapping({ ...UNLISTED, unlisted }, [...blockTypes.map((name) => [name, hidden(name)] as const), ...entries]);
}

function objectOf(schema: BlockSchema, body: EvaluatedBody, path: string, planned: PlannedInstance): Value {
  const { isCurrent } = planned;
  const entries = new Map<string, Value>();
  schema.type.attributes.forEach((type, name) => {
    const nested = isCurrent ? schema.blocks.get(name) : undefined;
    const attribute = schema.attributes.get(name);
    if (nested) entries.set(name, blocksValue(name, nested, type, body, path, planned));
    else if (attribute) {
      const value = attributeValue(path + name, attribute, body, name, planned);
      entries.set(name, markIf(value, isSensitiveAttribute(name, attribute, isCurrent)));
    }
  });
  return sortedMapping(isCurrent ? schema.type : UNLISTED, entries);
}

function causeOf(path: string, { declaration, instance, deferral }: PlannedInstance): Cause {
  return {
    kind: deferral ? "deferred" : "attribute",
    name: `${instance.address.text}.${path}`,
    attribute: { of: instance.address, path },
    range: declaration.block.labelsRange,
    waitsFor: [instance.address],
    ...deferral,
  };
}

function attributeValue(
  path: string,
  attribute: AttributeSchema,
  body: EvaluatedBody,
  name: string,
  planned: PlannedInstance,
): Value {
  const { declaration, isCurrent, deferral } = planned;
  // Major versions turn lists into sets and blocks into objects, but leave text as it is.
  const keepsItsType = isCurrent || attribute.type.kind === "string";
  const type = keepsItsType ? settledType(attribute.type, OPAQUE) : OPAQUE;
  const hidden = (): Value => opaque(isCurrent ? type : OPAQUE, `${declaration.address}.${path}`);

  const behaviour = declaration.mode === "managed" ? behaviourOf(declaration.type, path) : undefined;
  const special = behaviour?.({ body, type, cause: () => causeOf(path, planned) });
  if (special) return special;
  const configured = body.arguments.get(name);
  if (configured && configured.kind !== "null" && !attribute.writeOnly) {
    const converted = convert(configured, attribute.type);
    return converted.kind !== "mismatch" && keepsItsType ? converted : hidden();
  }
  // An optional attribute that is left out is null, or a default that the schema does not show.
  if (!attribute.computed || attribute.asBlock || (!deferral && isKnownAtPlan(declaration.type, path))) return hidden();

  // Only the provider sets it, as with `arn`. Older schemas call `id` optional, but nobody can set it.
  if (!attribute.optional || path === "id")
    return { ...unknown(type, [causeOf(path, planned)]), neverNumeric: isNeverNumeric(declaration.type, path) };
  // An optional and computed attribute that is left out, such as a bucket's name, is unknown or has a hidden default.
  // Defaults are switches, sizes and words from a list, so one that may serve as a key is taken to be unknown.
  const mayBeKey =
    isCurrent && attribute.type.kind !== "bool" && attribute.type.kind !== "number" && !path.includes(".");
  if (!mayBeKey) return hidden();
  const cause = causeOf(path, planned);
  return unknown(type, [planned.hasKnownDefaults || deferral ? cause : { ...cause, presumed: true }], { vague: true });
}

function blocksValue(
  name: string,
  nested: NestedBlockSchema,
  type: Type,
  body: EvaluatedBody,
  path: string,
  planned: PlannedInstance,
): Value {
  const written = body.blocks.filter((block) => block.type === name);
  const isCounted = body.dynamics.every(({ dynamic, outcome }) => dynamic.type !== name || outcome === "expanded");
  const isOrdered = nested.nesting === "list" || nested.nesting === "single";
  // An absent block is empty, null or unknown, and the schema does not say which.
  if (written.length === 0 || !isCounted || !isOrdered) {
    return opaque(settledType(type, OPAQUE), `${planned.declaration.address}.${path}${name}`);
  }
  const objects = written.map((block) => objectOf(nested.schema, block.body, `${path}${name}.`, planned));
  return nested.nesting === "single" && objects[0] ? objects[0] : list(nested.schema.type, objects);
}
