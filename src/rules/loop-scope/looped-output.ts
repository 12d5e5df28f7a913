import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { moduleOf, type Fault } from "../../eval";
import { argumentOf } from "../../hcl/queries";
import { fieldUses } from "../../project/queries";
import { edited, elementName, fieldsAs, freshName, withoutArgument } from "../../repair/edits";
import { printer } from "../../repair/printer";
import type { Proposal } from "../../repair/proposal";
import type { RuleContext } from "../support/context";

/** An output with `for_each` becomes a map with the same keys. */
export function loopInOutput(first: Fault<"undeclared">, context: RuleContext): Proposal | undefined {
  if (first.root !== "each") return undefined;
  const module = moduleOf(first.scope);
  const output = [...module.outputs.values()].find(({ range }) => contains(range, first.expr.range));
  const [loopArgument, value] = [output?.body.attributes.get("for_each"), output && argumentOf(output, "value")];
  const uses = output && fieldUses("each", output.body, module);
  if (!loopArgument || !value || !uses?.every(({ range }) => contains(value.range, range))) return undefined;
  const [key, item] = [freshName("key", value), freshName(elementName(loopArgument.value, "value"), value)];
  const entry = `${key} => ${edited(value, fieldsAs(uses, key, item), context)}`;
  const map = printer(context)(value)`{ for ${key}, ${item} in ${loopArgument.value} : ${entry} }`;
  const title = prose`Give a map with an entry for each element`;
  return { kind: "mechanical", title, edits: [withoutArgument(loopArgument, context), ...map] };
}
