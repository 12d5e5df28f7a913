import { allDistinct, only } from "../../base/collections";
import { prose } from "../../base/prose";
import { moduleOf, type Fault, type Scope } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { firstArgument, withoutToset } from "../../hcl/patterns";
import { branchesOf, literalString } from "../../hcl/queries";
import { isEmptyLiteral } from "../../hcl/walk";
import { parentOf } from "../../project/queries";
import { replace, wrap } from "../../repair/edits";
import { ElementUses } from "../../repair/keys/element-uses";
import type { Proposal } from "../../repair/proposal";
import { staticKeyFixes } from "../../repair/unknown-keys";
import { keyTextOf } from "../../values/members";
import { elementType, isSequenceType } from "../../values/type";
import { hasUnknown, membersOf } from "../../values/value";
import type { RuleContext } from "../support/context";
import { asKeyed, withSourceKeys } from "./keyed-collection";
import { orEmpty, withoutNulls } from "./nulls";
import { asCount, asToggle, countInstead } from "./switches";

const TAKES_A_POSITION = ["cidrsubnet", "cidrhost", "element"];

/** Ways to turn what a loop was given into what it takes. */
export function collectionFixes(
  fault: Fault<"loop-argument" | "not-iterable">,
  context: RuleContext,
): (Proposal | undefined)[] {
  const { collection, expr, scope } = fault;
  if (fault.kind === "not-iterable") {
    if (collection.kind === "null") return fault.by === "splat" ? [] : [orEmpty(fault, context)];
    return fault.by === "dynamic" ? [asToggle(expr, collection, scope, context)] : [];
  }
  if (fault.loopArgument.name === "count") return [asCount(expr, collection, context)];
  if (collection.kind === "null") return [orEmpty(fault, context)];
  if (fault.refusal === "null-element") return [withoutNulls(expr, context)];
  if (elementType(collection.type).kind === "string" && hasUnknown(collection)) return staticKeyFixes(fault, context);

  if (collection.origin && takesEmptyListForMap(fault))
    return [{ kind: "mechanical", title: prose`Write "none" as ${"{}"}`, edits: [replace(collection.origin, "{}")] }];

  const rekeys = scope.cell.source.declaration && [scope.cell.source.declaration];
  if (readsPosition(fault, context)) return [];
  const proposal =
    countInstead(fault, context) ??
    fromString(fault) ??
    withoutOuterList(fault, context) ??
    withSourceKeys(fault, context) ??
    asKeyed(expr, collection, context);
  return [proposal && { ...proposal, rekeys }];
}

/** `[]` stands in for a map, in a block that reads attributes which no member of a set of strings has. */
function takesEmptyListForMap({ collection: { origin, type }, scope }: Fault<"loop-argument">): boolean {
  const readsAttribute = usesOfEach("values", scope).some(
    (use) => parentOf(use, moduleOf(scope))?.kind === "attribute",
  );
  return type.kind === "tuple" && origin !== undefined && isEmptyLiteral(origin) && readsAttribute;
}

/** The block takes `each.key` for a position in the list, which no other key would give it. */
function readsPosition({ expr, scope }: Fault<"loop-argument">, context: RuleContext): boolean {
  return usesOfEach("keys", scope).some((key) => {
    const parent = parentOf(key, moduleOf(scope));
    if (parent?.kind === "binary") return ["+", "-", "*", "/", "%"].includes(parent.operator);
    if (parent?.kind === "index") return context.text(parent.collection) === context.text(expr);
    return parent?.kind === "call" && TAKES_A_POSITION.includes(parent.name) && parent.args.at(-1) === key;
  });
}

/** A file that was not decoded, or one name. Text with separators in it could be meant in several ways. */
function fromString({ expr, collection }: Fault<"loop-argument">): Proposal | undefined {
  if (collection.kind !== "string") return undefined;
  const path = firstArgument("file", expr);
  const ending = literalString(path?.kind === "template" ? path.parts.at(-1) : path) ?? "";
  const decoder = ending.endsWith(".json") ? "jsondecode" : /\.ya?ml$/.test(ending) ? "yamldecode" : undefined;
  if (decoder) return { kind: "mechanical", title: prose`Decode the file`, edits: wrap(expr, `${decoder}(`, ")") };
  const isName = /^[\w./:@-]+$/.test(collection.value) && branchesOf(expr).length === 1;
  return isName
    ? { kind: "guess", title: prose`Make a set of that one value`, edits: wrap(expr, "toset([", "])") }
    : undefined;
}

/** Lists inside the list, in a block that does not take them apart as it would a pair. */
function withoutOuterList(
  { expr, collection, scope }: Fault<"loop-argument">,
  context: RuleContext,
): Proposal | undefined {
  const list = withoutToset(expr);
  const members = membersOf(collection);
  const isTakenApart = usesOfEach("values", scope).some((use) => {
    const parent = parentOf(use, moduleOf(scope));
    return parent?.kind === "index" || parent?.kind === "call" || parent?.kind === "for";
  });
  const isWrapped = list.kind === "tuple" && list.items.some((item) => item.kind !== "tuple");
  if (!isWrapped || isTakenApart || !members.some(({ type }) => isSequenceType(type))) return undefined;
  const names = members.flatMap((member) => (member.kind === "sequence" ? member.items : [member]));
  if (!names.every(({ kind }) => kind === "string") || !allDistinct(names.map(keyTextOf))) return undefined;
  const sole = only(list.items);
  return {
    kind: "mechanical",
    title: prose`Loop over the members of the inner list`,
    edits: [replace(expr, `toset(${sole ? context.text(sole) : `flatten(${context.text(list)})`})`)],
  };
}

function usesOfEach(field: "keys" | "values", scope: Scope): readonly Expression[] {
  const { declaration } = scope.cell.source;
  return (declaration && ElementUses.of([declaration], moduleOf(scope))?.[field]) ?? [];
}
