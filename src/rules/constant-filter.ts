import { groupBy } from "../base/collections";
import { prose } from "../base/prose";
import { contains } from "../base/range";
import { moduleOf, type Fact } from "../eval";
import type { Expression } from "../hcl/ast";
import { firstArgument, sameExpression } from "../hcl/patterns";
import { argumentOf, callTo, literalOf, literalString } from "../hcl/queries";
import { descendants, unwrap } from "../hcl/walk";
import { variableAt } from "../project/loop-queries";
import type { Module } from "../project/module";
import { ancestorsOf } from "../project/queries";
import { replace } from "../repair/edits";
import { isCollection } from "../values/type";
import type { RuleContext } from "./support/context";
import type { Rule } from "./support/rule";
import { aType, snippet } from "./support/wording";

export const constantFilter: Rule = {
  id: "constant-filter",
  usualSeverity: "warning",
  summary: "A comparison with `[]` or `{}` that never changes",
  *check(context) {
    // With values, an untyped input could be a list for one caller and a tuple for the next.
    if (context.run.pass !== "types") return;
    for (const facts of groupBy(context.facts("empty-comparison"), ({ expr }) => expr).values()) {
      const [fact] = facts;
      const { comparison, empty, other, scope } = fact;
      const isProven = facts.every(({ other: { type } }) => isCollection(type) && !type.loose);
      if (!isProven || !decidesLoop(fact, context)) continue;

      const compared = empty === comparison.left ? comparison.right : comparison.left;
      const [name, literal] = [snippet(compared, context), snippet(empty, context)];
      const isInequality = comparison.operator === "!=";
      const byLength = `length(${context.text(unwrap(compared))}) ${isInequality ? ">" : "=="} 0`;
      // `terraform fmt` joins a bracket to the `if` before it.
      const gap = /\w/.test(
        context.text({ ...comparison.range, start: comparison.range.start - 1, end: comparison.range.start }),
      )
        ? " "
        : "";
      // length(null) fails the plan.
      const mayBeNull =
        facts.some(({ other: { kind } }) => kind === "null") || isNullByDefault(compared, moduleOf(scope));
      const isBesideLengthTest = ancestorsOf(comparison, moduleOf(scope))
        .flatMap((node) => (node.kind === "binary" ? descendants(node) : []))
        .flatMap((node) => firstArgument("length", node) ?? [])
        .some((measured) => sameExpression(measured, compared));
      if (isBesideLengthTest) continue;
      yield {
        severity: "warning",
        at: comparison.range,
        cell: scope.cell,
        argument: scope.argument,
        subject: name,
        headline: prose`This comparison is always ${[String(isInequality)]}`,
        detail: prose`${name} is ${aType(other.type)} and ${literal} is ${[unwrap(empty).kind === "tuple" ? "a tuple" : "an object"]}, so they differ even when both are empty. The loop runs as if ${name} were never empty.`,
        hint: mayBeNull ? prose`Compare its length with 0, after a test for null.` : prose`Compare its length with 0.`,
        fixes: () =>
          mayBeNull
            ? []
            : [
                {
                  kind: "mechanical",
                  title: prose`Compare the length`,
                  edits: [replace(comparison, gap + byLength)],
                  effect: prose`What the loop made for an empty ${name} goes away, as was meant.`,
                },
              ],
      };
    }
  },
};

function decidesLoop({ expr, scope }: Fact, context: RuleContext): boolean {
  const filter = scope.binding?.loop?.kind === "for" ? scope.binding.loop.condition : undefined;
  return context.decidesLoop(scope) || (filter !== undefined && contains(filter.range, expr.range));
}

/** A variable whose default is null, or an attribute that some variable declares `optional()` with no default. */
function isNullByDefault(expr: Expression, module: Module): boolean {
  const variable = variableAt(expr, module);
  if (variable) return literalOf(argumentOf(variable, "default")) === null;
  return [...module.variables.values()]
    .flatMap((block) => argumentOf(block, "type") ?? [])
    .flatMap((type) => descendants(type))
    .flatMap((node) => (node.kind === "object" ? node.items : []))
    .some(
      ({ key, value }) =>
        expr.kind === "attribute" && literalString(key) === expr.name && callTo("optional", value)?.args.length === 1,
    );
}
