import { namesOf } from "../../addresses/references";
import { distinct, type Group } from "../../base/collections";
import { listOf, prose } from "../../base/prose";
import { moduleOf, ownBlock, type Fault, type Scope } from "../../eval";
import type { Expression, Index } from "../../hcl/ast";
import { dottedName } from "../../hcl/queries";
import { attributesOf, withSteps } from "../../project/queries";
import { isRequiredArgument } from "../../repair/argument-schemas";
import { after, before, elementName, freshName, loopOver, narrowed, replace } from "../../repair/edits";
import type { Proposal } from "../../repair/proposal";
import { show } from "../../values/describe";
import type { RuleContext } from "../support/context";
import { instanceKeyIn } from "../support/wording";

/** An optional argument can go without a match, so its instance stays. */
export function nullForNull(expr: Index, scope: Scope, context: RuleContext): Proposal | undefined {
  const whole = withSteps(expr, moduleOf(scope));
  const isArgument = attributesOf(moduleOf(scope)).some(({ value }) => value === whole);
  if (!isArgument || isRequiredArgument(scope) || !dottedName(expr.key)?.startsWith("each.value.")) return undefined;
  return {
    kind: "guess",
    title: prose`Leave the argument unset where there is no match`,
    edits: [before(whole, `${context.text(expr.key)} == null ? null : `)],
    effect: prose`${scope.argument} is null wherever ${context.text(expr.key)} is.`,
  };
}

export function filterNulls(expr: Index, faults: Group<Fault>, context: RuleContext): Proposal | undefined {
  const path = dottedName(expr.key);
  const loopArgument = ownBlock(faults[0].scope)?.declaration.loop?.value;
  // A null that only a nested block or an inner loop meets is no reason to drop the whole instance.
  if (!loopArgument || !path || faults[0].scope.binding?.name !== "each" || !/^each\.value($|\.)/.test(path))
    return undefined;
  const steps = path.slice("each.value".length);
  const dropped = distinct(
    faults
      .flatMap(({ scope }) => instanceKeyIn(scope) ?? [])
      .filter(({ kind }) => kind === "string")
      .map((key) => show(key)),
  );
  const proposal: Omit<Proposal, "edits"> = {
    kind: "guess",
    title: prose`Leave out the elements that have no match`,
    effect:
      dropped.length > 0
        ? prose`There will be no instance for ${listOf(dropped)}.`
        : prose`There will be no instance where ${path} is null.`,
  };

  if (loopArgument.kind === "for" && !loopArgument.groups && dottedName(loopArgument.value)) {
    const test = `${context.text(loopArgument.value)}${steps} != null`;
    const { condition } = loopArgument;
    return {
      ...proposal,
      edits: [
        condition ? replace(condition, narrowed(condition, test, context)) : after(loopArgument.value, ` if ${test}`),
      ],
    };
  }
  const [key, value] = [
    freshName("key", loopArgument),
    freshName(steps ? elementName(loopArgument, "value") : nounFor(expr.collection), loopArgument),
  ];
  return {
    ...proposal,
    edits: loopOver(
      loopArgument,
      `{ for ${key}, ${value} in`,
      ` : ${key} => ${value} if ${value}${steps} != null }`,
      context,
    ),
  };
}

/** `group` for `azurerm_network_security_group.all`, and `firewall` for `module.firewalls`. */
function nounFor(collection: Expression): string {
  const [first = "", second = ""] = namesOf(collection);
  const root = first === "data" ? second : first;
  return root.includes("_") && root !== "terraform_data"
    ? root.slice(root.lastIndexOf("_") + 1)
    : elementName(collection, "match");
}
