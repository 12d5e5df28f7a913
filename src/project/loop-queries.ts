import type { Expression } from "../hcl/ast";
import { unwrap } from "../hcl/walk";
import type { Declaration, Module } from "./module";
import { ancestorsOf, callTo, dottedName, fieldUses, keysAreRead, soleConsumers } from "./queries";

export function localAt(expr: Expression, module: Module): Expression | undefined {
  const [, name = ""] = /^local\.([\w-]+)$/.exec(dottedName(expr) ?? "") ?? [];
  return module.locals.get(name)?.value;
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
