import type { Group } from "../../base/collections";
import { prose } from "../../base/prose";
import { moduleOf, type Evaluation, type Fault, type Scope } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { soleItem } from "../../hcl/patterns";
import { dottedName, referencesIn } from "../../hcl/queries";
import { descendants, isEmptyLiteral, rootOf } from "../../hcl/walk";
import { argumentName } from "../../repair/argument-schemas";
import { after, elementName, freshName, operand, replace, spaced, step, wrap } from "../../repair/edits";
import { keyByValues, keyInStep } from "../../repair/keys/instance-keys";
import { keyFor } from "../../repair/keys/key-attributes";
import { emptyOf } from "../../repair/loops";
import type { Proposal } from "../../repair/proposal";
import { hasAttribute } from "../../values/members";
import { isMappingType, isPrimitive, isSequenceType } from "../../values/type";
import type { RuleContext } from "../support/context";
import { fillAttributes } from "./missing-attributes";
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

  const sole = soleItem(expr);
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
  const sole = soleItem(expr);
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

/** A filter needs no common type, where a conditional does. */
export function filterInstead(
  { expr, whenTrue, whenFalse }: Fault<"branches">,
  context: RuleContext,
): Proposal | undefined {
  if (expr.kind !== "conditional") return undefined;
  const [source, { type }] = isEmptyLiteral(expr.whenFalse) ? [expr.whenTrue, whenTrue] : [expr.whenFalse, whenFalse];
  if (![expr.whenTrue, expr.whenFalse].some(isEmptyLiteral) || !isMappingType(type)) return undefined;
  // A filter reads the collection even when it is off, and the condition may be there to prevent that.
  if (referencesIn(source).some((reference) => referencesIn(expr.condition).includes(reference))) return undefined;
  const [key, value] = [freshName("key", expr), freshName(elementName(source, "value"), expr)];
  const test = source === expr.whenTrue ? context.text(expr.condition) : `!${operand(expr.condition, context)}`;
  const text = `{ for ${key}, ${value} in${spaced(context.text(source))} : ${key} => ${value} if${spaced(test)} }`;
  return {
    kind: "mechanical",
    title: prose`Filter the map in place of choosing between two`,
    edits: [replace(expr, text)],
    effect: prose`The map is read even where the condition turns it off, and its values keep their own types.`,
  };
}

/** "None" is written as a list beside a map, or as a map beside a list. */
export function matchEmptyBranch({ expr, whenTrue, whenFalse }: Fault<"branches">): Proposal | undefined {
  if (expr.kind !== "conditional") return undefined;
  const [off, { type }] = isEmptyLiteral(expr.whenFalse) ? [expr.whenFalse, whenTrue] : [expr.whenTrue, whenFalse];
  const empty = emptyOf(type);
  if (!empty || !isEmptyLiteral(off) || isMappingType(type) === (off.kind === "object")) return undefined;
  return {
    kind: "mechanical",
    title: prose`Write "none" as ${empty}, like the other result`,
    edits: [replace(off, empty)],
  };
}
