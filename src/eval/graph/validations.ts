import { reachable } from "../../base/collections";
import { memoized, memoizedWeakly } from "../../base/memoized";
import type { Block, Expression } from "../../hcl/ast";
import { argumentOf, blocksOfType } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import type { Module } from "../../project/module";
import { NULL } from "../../values/value";
import { evaluate } from "../expr/expression";
import { attempt, Log, scopeOf } from "../expr/scope";
import { Cell, type CellSource } from "./cell";
import type { ModuleInstance } from "./module-instance";
import type { Run } from "./run";

/** Evaluates the variables' conditions that hold a loop. Whether they come out true is the author's business. */
export function checkValidations(instance: ModuleInstance): void {
  for (const source of loopingConditions(instance.module)) {
    const cell = instance.cell(
      `${source.address} validation ${source.range.start}`,
      () => source,
      (scope) => {
        // A condition makes no instances, so only its failure matters.
        scope.log.faults.push(...attempt(scope, (inner) => evaluate(source.expr, inner)).log.faults.slice(0, 1));
        return NULL;
      },
    );
    cell.check();
  }
}

const loopingConditions = memoizedWeakly(({ variables }: Module): (CellSource & { readonly expr: Expression })[] =>
  [...variables].flatMap(([name, variable]) =>
    conditionsOf(variable)
      .filter((expr) => descendants(expr).some(({ kind }) => kind === "for"))
      .map((expr) => ({ kind: "validation", address: `var.${name}`, argument: "validation", range: expr.range, expr })),
  ),
);

/** Terraform stops at a value that its variable's validation rejects, so what would fail with it is no fault of a loop. */
export function dropFaultsOfRejectedValues({ log }: Run): void {
  const isRejected = memoized((cell: Cell): boolean => {
    const { source, instance } = cell;
    return conditionsOf(source.variable).some((condition) => {
      const outcome = evaluate(condition, scopeOf(new Cell(instance, source, () => NULL), new Log()));
      return outcome.kind === "bool" && !outcome.value;
    });
  });
  const restsOnRejected = memoized((cell: Cell): boolean =>
    [...reachable([cell], ({ reads }) => reads)].some(isRejected),
  );
  log.keepFaults(({ scope }) => !restsOnRejected(scope.cell));
}

function conditionsOf(variable: Block | undefined): Expression[] {
  return blocksOfType(variable?.body.blocks ?? [], "validation").flatMap(
    (block) => argumentOf(block, "condition") ?? [],
  );
}
