import { prose } from "../../base/prose";
import { lookUp, type Evaluation, type Fault } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { firstArgument, isNull, withoutToset } from "../../hcl/patterns";
import { branchesOf, callTo, dottedName } from "../../hcl/queries";
import { isEmptyLiteral, stepBase } from "../../hcl/walk";
import { after, elementName, freshName, narrowed, operand, replace, spaced, wrap } from "../../repair/edits";
import { emptyOf, typeLoopedOver } from "../../repair/loops";
import type { Proposal } from "../../repair/proposal";
import { isUndecided } from "../../values/type";

/** A loop over null becomes a loop over nothing. */
export function orEmpty(fault: Fault<"loop-argument" | "not-iterable">, evaluation: Evaluation): Proposal | undefined {
  const { expr, collection } = fault;
  const title = prose`Take null for empty`;
  // An untyped null says nothing of its shape, and the loop's other rounds do.
  const type = isUndecided(collection.type) ? typeLoopedOver(expr, evaluation) : collection.type;
  const empty = emptyOf(type);
  if (!type || !empty) return undefined;
  const [opening, closing] =
    fault.kind === "loop-argument" && empty === "[]" && type.kind !== "set" ? ["toset(", ")"] : ["", ""];

  const nullBranch = branchesOf(expr).find(isNull);
  if (nullBranch)
    return { kind: "mechanical", title, edits: [replace(nullBranch, empty), ...wrap(expr, opening, closing)] };
  // A `dynamic` over one object that may be absent does not mean a loop over its attributes.
  if (collection.type.kind === "object") return undefined;
  const [tried, fallback, more] = callTo("try", expr)?.args ?? [];
  if (tried && fallback && !more && !isUndecided(collection.type) && cannotFail(tried, fault))
    return {
      kind: isEmptyLiteral(fallback) ? "mechanical" : "guess",
      title,
      edits: [replace(expr, `${opening}coalesce(${evaluation.text(tried)}, ${empty})${closing}`)],
    };
  const members = withoutToset(expr);
  return { kind: "mechanical", title, edits: wrap(members, `${opening}coalesce(`, `, ${empty})${closing}`) };
}

/** On a variable, or a declared attribute of an element, `try` has nothing to catch. */
function cannotFail(path: Expression, { scope }: Fault): boolean {
  const base = dottedName(stepBase(path) ?? path) ?? "";
  return path.kind === "attribute" && (base === "var" || lookUp(scope, base.replace(/\.value$/, "")) !== undefined);
}

export function withoutNulls(expr: Expression, evaluation: Evaluation): Proposal {
  const title = prose`Leave out the nulls`;
  const list = withoutToset(expr);
  if (list.kind === "for" && !list.key) {
    const test = `${operand(list.value, evaluation)} != null`;
    const checked = firstArgument("can", list.condition);
    if (!list.condition) return { kind: "mechanical", title, edits: [after(list.value, ` if${spaced(test)}`)] };
    const isVain = checked && evaluation.text(checked) === evaluation.text(list.value);
    return {
      kind: isVain ? "guess" : "mechanical",
      title,
      edits: [replace(list.condition, isVain ? test : narrowed(list.condition, test, evaluation))],
    };
  }
  const name = freshName(elementName(list), list);
  return {
    kind: "mechanical",
    title,
    edits: [replace(expr, `toset([for ${name} in${spaced(evaluation.text(list))} : ${name} if ${name} != null])`)],
  };
}
