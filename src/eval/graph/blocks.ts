import { memoizedWeakly } from "../../base/memoized";
import type { Attribute, Expression } from "../../hcl/ast";
import { argumentOf, blocksOfType } from "../../hcl/queries";
import type { Declaration } from "../../project/module";
import { opaqueFrom } from "../../values/pending";
import { NUMBER, OPAQUE, STRING, looseType, type Type } from "../../values/type";
import {
  FAILED,
  NULL,
  annotated,
  keyAndValue,
  object,
  opaque,
  sortedObject,
  toNumber,
  tuple,
  type Value,
} from "../../values/value";
import { standInFor } from "../expr/elements";
import { evaluate } from "../expr/expression";
import type { Element, Refusal } from "../expr/records";
import { LimitExceeded } from "../expr/limits";
import { Log, attempt, bind, changed, fail, hypothetically, inDoubt, scopeOf } from "../expr/scope";
import { Cell } from "./cell";
import { expandCount, expandForEach, type Expansion } from "./expansion";
import type { ModuleInstance } from "./module-instance";
import type { ExpandedBlock, Instance, Scope } from "./records";

/** Works out which instances a resource or module call has. `reader` is what needs to know. */
export function expandBlock(
  module: ModuleInstance,
  declaration: Declaration,
  reader?: [Scope, Expression],
): ExpandedBlock {
  const loopCell = module.blocks.get(declaration)?.loopCell ?? loopArgumentCell(module, declaration);
  const collection = reader ? loopCell?.read(reader[0], reader[1]) : loopCell?.evaluate();
  const known = module.blocks.get(declaration);
  if (known) return known;

  const { expansion, instances } = instancesOf(module, declaration, collection);
  const block = {
    address: module.address.child(declaration),
    declaration,
    module,
    loopCell,
    collection,
    expansion,
    instances,
  };
  // In a cycle the loop argument has no value yet, and this answer is only for the reader that closed it.
  if (loopCell === undefined || loopCell.value) module.blocks.set(declaration, block);
  return block;
}

function instancesOf(
  module: ModuleInstance,
  declaration: Declaration,
  collection: Value | undefined,
): Pick<ExpandedBlock, "expansion" | "instances"> {
  const address = module.address.child(declaration);
  if (!declaration.loop || !collection) {
    const mayBeDisabled = blocksOfType(declaration.block.body.blocks, "lifecycle").some((block) =>
      argumentOf(block, "enabled"),
    );
    if (mayBeDisabled) return { expansion: { outcome: "undecided" }, instances: [] };
    return { expansion: { outcome: "expanded", elements: [] }, instances: [{ address }] };
  }
  const expansion = hasBothLoops(declaration)
    ? { outcome: "undecided" as const }
    : expand(declaration.loop, collection);
  if (expansion.outcome !== "expanded") return { expansion, instances: [] };
  module.run.budget.spend("instance", expansion.elements.length, declaration.loop.range);
  const instances = expansion.elements.map((element): Instance => {
    const key =
      element.key.kind === "number"
        ? toNumber(element.key.value)
        : element.key.kind === "string"
          ? element.key.value
          : "";
    return { address: address.withKey(key), key, element };
  });
  return { expansion, instances };
}

export function hasBothLoops({ block }: Declaration): boolean {
  return block.body.attributes.has("count") && block.body.attributes.has("for_each");
}

function expand(loopArgument: Attribute, collection: Value): Expansion {
  return loopArgument.name === "count" ? expandCount(collection) : expandForEach(collection);
}

// A string that is joined anew must be hashed anew, at every reference.
const loopArgumentKey = memoizedWeakly(({ address, loop }: Declaration): string => `${address} ${loop?.name ?? ""}`);

function loopArgumentCell(module: ModuleInstance, declaration: Declaration): Cell | undefined {
  const { loop: loopArgument, address } = declaration;
  if (loopArgument === undefined) return undefined;
  return module.cell(
    loopArgumentKey(declaration),
    () => ({
      kind: "loop-argument",
      address,
      argument: loopArgument.name,
      range: loopArgument.range,
      expr: loopArgument.value,
      loopArgument,
      declaration,
    }),
    (scope) => {
      const collection = evaluate(loopArgument.value, changed(scope, "inLoopArgument", true));
      if (scope.log.fails) return FAILED;
      const expansion = expand(loopArgument, collection);
      const refuse = (inner: Scope, refusal: Refusal): Value =>
        fail(inner, loopArgument.value, { kind: "loop-argument", loopArgument, refusal, collection });
      if (expansion.outcome === "fails") refuse(scope, expansion.refusal);
      const unlessEmpty = expansion.outcome === "undecided" && expansion.unlessEmpty;
      if (unlessEmpty) hypothetically(scope, collection, (inner) => refuse(inner, unlessEmpty));
      return collection;
    },
  );
}

/** The scope of one instance's arguments. */
export function instanceScope(
  { declaration, instances }: ExpandedBlock,
  element: Element | undefined,
  outer: Scope,
): Scope {
  let scope: Scope = changed(outer, "varies", instances.length > 1);
  const { attributes } = declaration.block.body;
  if (element && attributes.has("for_each")) {
    scope = bind(scope, { name: "each", value: (element.asObject ??= keyAndValue(element.key, element.value)) });
  }
  if (element && attributes.has("count")) {
    scope = bind(scope, {
      name: "count",
      value: sortedObject(
        new Map<string, Value>().set("index", hasBothLoops(declaration) ? opaque(NUMBER) : element.key),
      ),
    });
  }
  return scope;
}

/**
 * The one way to ask for more after a run: the value of an expression in a block, or in one of its instances.
 * It has a cell and a log of its own. It spends the run's budget, and is opaque once that is gone.
 */
export function evaluateAside(expr: Expression, block: ExpandedBlock, instance?: Instance): Value {
  const cell = new Cell(block.module, { kind: "argument", address: "", range: expr.range }, () => NULL);
  try {
    return evaluate(expr, instanceScope(block, instance?.element, scopeOf(cell, new Log<Cell>())));
  } catch (error) {
    if (error instanceof LimitExceeded) return opaque();
    throw error;
  }
}

/** In the pass with types, checks the body of a block that has no instances for us, with a stand-in element. */
export function checkUnexpanded(block: ExpandedBlock, scope: Scope, check: (scope: Scope) => void): void {
  const { collection = FAILED, expansion, declaration, module } = block;
  if (block.instances.length > 0) return;
  const unkeyed =
    collection.origin && collection.kind === "unknown" ? module.run.unkeyedElements.get(collection.origin) : undefined;
  if (unkeyed?.[0]) inDoubt(instanceScope(block, unkeyed[0], scope), check);
  if (!module.run.checksDeadCode) return;

  const isSound = expansion.outcome === "undecided" && !expansion.unlessEmpty;
  const key = opaqueFrom([collection], declaration.loop?.name === "count" ? NUMBER : STRING);
  const element = { key, value: isSound ? standInFor(collection).value : opaque() };
  const inner = instanceScope(block, element, scope);
  if (expansion.outcome === "expanded") attempt(inner, check);
  else hypothetically(inner, collection, check);
}

/** What a reference to the whole block yields. */
export function blockValue(block: ExpandedBlock, values: readonly Value[], instanceType: Type): Value {
  const { declaration, expansion, collection = FAILED, instances } = block;
  const { loop } = declaration;
  if (loop === undefined) return values[0] ?? opaque(OPAQUE, `whether ${declaration.address} is enabled`);
  // A node of its own, since the loop's collection may have the loop argument itself as its origin.
  const origin: Expression = { kind: "parentheses", inner: loop.value, range: loop.range };
  block.module.run.blocksByOrigin.set(origin, block);
  if (expansion.outcome === "fails" || hasBothLoops(declaration)) return { ...FAILED, origin };
  if (expansion.outcome === "undecided") {
    return { ...opaqueFrom([collection], looseType(loop.name === "count" ? "list" : "map", instanceType)), origin };
  }
  const whole =
    loop.name === "count" ? tuple(values) : object(instances.map(({ key }, i) => [String(key), values[i] ?? FAILED]));
  return annotated(whole, origin, undefined);
}
