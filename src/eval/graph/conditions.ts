// The conditions that stop a plan when they are false: validations and preconditions.
import { variableNameOf } from "../../addresses/references";
import { memoizedWeakly } from "../../base/memoized";
import type { Block, Expression } from "../../hcl/ast";
import { argumentOf, blocksOfType } from "../../hcl/queries";
import { descendants, freeVariables } from "../../hcl/walk";
import type { Module } from "../../project/module";
import { NULL, type Value } from "../../values/value";
import { tryToEvaluate } from "../expr/expression";
import { fail } from "../expr/scope";
import { instanceScope } from "./blocks";
import type { CellSource } from "./cell";
import type { ModuleInstance } from "./module-instance";
import type { ExpandedBlock, Scope } from "./records";

interface Condition {
  readonly check: Block;
  readonly expr: Expression;
}

function conditionsIn(blocks: readonly Block[], type: string): Condition[] {
  return blocksOfType(blocks, type).flatMap((check) => {
    const expr = argumentOf(check, "condition");
    return expr ? [{ check, expr }] : [];
  });
}

/** True if it holds, or may. A condition makes no instances, so only its first failure matters. */
function test({ check, expr }: Condition, scope: Scope): boolean {
  const { result, log } = tryToEvaluate(expr, scope);
  const fault = log.faults.find(({ latent }) => !latent) ?? log.faults[0];
  if (fault) scope.log.faults.push(fault);
  if (fault || result.kind !== "bool" || result.value) return !fault;
  const text = argumentOf(check, "error_message");
  const message = text ? tryToEvaluate(text, scope).result : NULL;
  fail(scope, expr, { kind: "condition", check, message });
  return false;
}

function inCell(instance: ModuleInstance, source: CellSource, work: (scope: Scope) => void): void {
  const key = `${source.address} ${source.argument ?? ""} ${source.range.start}`;
  const compute = (scope: Scope): Value => {
    work(scope);
    return NULL;
  };
  instance.cell(key, () => source, compute).check();
}

interface Validation extends Condition {
  readonly source: CellSource & { readonly name: string };
  /** The values that passed, if it reads nothing else. Most are defaults, which every instance shares. */
  readonly passed?: WeakSet<Value>;
}

const validationsIn = memoizedWeakly(({ variables }: Module): Validation[] =>
  [...variables].flatMap(([name, { body }]) =>
    conditionsIn(body.blocks, "validation").map(({ check, expr }) => {
      const ownReads = descendants(expr).filter((node) => variableNameOf(node) === name);
      return {
        check,
        expr,
        source: { kind: "validation", address: `var.${name}`, name, argument: "validation", range: expr.range, expr },
        passed: ownReads.length === freeVariables(expr).length ? new WeakSet() : undefined,
      };
    }),
  ),
);

export function checkValidations(instance: ModuleInstance): void {
  for (const validation of validationsIn(instance.module)) {
    const { source, passed } = validation;
    const value = instance.variable(source.name)?.evaluate() ?? NULL;
    if (passed?.has(value)) continue;
    inCell(instance, source, (scope) => {
      if (test(validation, scope)) passed?.add(value);
    });
  }
}

const preconditionsOf = memoizedWeakly(({ body }: Block): Condition[] =>
  blocksOfType(body.blocks, "lifecycle").flatMap((lifecycle) => conditionsIn(lifecycle.body.blocks, "precondition")),
);

export function checkPreconditions(block: ExpandedBlock): void {
  const { declaration, module, instances, loopCell } = block;
  const { address } = declaration;
  for (const condition of instances.length > 0 ? preconditionsOf(declaration.block) : []) {
    const { expr } = condition;
    inCell(
      module,
      { kind: "validation", address, argument: "precondition", range: expr.range, expr, declaration },
      (scope) => {
        if (loopCell) scope.cell.addRead(loopCell);
        for (const { element } of instances) test(condition, instanceScope(block, element, scope));
      },
    );
  }
}

export function checkOutputPreconditions(instance: ModuleInstance): void {
  for (const { source, ...condition } of outputPreconditionsIn(instance.module))
    if (instance.run.covers(instance, source.address)) inCell(instance, source, (scope) => test(condition, scope));
}

const outputPreconditionsIn = memoizedWeakly(({ outputs }: Module): (Condition & { source: CellSource })[] =>
  [...outputs].flatMap(([name, { body }]) =>
    conditionsIn(body.blocks, "precondition").map(({ check, expr }) => ({
      check,
      expr,
      source: { kind: "validation", address: `output.${name}`, argument: "precondition", range: expr.range, expr },
    })),
  ),
);
