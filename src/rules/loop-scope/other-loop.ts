import { distinct, only } from "../../base/collections";
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { bindingsOf, moduleOf, type Fault } from "../../eval";
import { firstArgument, keepsElements, pickedFrom } from "../../hcl/patterns";
import { argumentOf, dottedName } from "../../hcl/queries";
import { fieldUses, parentOf } from "../../project/queries";
import { edited, elementName, freshName, operand, replace, spaced, withoutArgument } from "../../repair/edits";
import type { Proposal } from "../../repair/proposal";
import type { Edit } from "../../report/fix";
import type { RuleContext } from "../support/context";

/** Rewrites reads that belong to another kind of loop than the one that they stand in. */
export function readOwnElement(faults: readonly Fault<"undeclared">[], context: RuleContext): Proposal | undefined {
  const edits = faults.map((fault) =>
    fault.root === "count"
      ? forCountIndex(fault, context)
      : fault.root === "each"
        ? forEach(fault, context)
        : undefined,
  );
  return edits.every((edit) => edit !== undefined)
    ? { kind: "mechanical", title: prose`Read this loop's own element`, edits }
    : undefined;
}

/** `list[count.index]`, left over in a block that now has `for_each`. */
function forCountIndex({ expr, scope }: Fault<"undeclared">, context: RuleContext): Edit | undefined {
  const module = moduleOf(scope);
  const loopArgument = scope.cell.source.declaration?.loop?.value;
  const parent = parentOf(expr, module);
  const indexed = pickedFrom(parent);
  if (!loopArgument || !parent || !indexed) return undefined;
  const keepsMembers = loopArgument.kind === "for" && context.text(loopArgument.value) === loopArgument.valueName.name;
  const list = firstArgument("toset", loopArgument) ?? (keepsMembers ? loopArgument.collection : loopArgument);
  const other = module.declarations.get(dottedName(indexed) ?? "")?.loop;
  if (context.text(indexed) === context.text(list)) return replace(parent, "each.value");
  const isInStep = other?.name === "for_each" && context.text(other.value) === context.text(loopArgument);
  return isInStep && parent.kind === "index" ? replace(expr, "each.key") : undefined;
}

/** `each.value` in a `for` expression, or in a block that counts a list. */
function forEach({ expr, name, scope }: Fault<"undeclared">, context: RuleContext): Edit | undefined {
  const bindings = bindingsOf(scope);
  const loop = only(distinct(bindings.map((binding) => binding.loop)));
  const variable = name === "value" ? loop?.valueName : name === "key" ? loop?.keyName : undefined;
  if (variable) return replace(expr, variable.name);
  const list = firstArgument("length", scope.cell.source.declaration?.loop?.value);
  const isCounted = only(bindings)?.name === "count" && name === "value";
  return list && isCounted ? replace(expr, `${operand(list, context)}[count.index]`) : undefined;
}

/** An output with `for_each` becomes a map with the same keys. */
export function loopInOutput(faults: readonly Fault<"undeclared">[], context: RuleContext): Proposal | undefined {
  const [first] = faults;
  if (first?.root !== "each") return undefined;
  const module = moduleOf(first.scope);
  const output = [...module.outputs.values()].find(({ range }) => contains(range, first.expr.range));
  const [loopArgument, value] = [output?.body.attributes.get("for_each"), output && argumentOf(output, "value")];
  const uses = output && fieldUses("each", output.body, module);
  if (!loopArgument || !value || !uses?.every(({ range }) => contains(value.range, range))) return undefined;
  const [key, item] = [freshName("key", value), freshName(elementName(loopArgument.value, "value"), value)];
  return {
    kind: "mechanical",
    title: prose`Give a map with an entry for each element`,
    edits: [
      withoutArgument(loopArgument, context),
      replace(
        value,
        `{ for ${key}, ${item} in${spaced(context.text(loopArgument.value))} : ${key} => ${edited(
          value,
          uses.map((use) => replace(use, use.name === "key" ? key : item)),
          context,
        )} }`,
      ),
    ],
  };
}

/** `count.index` as a number, in a block that now loops over the members of a list. */
export function positionInList(faults: readonly Fault<"undeclared">[], context: RuleContext): Proposal | undefined {
  const loopArgument = faults[0]?.scope.cell.source.declaration?.loop?.value;
  const keepsMembers = loopArgument?.kind === "for" && !loopArgument.condition && keepsElements(loopArgument);
  const list = keepsMembers ? loopArgument.collection : firstArgument("toset", loopArgument);
  if (!list || !dottedName(list) || !faults.every(({ root, name }) => root === "count" && name === "index"))
    return undefined;
  const position = `index(${context.text(list)}, each.value)`;
  return {
    kind: "guess",
    title: prose`Find the element's position in the list`,
    edits: faults.map((fault) => forCountIndex(fault, context) ?? replace(fault.expr, position)),
    effect: prose`The number changes when an earlier member of ${context.text(list)} is added or removed.`,
  };
}
