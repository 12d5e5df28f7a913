import { only } from "../../base/collections";
import { prose } from "../../base/prose";
import { lookUp, moduleOf, type Binding, type Evaluation, type Fault } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { dottedName } from "../../hcl/queries";
import { childrenOf, descendants, freeVariables, rootOf, stepBase } from "../../hcl/walk";
import { parentOf } from "../../project/queries";
import { after, keyVariable, replace } from "../../repair/edits";
import { elementOf, elementsBehind, iteratorsAt, loopOfElement } from "../../repair/loops";
import type { Proposal } from "../../repair/proposal";
import { meantName } from "../../repair/spelling";
import { hasAttribute } from "../../values/members";
import { isPrimitive } from "../../values/type";
import { keysOf } from "../support/wording";

/** `ingress.port` for `ingress.value.port`. */
export function lacksValueStep({ expr, scope }: Fault<"no-attribute">): boolean {
  return expr.kind === "attribute" && iteratorsAt(scope).some(({ name }) => name === dottedName(expr.object));
}

/** The one other loop here whose element has the attribute that `x.value` lacks. */
export function misreadIterator({ expr, scope, name }: Fault<"no-attribute">): Binding | undefined {
  const written = rootOf(expr)?.name ?? "";
  if (expr.kind !== "attribute" || dottedName(expr.object) !== `${written}.value`) return undefined;
  return only(iteratorsAt(scope).filter((other) => other.name !== written && hasAttribute(elementOf(other), name)));
}

export function insertValueStep(faults: readonly Fault[]): Proposal {
  const roots = faults.flatMap(({ expr }) => rootOf(expr) ?? []);
  return {
    kind: "mechanical",
    title: prose`Read the element through ${".value"}`,
    edits: roots.map((root) => after(root, ".value")),
  };
}

/** Fixes for reads that use the wrong name. `faults` all read the same thing in the same way. */
export function nameFixes(all: readonly Fault[], evaluation: Evaluation): (Proposal | undefined)[] {
  const faults = all.filter((fault) => fault.kind === "no-attribute");
  const [first] = faults;
  if (!first) return [];
  if (lacksValueStep(first)) return [correctAttributes(faults), insertValueStep(faults)];
  const meant = misreadIterator(first)?.name;
  const roots = faults.flatMap(({ expr }) => rootOf(expr) ?? []);
  if (meant)
    return [
      {
        kind: "guess",
        title: prose`Read it from ${`${meant}.value`}`,
        edits: roots.map((root) => replace(root, meant)),
      },
    ];
  return [
    valueForKey(faults),
    withoutExtraValue(first, evaluation),
    indexOfCount(first),
    swapVariables(first),
    readVariables(first, evaluation),
    correctAttributes(faults),
  ];
}

function correctAttributes(faults: readonly Fault<"no-attribute">[]): Proposal | undefined {
  const edits = faults.map(({ expr, name, object, scope }) => {
    const meant = meantName(name, keysOf(object, scope) ?? []);
    return meant && expr.kind === "attribute" ? replace(expr.nameRange, meant) : undefined;
  });
  if (!edits.every((edit) => edit !== undefined)) return undefined;
  return {
    kind: "guess",
    title: prose`Correct the spelling`,
    edits,
    effect: prose`It takes ${faults[0]?.name ?? ""} to mean ${edits[0]?.text ?? ""}.`,
  };
}

/** `each.key.port` for `each.value.port`. */
function valueForKey(faults: readonly Fault<"no-attribute">[]): Proposal | undefined {
  const edits = faults.map(({ expr, name, scope }) => {
    const key = stepBase(expr);
    const iterator = iteratorsAt(scope).find((each) => key && dottedName(key) === `${each.name}.key`);
    return key?.kind === "attribute" && iterator && hasAttribute(elementOf(iterator), name)
      ? replace(key.nameRange, "value")
      : undefined;
  });
  return edits.every((edit) => edit !== undefined)
    ? { kind: "mechanical", title: prose`Read it from the value`, edits }
    : undefined;
}

/** The variables of a `for` are the key and the element themselves, and have no `.key` or `.value`. */
function readVariables(
  { expr, name, scope, object }: Fault<"no-attribute">,
  evaluation: Evaluation,
): Proposal | undefined {
  const module = moduleOf(scope);
  const loop = loopOfElement(stepBase(expr) ?? expr, scope)?.loop;
  const next = parentOf(expr, module);
  const isMeant =
    name === "key" || (name === "value" && (next?.kind !== "attribute" || hasAttribute(object, next.name)));
  if (loop?.kind !== "for" || !isMeant) return undefined;
  const element = loop.valueName.name;
  const reads = (field: string): Expression[] =>
    hasAttribute(object, field)
      ? []
      : childrenOf(loop)
          .filter((child) => child !== loop.collection)
          .flatMap((child) => freeVariables(child).flatMap((use) => parentOf(use, module) ?? []))
          .filter((read) => dottedName(read) === `${element}.${field}`);
  const keys = reads("key");
  const isOverMap = evaluation.facts("for").some((fact) => fact.loop === loop && fact.collection.kind === "mapping");
  if (keys.length > 0 && !isOverMap) return undefined;
  const { name: key, edits: declared } = keyVariable(loop, `${element}_key`);
  return {
    kind: "guess",
    title: prose`Read the element itself`,
    edits: [
      ...(keys.length > 0 ? declared : []),
      ...keys.map((read) => replace(read, key)),
      ...reads("value").map((read) => replace(read, element)),
    ],
  };
}

/** In `for user, i in users` the key comes first, so `user` is the position. */
function swapVariables({ expr, name, scope }: Fault<"no-attribute">): Proposal | undefined {
  const read = dottedName(stepBase(expr) ?? expr) ?? "";
  const loop = lookUp(scope, read)?.loop;
  if (loop?.keyName?.name !== read || !hasAttribute(lookUp(scope, loop.valueName.name)?.value, name)) return undefined;
  const { keyName, valueName } = loop;
  const readsElement = childrenOf(loop).some((child) =>
    descendants(child).some((node) => node.kind === "attribute" && dottedName(node.object) === valueName.name),
  );
  // Where the second variable is used as the element too, it is this one read that is wrong.
  if (readsElement)
    return {
      kind: "guess",
      title: prose`Read it from ${valueName.name}`,
      edits: [replace(stepBase(expr) ?? expr, valueName.name)],
    };
  return {
    kind: "guess",
    title: prose`Name the key first, and the element second`,
    edits: [replace(keyName, valueName.name), replace(valueName, keyName.name)],
  };
}

/** `each.value.key` for `each.key`, and `each.value.value` for `each.value`. */
function withoutExtraValue(
  { expr, name, scope, object }: Fault<"no-attribute">,
  evaluation: Evaluation,
): Proposal | undefined {
  const iterator = loopOfElement(stepBase(expr) ?? expr, scope);
  const next = parentOf(expr, moduleOf(scope));
  const isMeant =
    name === "value"
      ? isPrimitive(object.type) || (next?.kind === "attribute" && hasAttribute(object, next.name))
      : name === "key";
  if (!iterator || iterator.loop || !isMeant) return undefined;
  // An attribute that other elements have is missing from this one, and not misplaced.
  if (elementsBehind(iterator, scope, evaluation).some((element) => hasAttribute(element, name))) return undefined;
  return {
    kind: "guess",
    title: prose`Read ${`${iterator.name}.${name}`}`,
    edits: [replace(expr, `${iterator.name}.${name}`)],
  };
}

function indexOfCount({ expr }: Fault<"no-attribute">): Proposal | undefined {
  return dottedName(expr) === "count.key"
    ? { kind: "mechanical", title: prose`Read ${"count.index"}`, edits: [replace(expr, "count.index")] }
    : undefined;
}
