import { parseAddress } from "../../addresses/parse";
import { memoizedWeakly } from "../../base/memoized";
import type { Attribute, Block, Expression, Index } from "../../hcl/ast";
import { argumentOf, dottedName } from "../../hcl/queries";
import { stepBase } from "../../hcl/walk";
import type { Declaration } from "../../project/module";
import { OPAQUE, STRING, isPrimitive, isUndecided } from "../../values/type";
import { FAILED, NULL, hasUnknown, object, opaque, type Value } from "../../values/value";
import { elementsOf, standInFor } from "../expr/elements";
import { evaluate } from "../expr/expression";
import type { Element } from "../expr/records";
import { attempt, bind, changed, expectType, fail, hypothetically } from "../expr/scope";
import { blockValue, expandBlock } from "./blocks";
import { childOf } from "./module-call";
import type { ModuleInstance } from "./module-instance";
import type { ExpandedBlock, Instance, Scope } from "./records";

export function checkImport(root: ModuleInstance, block: Block): void {
  const to = argumentOf(block, "to");
  const loop = block.body.attributes.get("for_each");
  if (!to || block.body.attributes.has("count")) return;
  const loopCell = loop && root.otherBlock(block, "for_each", (scope) => collectionOf(loop, to, scope));
  const checkOne = (scope: Scope): void => {
    const { log } = attempt(changed(scope, "argument", "to"), (inner) => checkTarget(to, inner));
    scope.log.absorb(log);
    // Terraform goes no further with an element that has no target.
    if (log.fails) return;
    for (const name of ["id", "identity"]) {
      const expr = argumentOf(block, name);
      const inner = changed(scope, "argument", name);
      const value = expr && evaluate(expr, inner);
      if (value && name === "id") expectType(inner, expr, value, STRING, "argument");
    }
  };
  const cell = root.otherBlock(block, "", (scope) => {
    const collection = loopCell?.read(scope, loop?.value ?? to);
    const checkElement = ({ key, value }: Element, outer: Scope): void =>
      checkOne(bind(outer, { name: "each", value: object(Object.entries({ key, value })) }));
    const elements = collection && elementsOf(collection);
    if (!collection) checkOne(scope);
    else if (elements) {
      root.run.budget.spend("instance", elements.length, block.labelsRange);
      for (const element of elements) checkElement(element, changed(scope, "varies", elements.length > 1));
    } else if (collection.kind === "opaque" && !loopCell?.failed && root.run.checksDeadCode)
      hypothetically(scope, collection, (inner) => checkElement(standInFor(collection), inner));
    return NULL;
  });
  cell.check();
}

/** Unlike a resource, an import takes a list, null and what is sensitive, but nothing with an unknown in it. */
function collectionOf(loopArgument: Attribute, to: Expression, scope: Scope): Value {
  const { value: expr } = loopArgument;
  const { cell } = scope;
  const collection = evaluate(expr, changed(scope, "inLoopArgument", true));
  const imported = parseAddress(to)?.block.text;
  const itself = [...cell.reads].find(({ source }) => source.kind === "resource" && source.address === imported);
  if (itself) return fail(scope, expr, { kind: "cycle", cells: [cell, itself] });
  if (scope.log.fails) return FAILED;
  if (hasUnknown(collection))
    return fail(scope, expr, { kind: "loop-argument", loopArgument, refusal: "unknown", collection });
  const isScalar = isPrimitive(collection.type) && collection.kind !== "null" && collection.kind !== "opaque";
  return isScalar ? fail(scope, expr, { kind: "not-iterable", collection, by: "import" }) : collection;
}

/** One call or resource on the way to the target, with the index that follows its name. */
interface Step {
  readonly address: string;
  readonly name: Expression;
  readonly index?: Index;
}

function stepsOf(expr: Expression): Step[] {
  const index = expr.kind === "index" ? expr : undefined;
  const name = index?.collection ?? expr;
  const type = stepBase(name);
  if (name.kind !== "attribute" || !type) return [];
  const address = type.kind === "attribute" ? `${type.name}.${name.name}` : (dottedName(name) ?? "");
  return [...(type.kind === "attribute" ? stepsOf(type.object) : []), { address, name, index }];
}

/** Each instance on the way must be in the configuration. */
function checkTarget(to: Expression, scope: Scope): void {
  let module: ModuleInstance | undefined = scope.cell.instance;
  for (const step of stepsOf(to)) {
    const declaration: Declaration | undefined = module?.module.declarations.get(step.address);
    if (!module || !declaration || module.module.ambiguous.has(step.address)) return;
    const block = expandBlock(module, declaration, [scope, step.name]);
    const instance = instanceAt(step, block, scope);
    module = instance && declaration.mode === "module" ? childOf(block, instance) : undefined;
  }
}

function instanceAt({ name, index }: Step, block: ExpandedBlock, scope: Scope): Instance | undefined {
  const { declaration, expansion, instances } = block;
  if ((index === undefined) !== (declaration.loop === undefined)) {
    fail(scope, index ?? name, { kind: "instance-key", declaration, instances: keysOf(block) });
    return undefined;
  }
  if (!index) return instances[0];
  const key = evaluate(index.key, scope);
  // The key is not converted: `"0"` names no instance of a counted block.
  const wanted = key.kind === "number" ? key.value.toNumber() : key.kind === "string" ? key.value : undefined;
  const instance = wanted === undefined ? undefined : instancesByKey(block).get(wanted);
  const isDecided = key.kind !== "opaque" && key.kind !== "unknown" && expansion.outcome === "expanded";
  const isNoKey = !isPrimitive(key.type) && !isUndecided(key.type);
  if (!instance && (isDecided || isNoKey)) fail(scope, index, { kind: "no-element", collection: keysOf(block), key });
  return instance;
}

const instancesByKey = memoizedWeakly(
  ({ instances }: ExpandedBlock) => new Map(instances.map((instance) => [instance.key, instance])),
);

/** The block as a value, without the cost of evaluating its instances. */
const keysOf = memoizedWeakly((block: ExpandedBlock): Value => {
  const values = block.instances.map(() => opaque());
  if (block.declaration.loop) return blockValue(block, values, OPAQUE);
  const origin: Expression = { kind: "literal", value: null, range: block.declaration.block.labelsRange };
  block.module.run.blocksByOrigin.set(origin, block);
  return { ...opaque(), origin };
});
