import { set } from "../values/set";
import { DYNAMIC, STRING, type Type } from "../values/type";
import { NULL, isWhollyKnown, membersOf, object, opaque, unknown, type Cause, type Value } from "../values/value";
import type { AttributeSchema } from "./schema";

/** What the user's code sets in one instance. */
interface Configuration {
  readonly arguments: ReadonlyMap<string, Value>;
  readonly blocks: readonly unknown[];
}

interface Planned {
  readonly body: Configuration;
  readonly type: Type;
  readonly cause: () => Cause;
}

type Behaviour = (planned: Planned) => Value | undefined;

const TIME_PARTS = ["id", "unix", "year", "month", "day", "hour", "minute", "second"];

/** What these attributes hold in a plan, where it does not follow from the schema. Each was seen in a real plan. */
const BEHAVIOUR = new Map<string, ReadonlyMap<string, Behaviour>>([
  ["time_static", new Map(TIME_PARTS.map((part) => [part, partOfGivenTime]))],
  ["aws_route53_zone", new Map([["name", zoneName]])],
  [
    "aws_acm_certificate",
    new Map<string, Behaviour>([
      ["subject_alternative_names", ({ body, type }) => certificateNames(body) ?? opaque(type)],
      ["domain_validation_options", validationOptions],
    ]),
  ],
]);

export function behaviourOf(resourceType: string, attribute: string): Behaviour | undefined {
  return BEHAVIOUR.get(resourceType)?.get(attribute);
}

/** Providers add marks over time, but these have been secrets in every release that can mark one. */
export function isSensitiveAttribute(name: string, { sensitive }: AttributeSchema, isCurrent: boolean): boolean {
  return sensitive && (isCurrent || /^secret_(string|binary|data)$|(^|_)password$|^private_key_pem$/.test(name));
}

/** An ARN or an Azure id, which no conversion turns into a number. */
export function isNeverNumeric(resourceType: string, attribute: string): boolean {
  return attribute === "arn" || (attribute === "id" && resourceType.startsWith("azurerm_"));
}

/** The whole planned object, for the resource types that need no schema. */
export function builtInResource(resourceType: string): typeof terraformData | undefined {
  return resourceType === "terraform_data" ? terraformData : undefined;
}

/** It is built into Terraform, so it has just these attributes, and none has a hidden default. */
function terraformData(body: Configuration, causeOf: (attribute: string) => Cause): Value {
  const input = body.arguments.get("input") ?? NULL;
  // With no input there is nothing to wait for, and an opaque input may be none.
  const mayBeAbsent = input.kind === "null" || input.kind === "opaque";
  const value = object([
    ["id", unknown(STRING, [causeOf("id")], { notNull: true })],
    ["input", input],
    ["output", mayBeAbsent ? { ...input, sensitive: false } : unknown(input.type, [causeOf("output")])],
    ["triggers_replace", body.arguments.get("triggers_replace") ?? NULL],
  ]);
  // Code that sets anything else is written for a newer Terraform.
  const isNewer = body.blocks.length > 0 || [...body.arguments.keys()].some((name) => !value.entries.has(name));
  return isNewer && value.type.kind === "object" ? { ...value, type: { ...value.type, open: true } } : value;
}

/** A time that the code gives is taken apart during the plan. */
function partOfGivenTime({ body, type }: Planned): Value | undefined {
  const kind = body.arguments.get("rfc3339")?.kind;
  return kind === "string" || kind === "opaque" ? opaque(type) : undefined;
}

/** The provider drops a final dot and lowers the case. */
function zoneName({ body }: Planned): Value | undefined {
  const name = body.arguments.get("name");
  return name?.kind === "string" && /\.$|[A-Z]/.test(name.value) ? opaque(STRING) : undefined;
}

function certificateNames(body: Configuration): Value | undefined {
  const domain = body.arguments.get("domain_name");
  const others = body.arguments.get("subject_alternative_names") ?? NULL;
  const names = [domain ?? NULL, ...membersOf(others)];
  return isWhollyKnown(others) && names.every(({ kind }) => kind === "string") ? set(STRING, names) : undefined;
}

/** With DNS validation there is one member for each name, and its `domain_name` is known. */
function validationOptions({ body, type, cause }: Planned): Value {
  const names = certificateNames(body);
  const method = body.arguments.get("validation_method");
  if (!names || method?.kind !== "string" || method.value !== "DNS") return opaque(type, "the certificate's names");
  const record = ["name", "type", "value"].map(
    (part) => [`resource_record_${part}`, unknown(STRING, [cause()])] as const,
  );
  const options = membersOf(names).map((name) => object([["domain_name", name], ...record]));
  return set(options[0]?.type ?? DYNAMIC, options);
}
