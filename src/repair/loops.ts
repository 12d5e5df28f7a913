import {
  bindingsOf,
  lookUp,
  moduleOf,
  ownBlock,
  type Binding,
  type Evaluation,
  type ExpandedBlock,
  type Scope,
} from "../eval";
import type { Expression } from "../hcl/ast";
import { rootOf, unwrap } from "../hcl/walk";
import type { Declaration, Module } from "../project/module";
import {
  ancestorsOf,
  callTo,
  dottedName,
  fieldUses,
  keysAreRead,
  parentOf,
  soleConsumers,
} from "../project/queries";
import type { Edit } from "../report/fix";
import { isMappingType, isSequenceType, type Type } from "../values/type";
import { NULL, membersOf, type Value } from "../values/value";
import { fillsOptionalArgument } from "./argument-schemas";
import { before, freshName } from "./edits";

/** `{}` or `[]`, for a type that is a collection. */
export function emptyOf(type: Type | undefined): string | undefined {
  return type && (isMappingType(type) ? "{}" : isSequenceType(type) ? "[]" : undefined);
}

/** The type that a `for` or `dynamic` over this expression met in a round that worked. */
export function typeLoopedOver(collection: Expression, evaluation: Evaluation): Type | undefined {
  const byFor = evaluation.facts("for").find(({ loop }) => loop.collection === collection)?.collection;
  const byDynamic = evaluation
    .facts("dynamic")
    .find(({ expr, expanded }) => expr === collection && expanded.outcome === "expanded");
  return (byFor ?? byDynamic?.expanded.collection)?.type;
}

/** Every element that the loop behind a name goes through, in all of its runs. */
export function elementsBehind({ loop, dynamic }: Binding, scope: Scope, evaluation: Evaluation): Value[] {
  if (loop) return evaluation.facts("for").flatMap((fact) => (fact.loop === loop ? membersOf(fact.collection) : []));
  if (!dynamic) return membersOf(ownBlock(scope)?.collection ?? NULL).slice();
  return evaluation
    .facts("dynamic")
    .flatMap(({ expanded }) => (expanded.dynamic.block === dynamic.block ? membersOf(expanded.collection) : []));
}

/** The loop whose whole element this is: `each.value`, `rule.value` or a variable of a `for`. */
export function loopOfElement(expr: Expression, scope: Scope): Binding | undefined {
  const binding = lookUp(scope, rootOf(expr)?.name ?? "");
  const element = binding?.loop ? binding.loop.valueName.name : `${binding?.name ?? ""}.value`;
  return dottedName(expr) === element ? binding : undefined;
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

/** What stands for "none" in place of this expression: nothing to loop over, a filter not met, an argument not set. */
export function noneFor(expr: Expression, scope: Scope, type: Type | undefined): string | undefined {
  const parent = parentOf(expr, moduleOf(scope));
  if (parent?.kind === "for" && parent.condition === expr) return "false";
  const isLooped = parent ? parent.kind === "for" && parent.collection === expr : scope.inHeader;
  if (isLooped) return emptyOf(type);
  return fillsOptionalArgument(expr, scope) ? "null" : undefined;
}

export function localAt(expr: Expression, module: Module): Expression | undefined {
  const [, name = ""] = /^local\.([\w-]+)$/.exec(dottedName(expr) ?? "") ?? [];
  return module.locals.get(name)?.value;
}

/** A block's collection as it is written: in its header, or in the local that the header names. */
export function writtenCollection(header: Expression, module: Module): Expression {
  return unwrap(localAt(header, module) ?? header);
}

/**
 * The variable that holds this block's keys, in a `for` around the scope that goes through the same collection.
 * `edits` declare it where the loop does not.
 */
export function keyVariableFor(
  { declaration }: ExpandedBlock,
  scope: Scope,
  evaluation: Evaluation,
): { name: string; edits: Edit[] } | undefined {
  const header = declaration.loop?.name === "for_each" ? unwrap(declaration.loop.value) : undefined;
  if (!header) return undefined;
  const [members] = callTo("toset", header)?.args ?? [];
  const sources = [header, members ?? header].map((source) => evaluation.text(source));
  const loop = bindingsOf(scope).find(
    (binding) => binding.loop && sources.includes(evaluation.text(binding.loop.collection)),
  )?.loop;
  if (loop?.kind !== "for") return undefined;
  if (members) return { name: loop.valueName.name, edits: [] };
  const name = loop.keyName?.name ?? freshName(`${loop.valueName.name}_key`, loop);
  return { name, edits: loop.keyName ? [] : [before(loop.valueName, `${name}, `)] };
}
