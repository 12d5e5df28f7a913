import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { currentSchema, type Evaluation, type Fault } from "../../eval";
import type { Expression, ObjectLiteral } from "../../hcl/ast";
import { branchesOf, literalString } from "../../hcl/queries";
import { unwrap } from "../../hcl/walk";
import { after, before, lastCharacter } from "../../repair/edits";
import type { Proposal } from "../../repair/proposal";
import type { Edit } from "../../report/fix";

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
