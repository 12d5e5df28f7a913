import { only, type Group } from "../../base/collections";
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { currentSchema, moduleOf, type Evaluation, type Fault, type Scope } from "../../eval";
import type { Expression, ObjectLiteral } from "../../hcl/ast";
import { branchesOf, dottedName, literalString } from "../../hcl/queries";
import { descendants, rootOf, unwrap } from "../../hcl/walk";
import { argumentName } from "../../repair/argument-schemas";
import { after, before, lastCharacter, replace, step, wrap } from "../../repair/edits";
import { keyByValues, keyInStep } from "../../repair/keys/instance-keys";
import { keyFor } from "../../repair/keys/key-attributes";
import type { Proposal } from "../../repair/proposal";
import type { Edit } from "../../report/fix";
import { hasAttribute } from "../../values/members";
import { isPrimitive, isSequenceType } from "../../values/type";
import type { RuleContext } from "../support/context";
import { mergeNested, nestedFor } from "./nested-maps";
import { instancePerMember } from "./per-member";

/** Ways to give an argument, a key or a condition the type that it takes. */
export function typeFixes(
  fault: Fault<"wrong-type">,
  faults: Group<Fault>,
  context: RuleContext,
): (Proposal | undefined)[] {
  const { mismatch, expr, scope, use } = fault;
  const { actual, expected, missing, path } = mismatch;
  const isGiven = use === "argument" || use === "input";
  if (missing) return [use === "argument" ? fillAttributes(fault, context) : undefined];
  if (path.length > 0) return [isGiven ? withoutInnerList(fault, context) : undefined];
  if (actual.kind === "null") return [use === "condition" ? nullAsFalse(fault, context) : undefined];
  if (use === "key") return [keyByAttribute(fault, faults)];
  if (dottedName(expr) === "each.value" && nestedFor(scope)) return mergeNested(scope, context);

  const sole = expr.kind === "tuple" ? only(expr.items) : undefined;
  if (sole && isPrimitive(expected))
    return [{ kind: "mechanical", title: prose`Give it the value itself`, edits: [replace(expr, context.text(sole))] }];
  if (!isGiven) return [];
  if (isPrimitive(expected))
    return [pickFromSplat(expr, scope, context), namedAttribute(fault), instancePerMember(fault, context)];
  return isSequenceType(expected) && isPrimitive(actual.type)
    ? [{ kind: "guess", title: prose`Give it a list of that one value`, edits: wrap(expr, "[", "]") }]
    : [];
}

/** A list in brackets is a list of lists. */
function withoutInnerList({ expr, value, mismatch }: Fault<"wrong-type">, context: RuleContext): Proposal | undefined {
  const isNested = mismatch.path.length === 1 && isSequenceType(value.type) && isSequenceType(mismatch.actual.type);
  if (!isNested || isSequenceType(mismatch.expected)) return undefined;
  const sole = expr.kind === "tuple" ? only(expr.items) : undefined;
  return sole
    ? { kind: "mechanical", title: prose`Give it the list itself`, edits: [replace(expr, context.text(sole))] }
    : { kind: "mechanical", title: prose`Flatten the list of lists`, edits: wrap(expr, "flatten(", ")") };
}

function nullAsFalse({ expr, value }: Fault<"wrong-type">, context: RuleContext): Proposal | undefined {
  if (!dottedName(expr) || value.type.kind !== "bool") return undefined;
  return {
    kind: "guess",
    title: prose`Take null for false`,
    edits: [after(expr, " == true")],
    effect: prose`Where ${context.text(expr)} is not set, it counts as false.`,
  };
}

/** `{ for user in users : user => user }`. */
function keyByAttribute({ expr, scope, value }: Fault<"wrong-type">, faults: Group<Fault>): Proposal | undefined {
  const members = faults.flatMap((fault) =>
    fault.kind === "wrong-type" && fault.scope.cell === scope.cell ? [fault.value] : [],
  );
  const isKey = scope.binding?.loop?.kind === "for" && scope.binding.loop.key === expr;
  const key = isKey && expr.kind === "variable" ? keyFor(expr.name, members, value.type) : undefined;
  return key
    ? { kind: "guess", title: prose`Key each member by what names it`, edits: [replace(expr, key)] }
    : undefined;
}

/** `subnet_id = each.value`, where the element is a whole subnet. The argument's name says which part it wants. */
function namedAttribute({ expr, scope, value }: Fault<"wrong-type">): Proposal | undefined {
  const words = argumentName(scope).split("_");
  const name = words.map((_, first) => words.slice(first).join("_")).find((ending) => hasAttribute(value, ending));
  return name && rootOf(expr)
    ? { kind: "guess", title: prose`Give it the ${name}`, edits: [after(expr, step(name))] }
    : undefined;
}

/** The schema does not say which attributes of such a block are required. Providers refuse null for these. */
const NEVER_NULL = new Set([
  "from_port",
  "to_port",
  "protocol",
  "rule_no",
  "action",
  "name",
  "priority",
  "direction",
  "access",
  "next_hop_type",
  "address_prefixes",
  "tenant_id",
  "object_id",
]);

/** Adds the attributes that block syntax would have filled in. */
function fillAttributes({ expr, scope, mismatch }: Fault<"wrong-type">, evaluation: Evaluation): Proposal | undefined {
  const { declaration } = scope.cell.source;
  const schema =
    declaration && currentSchema(scope.cell.instance, declaration)?.attributes.get(scope.argument)?.asBlock;
  const { origin } = mismatch.actual;
  const objects = new Set([
    ...objectsListedIn(expr),
    ...(origin?.kind === "object" && /\.(tf|tofu)$/.test(origin.range.path) ? [origin] : []),
  ]);
  if (!schema) return undefined;

  const edits: Edit[] = [];
  for (const object of objects) {
    const missing = [...schema.attributes.keys()].filter(
      (name) => !object.items.some(({ key }) => literalString(key) === name),
    );
    if (missing.some((name) => NEVER_NULL.has(name))) return undefined;
    const last = object.items.at(-1);
    const lines = missing.map((name) => `${name} = null`);
    if (!last || lines.length === 0) continue;
    const closesOnOwnLine = evaluation.text({ ...object.range, start: last.value.range.end }).includes("\n");
    edits.push(
      closesOnOwnLine
        ? before(lastCharacter(object), `${lines.join("\n")}\n`)
        : after(last.value, `, ${lines.join(", ")}`),
    );
  }
  // An object that is written elsewhere has other readers, and an attribute that the block lacks may be a misspelt one.
  const isPlain = [...objects].every(
    ({ range, items }) =>
      contains(expr.range, range) && items.every(({ key }) => schema.attributes.has(literalString(key) ?? "")),
  );
  const kind = isPlain ? "mechanical" : "guess";
  return edits.length > 0 ? { kind, title: prose`Set the missing attributes to ${"null"}`, edits } : undefined;
}

function objectsListedIn(expr: Expression): ObjectLiteral[] {
  return branchesOf(expr).flatMap((branch) => {
    if (branch.kind === "object") return [branch];
    const members =
      branch.kind === "tuple"
        ? branch.items
        : branch.kind === "for"
          ? [branch.value]
          : branch.kind === "call" && ["concat", "flatten"].includes(branch.name)
            ? branch.args
            : [];
    return members.flatMap((member) => objectsListedIn(unwrap(member)));
  });
}

/** `other[*].id` for an argument that takes one, in a block that counts in step with the other. */
function pickFromSplat(expr: Expression, scope: Scope, evaluation: Evaluation): Proposal | undefined {
  if (expr.kind !== "splat") return undefined;
  const declaration = moduleOf(scope).declarations.get(dottedName(expr.source) ?? "");
  const block = declaration && scope.cell.instance.blocks.get(declaration);
  const key =
    block &&
    declaration.loop &&
    (keyInStep(block, declaration.loop.value, scope, evaluation) ?? keyByValues(block, scope));
  const star = descendants(expr.each).find(({ kind }) => kind === "splat-item");
  return key && star
    ? { kind: "guess", title: prose`Pick the instance with ${`[${key}]`}`, edits: [replace(star, `[${key}]`)] }
    : undefined;
}
