import {
  bindingsOf,
  lookUp,
  ownBlock,
  type Binding,
  type Evaluation,
  type Fact,
  type ForItem,
  type Scope,
} from "../eval";
import type { Expression, For } from "../hcl/ast";
import { firstArgument, keepsElements, withoutToset } from "../hcl/patterns";
import { dottedName } from "../hcl/queries";
import { rootOf, stepBase } from "../hcl/walk";
import { attributeOf, hasAttribute } from "../values/members";
import { elementType, isMappingType, isSequenceType, type Type } from "../values/type";
import { membersOf, NULL, opaque, type Value } from "../values/value";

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

export function isInSomeElement(attribute: string, loop: Binding, scope: Scope, evaluation: Evaluation): boolean {
  return elementsBehind(loop, scope, evaluation).some((element) => hasAttribute(element, attribute));
}

/** The loop whose whole element this is: `each.value`, `rule.value` or a variable of a `for`. */
export function loopOfElement(expr: Expression, scope: Scope): Binding | undefined {
  const binding = lookUp(scope, rootOf(expr)?.name ?? "");
  const element = binding?.loop ? binding.loop.valueName.name : `${binding?.name ?? ""}.value`;
  return dottedName(expr) === element ? binding : undefined;
}

/** `each` and the iterators of `dynamic` blocks that can be read here, innermost first. */
export function iteratorsAt(scope: Scope): Binding[] {
  return bindingsOf(scope).filter(
    (binding) => (binding.dynamic ?? binding.name === "each") && lookUp(scope, binding.name) === binding,
  );
}

export function elementOf({ value }: Binding): Value | undefined {
  return value.kind === "mapping" ? value.entries.get("value") : undefined;
}

/** The `.a.b` of `each.value.a.b`. Undefined for anything that is no part of `each.value`. */
export function stepsIntoElement(expr: Expression): string | undefined {
  return /^each\.value($|\..*)/.exec(dottedName(expr) ?? "")?.[1];
}

/** Each time that this `for` was evaluated. */
export function runsOf(loop: For, evaluation: Evaluation): Fact<"for">[] {
  return evaluation.facts("for").filter((fact) => fact.loop === loop);
}

/** What a path from a variable of this loop, or of one around it, holds in one round. */
export function valueInRound(
  path: Expression | undefined,
  round: ForItem,
  { loop, scope }: Pick<Fact<"for">, "loop" | "scope">,
): Value | undefined {
  if (path?.kind === "variable") {
    if (path.name === loop.valueName.name) return round.source;
    return path.name === loop.keyName?.name ? round.sourceKey : lookUp(scope, path.name)?.value;
  }
  const base = path && valueInRound(stepBase(path), round, { loop, scope });
  if (path?.kind === "attribute") return base && attributeOf(base, path.name);
  const position = path?.kind === "index" && path.key.kind === "number" ? Number(path.key.text) : -1;
  return base?.kind === "sequence" ? base.items[position] : undefined;
}

export function anyMember(value: Value): Value {
  return membersOf(value)[0] ?? opaque(elementType(value.type));
}

/** The collection whose members are the elements of the block around the scope, one for each instance. */
export function loopedCollection(scope: Scope): Expression | undefined {
  const loop = scope.cell.source.declaration?.loop;
  if (loop?.name !== "for_each") return firstArgument("length", loop?.value);
  const { value } = loop;
  return value.kind === "for" && !value.groups && keepsElements(value) ? value.collection : withoutToset(value);
}

export function isLooped(expr: Expression | undefined, scope: Scope, evaluation: Evaluation): boolean {
  const looped = loopedCollection(scope);
  return !!expr && !!looped && evaluation.text(expr) === evaluation.text(looped);
}
