import { only, type Group } from "../../base/collections";
import { prose } from "../../base/prose";
import type { Fault } from "../../eval";
import { rootOf } from "../../hcl/walk";
import { dottedName } from "../../project/queries";
import { fillAttributes } from "../../repair/dynamic-blocks";
import { hasAttribute } from "./wrong-name";
import { pickFromSplat } from "../instance-reference/fixes";
import { keyFor } from "../../repair/keys/key-attributes";
import type { Proposal } from "../../repair/proposal";
import { argumentName } from "../../repair/argument-schemas";
import { after, replace, step, wrap } from "../../repair/edits";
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
