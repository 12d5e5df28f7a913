import { memoizedWeakly } from "../../base/memoized";
import { prose } from "../../base/prose";
import type { Attribute, Expression, GetAttribute } from "../../hcl/ast";
import { argumentOf, literalString } from "../../hcl/queries";
import { isMetaArgument, type Declaration, type Module } from "../../project/module";
import { resolveCall } from "../../project/resolver";
import { OPAQUE } from "../../values/type";
import { NULL, object, opaque, type Value } from "../../values/value";
import { evaluate } from "../expr/expression";
import { LimitExceeded, MAX_MODULE_DEPTH } from "../expr/limits";
import { changed } from "../expr/scope";
import { blockValue, checkUnexpanded, expandBlock, instanceScope } from "./blocks";
import type { Cell } from "./cell";
import { ModuleInstance, type VariableValues } from "./module-instance";
import type { ExpandedBlock, Instance, Scope } from "./records";
import { asInput, variableSettings } from "./variables";

/** `module.x` as a whole, which depends on every output of every instance. */
export function readCall(call: Declaration, expr: Expression, scope: Scope): Value {
  const block = expandBlock(scope.cell.instance, call, [scope, expr]);
  const { module } = block;
  const source = { kind: "output", address: call.address, range: call.block.labelsRange, declaration: call } as const;
  const whole = module.cell(
    call.address,
    () => source,
    (inner) => {
      const values = block.instances.map((instance) => outputsOf(block, instance, expr, inner));
      return blockValue(block, values, OPAQUE);
    },
  );
  return whole.read(scope, expr);
}

/** `module.x.name` or `module.x["key"].name`, which depends on that output alone. Undefined if there is none. */
export function readOutput(
  call: Declaration,
  key: string | number | undefined,
  expr: GetAttribute,
  scope: Scope,
): Value | undefined {
  const block = expandBlock(scope.cell.instance, call, [scope, expr]);
  const instance = block.instances.find((candidate) => candidate.key === key);
  return instance && childOf(block, instance)?.output(expr.name)?.read(scope, expr);
}

function outputsOf(block: ExpandedBlock, instance: Instance, expr: Expression, scope: Scope): Value {
  const child = childOf(block, instance);
  if (child === undefined || child.run.project.isPartial(child.module)) {
    const source = literalString(argumentOf(block.declaration.block, "source"));
    return opaque(OPAQUE, `the module ${source ?? block.declaration.name}`);
  }
  return object(
    [...child.module.outputs.keys()].map((name) => [name, child.output(name)?.read(scope, expr) ?? opaque()]),
  );
}

export const calledModule = memoizedWeakly(({ module: caller, declaration }: ExpandedBlock): Module | undefined => {
  const { project, root } = caller.run;
  const key = [...caller.callers.map(({ block }) => block.declaration.name), declaration.name].join(".");
  return resolveCall(project.loader, { root: root.module.directory, key, caller: caller.module, call: declaration });
});

export function childOf(block: ExpandedBlock, instance: Instance): ModuleInstance | undefined {
  if (instance.child) return instance.child;
  const module = calledModule(block);
  if (module === undefined) return undefined;
  const { run, callers } = block.module;
  const { labelsRange, body } = block.declaration.block;
  if (callers.length >= MAX_MODULE_DEPTH) {
    throw new LimitExceeded(labelsRange, prose`modules call each other more than ${MAX_MODULE_DEPTH} deep`);
  }
  run.budget.spend("instance", 1, labelsRange);
  const input: VariableValues = (name, _variable, scope) => {
    const attribute = body.attributes.get(name);
    return attribute && argumentCell(block, instance, attribute).read(scope, attribute.value);
  };
  instance.child = new ModuleInstance(run, module, input, { block, instance });
  return instance.child;
}

/** Evaluates the arguments of every instance, whether or not the called module reads them. */
export function evaluateArguments(block: ExpandedBlock): void {
  const { declaration, module } = block;
  const attributes = inputsOf(declaration);
  for (const instance of block.instances) {
    const values = new Map<string, Value>();
    attributes.forEach((attribute) => values.set(attribute.name, argumentCell(block, instance, attribute).evaluate()));
    instance.body = { arguments: values, blocks: [], dynamics: [] };
  }
  const source = {
    kind: "argument",
    address: declaration.address,
    range: declaration.block.labelsRange,
    declaration,
  } as const;
  const standIn = module.cell(
    `${declaration.address} stand-in`,
    () => source,
    (scope) => {
      if (block.loopCell) scope.cell.addRead(block.loopCell);
      checkUnexpanded(block, scope, (inner) => {
        for (const attribute of attributes) evaluateArgument(block, attribute, inner);
      });
      return NULL;
    },
  );
  standIn.evaluate();
}

const inputsOf = memoizedWeakly((call: Declaration): Attribute[] =>
  [...call.block.body.attributes.values()].filter(({ name }) => !isMetaArgument(call, name)),
);

function argumentCell(block: ExpandedBlock, instance: Instance, attribute: Attribute): Cell {
  const known = instance.inputs?.get(attribute);
  if (known) return known;
  const { declaration, module, loopCell } = block;
  const { name, range, value: expr } = attribute;
  const cell = module.cell(
    `${instance.address.text} ${name}`,
    () => ({ kind: "argument", address: declaration.address, argument: name, range, expr, declaration }),
    (scope) => {
      if (loopCell) scope.cell.addRead(loopCell);
      return evaluateArgument(block, attribute, instanceScope(block, instance.element, scope));
    },
  );
  (instance.inputs ??= new Map()).set(attribute, cell);
  return cell;
}

function evaluateArgument(block: ExpandedBlock, { name, value: expr }: Attribute, outer: Scope): Value {
  const variable = calledModule(block)?.variables.get(name);
  const scope = changed(
    changed(outer, "argument", name),
    "secret",
    variable !== undefined && variableSettings(variable).isSensitive,
  );
  const value = evaluate(expr, scope);
  return variable ? asInput(value, expr, variable, scope) : value;
}
