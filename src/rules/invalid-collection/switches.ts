import { prose } from "../../base/prose";
import { moduleOf, type Evaluation, type Fault, type Scope } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { isNull, toggleOf } from "../../hcl/patterns";
import { branchesOf } from "../../hcl/queries";
import { unwrap } from "../../hcl/walk";
import { fieldUses } from "../../project/queries";
import { operand, replace, wrap } from "../../repair/edits";
import type { Proposal } from "../../repair/proposal";
import { isSequenceType } from "../../values/type";
import type { Value } from "../../values/value";

function switched(expr: Expression, on: string, off: string, evaluation: Evaluation): string {
  const inner = unwrap(expr);
  return `${inner.kind === "conditional" ? operand(inner, evaluation) : evaluation.text(inner)} ? ${on} : ${off}`;
}

export function asCount(expr: Expression, { kind, type }: Value, evaluation: Evaluation): Proposal | undefined {
  if (kind === "null") {
    const edits =
      type.kind === "number"
        ? branchesOf(expr)
            .filter(isNull)
            .map((branch) => replace(branch, "0"))
        : [];
    return edits.length > 0 ? { kind: "mechanical", title: prose`Count none in place of null`, edits } : undefined;
  }
  if (type.kind === "bool")
    return {
      kind: "mechanical",
      title: prose`Turn the switch into a number`,
      edits: [replace(expr, switched(expr, "1", "0", evaluation))],
    };
  return isSequenceType(type) || type.kind === "map"
    ? { kind: "mechanical", title: prose`Count its members`, edits: wrap(expr, "length(", ")") }
    : undefined;
}

/** A switch or a number in `for_each`. Only a number leaves `each.key` something to stand for. */
export function countInstead(
  { loopArgument, collection, scope }: Fault<"loop-argument">,
  evaluation: Evaluation,
): Proposal | undefined {
  const body = scope.cell.source.declaration?.block.body;
  const toggle = toggleOf(loopArgument.value);
  const { kind } = collection.type;
  const uses = body && fieldUses("each", body, moduleOf(scope));
  if (!uses || (!toggle && kind !== "bool" && kind !== "number")) return undefined;
  if (uses.some((use) => toggle !== undefined || kind !== "number" || use.name !== "key")) return undefined;
  const numbers = toggle?.map(({ branch, count }) => replace(branch, count)) ?? [];
  const edits =
    kind === "bool" ? [replace(loopArgument.value, switched(loopArgument.value, "1", "0", evaluation))] : numbers;
  return {
    kind: "mechanical",
    title: prose`Use ${"count"}`,
    edits: [replace(loopArgument.nameRange, "count"), ...edits, ...uses.map((use) => replace(use, "count.index"))],
  };
}

export function asToggle(
  expr: Expression,
  { type }: Value,
  scope: Scope,
  evaluation: Evaluation,
): Proposal | undefined {
  const title = prose`Make one block or none`;
  if (type.kind === "bool")
    return { kind: "mechanical", title, edits: [replace(expr, switched(expr, "[1]", "[]", evaluation))] };
  const toggle = toggleOf(expr);
  if (toggle)
    return {
      kind: "mechanical",
      title,
      edits: toggle.map(({ branch, count }) => replace(branch, count === "1" ? "[1]" : "[]")),
    };

  // A number may be a count, and one branch of a conditional may mean "none".
  const dynamic = evaluation.facts("dynamic").find((fact) => fact.expr === expr)?.expanded.dynamic;
  const uses = dynamic?.content && fieldUses(dynamic.iterator, dynamic.content.body, moduleOf(scope));
  const isTheElement =
    type.kind === "string" && branchesOf(expr).length === 1 && uses?.some(({ name }) => name === "value");
  return isTheElement
    ? { kind: "mechanical", title: prose`Make one block of it`, edits: wrap(expr, "[", "]") }
    : undefined;
}
