import { distinct } from "../../base/collections";
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { currentSchema, type Evaluation, type Fault } from "../../eval";
import type { Expression, ObjectLiteral } from "../../hcl/ast";
import { branchesOf, callTo, literalString } from "../../hcl/queries";
import { childrenOf } from "../../hcl/walk";
import { withItems } from "../../repair/edits";
import type { Proposal } from "../../repair/proposal";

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
export function fillAttributes(fault: Fault, evaluation: Evaluation): Proposal | undefined {
  if (fault.kind !== "wrong-type" || fault.use !== "argument" || !fault.mismatch.missing) return undefined;
  const { expr, scope, mismatch } = fault;
  const { declaration } = scope.cell.source;
  const schema =
    declaration && currentSchema(scope.cell.instance, declaration)?.attributes.get(scope.argument)?.asBlock;
  const { origin } = mismatch.actual;
  const objects = distinct([
    ...objectsListedIn(expr),
    ...(origin?.kind === "object" && /\.(tf|tofu)$/.test(origin.range.path) ? [origin] : []),
  ]);
  if (!schema) return undefined;

  const missingIn = ({ items }: ObjectLiteral): string[] =>
    [...schema.attributes.keys()].filter((name) => !items.some(({ key }) => literalString(key) === name));
  if (objects.flatMap(missingIn).some((name) => NEVER_NULL.has(name))) return undefined;
  const nullsFor = (object: ObjectLiteral): string[] => missingIn(object).map((name) => `${name} = null`);
  const edits = objects.flatMap((object) => withItems(object, nullsFor(object), evaluation));
  // An object that is written elsewhere has other readers, and an attribute that the block lacks may be a misspelt one.
  const isPlain = objects.every(
    ({ range, items }) =>
      contains(expr.range, range) && items.every(({ key }) => schema.attributes.has(literalString(key) ?? "")),
  );
  const kind = isPlain ? "mechanical" : "guess";
  return edits.length > 0 ? { kind, title: prose`Set the missing attributes to ${"null"}`, edits } : undefined;
}

function objectsListedIn(expr: Expression): ObjectLiteral[] {
  return branchesOf(expr).flatMap((branch) => {
    if (branch.kind === "object") return [branch];
    if (branch.kind === "for") return objectsListedIn(branch.value);
    const isList = branch.kind === "tuple" || (callTo("concat", branch) ?? callTo("flatten", branch));
    return isList ? childrenOf(branch).flatMap(objectsListedIn) : [];
  });
}
