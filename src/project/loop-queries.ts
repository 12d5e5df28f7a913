import { localNameOf, variableNameOf } from "../addresses/references";
import type { Block, Expression } from "../hcl/ast";
import { callTo } from "../hcl/queries";
import { unwrap } from "../hcl/walk";
import type { Declaration, Module } from "./module";
import { ancestorsOf, fieldUses, parentOf, referencesTo } from "./queries";

export function localAt(expr: Expression, module: Module): Expression | undefined {
  return module.locals.get(localNameOf(expr) ?? "")?.value;
}

/** A block's collection as it is written: in its loop argument, or in the local that the argument names. */
export function writtenCollection(argument: Expression, module: Module): Expression {
  return unwrap(localAt(argument, module) ?? argument);
}

/** The blocks whose keys this map gives, also as one side of a switch or a part of a `merge()`. */
export function keyConsumers(map: Expression, module: Module): Declaration[] | undefined {
  let whole = map;
  for (const parent of ancestorsOf(map, module)) {
    const isBranch = parent.kind === "conditional" && parent.condition !== whole;
    if (!isBranch && parent.kind !== "parentheses" && !callTo("merge", parent) && !callTo("tomap", parent)) break;
    whole = parent;
  }
  return soleConsumers(unwrap(whole), module);
}

/** Other keys would change what these blocks, or the code that reads them, compute. */
export function keysAreData(consumers: readonly Declaration[], module: Module): boolean {
  return consumers.some(
    (consumer) =>
      (fieldUses("each", consumer.block.body, module)?.some(({ name }) => name === "key") ?? true) ||
      keysAreRead(consumer, module),
  );
}

/**
 * The blocks that loop over this expression, directly or by way of one local.
 * Undefined when anything else reads it, since a change to its keys or shape would reach that too.
 */
export function soleConsumers(expr: Expression, module: Module): Declaration[] | undefined {
  const loopsOver = (collection: Expression): Declaration | undefined =>
    [...module.declarations.values()].find(
      ({ loop }) => loop?.name === "for_each" && unwrap(loop.value) === collection,
    );
  const direct = loopsOver(expr);
  if (direct) return [direct];
  const local = [...module.locals.values()].find(({ value }) => unwrap(value) === expr);
  const consumers = local ? referencesTo(`local.${local.name}`, module).map(loopsOver) : [];
  return consumers.length > 0 && consumers.every((consumer) => consumer !== undefined) ? consumers : undefined;
}

/** True when other code depends on what the block's keys are. */
export function keysAreRead(declaration: Declaration, module: Module): boolean {
  return referencesTo(declaration.address, module).some((reference) => {
    const parent = parentOf(reference, module);
    if (parent?.kind === "call") return parent.name !== "values" && parent.name !== "length";
    return !(parent?.kind === "for" && parent.collection === reference && !parent.keyName);
  });
}

/** The block that declares the variable which `var.name` reads. */
export function variableAt(expr: Expression, module: Module): Block | undefined {
  return module.variables.get(variableNameOf(expr) ?? "");
}
