import { prose } from "../../base/prose";
import type { Fault } from "../../eval";
import { referencesIn } from "../../hcl/queries";
import { isEmptyLiteral } from "../../hcl/walk";
import { elementName, freshName, operand, replace, spaced } from "../../repair/edits";
import { emptyOf } from "../../repair/loops";
import type { Proposal } from "../../repair/proposal";
import { isMappingType } from "../../values/type";
import type { RuleContext } from "../support/context";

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
