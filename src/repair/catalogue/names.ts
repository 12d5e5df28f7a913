// Edits that read another name, or another part of the same value.
import { distinct, only } from "../../base/collections";
import { prose, type Prose } from "../../base/prose";
import { meantName } from "../../base/spelling";
import { bindingsOf, lookUp, moduleOf, type Binding, type Fault, type Scope } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { pickedFrom } from "../../hcl/patterns";
import { dottedName, literalString } from "../../hcl/queries";
import { quoted } from "../../hcl/quote";
import { childrenOf, descendants, rootOf, stepBase } from "../../hcl/walk";
import type { Module } from "../../project/module";
import { parentOf } from "../../project/queries";
import { attributeNames, hasAttribute } from "../../values/members";
import { isPrimitive } from "../../values/type";
import { argumentName } from "../argument-schemas";
import { isConstant } from "../constants";
import { before, keyVariable, operand, step } from "../edits";
import { elementOf, isInSomeElement, isLooped, iteratorsAt, loopedCollection, loopOfElement } from "../loops";
import { guess, guessUnless, mechanical, type Found, type Repair, type Rewrite, type Suspect } from "../suspect";

const iteratorNamed = (name: string | undefined, scope: Scope): Binding | undefined =>
  iteratorsAt(scope).find((iterator) => iterator.name === name);

/** `ingress.port` for `ingress.value.port`. */
export function lacksValueStep({ expr, scope }: Fault): boolean {
  return expr.kind === "attribute" && iteratorNamed(dottedName(expr.object), scope) !== undefined;
}

/** The one other loop here whose element has the attribute that `x.value` lacks. */
function otherIterator(read: Expression, wanted: string | undefined, scope: Scope): Binding | undefined {
  const written = rootOf(read)?.name ?? "";
  if (wanted === undefined || dottedName(read) !== `${written}.value`) return undefined;
  return only(iteratorsAt(scope).filter((other) => other.name !== written && hasAttribute(elementOf(other), wanted)));
}

/** The innermost `dynamic` here, if no loop's element is known to have the attribute and its own may have any. */
function untypedIterator(wanted: string | undefined, scope: Scope): Binding | undefined {
  const iterators = iteratorsAt(scope);
  const [innermost] = iterators;
  const element = innermost?.dynamic && elementOf(innermost);
  const isTaken = wanted === undefined || iterators.some((each) => hasAttribute(elementOf(each), wanted));
  return !isTaken && element?.kind === "opaque" && !attributeNames(element) && !isPrimitive(element.type)
    ? innermost
    : undefined;
}

export function misreadIterator({ expr, name, scope }: Fault<"no-attribute">): Binding | undefined {
  return otherIterator(stepBase(expr) ?? expr, name, scope);
}

/** `var.x` or `aws_vpc.main`, where the first name is sound and the two together are not declared. */
function isWholeReference({ root, name }: Pick<Fault<"undeclared">, "root" | "name">): boolean {
  const isResource = root.includes("_") && !!name && name !== "key" && name !== "value";
  return isResource || ["var", "local", "module"].includes(root) || root.includes(".");
}

/** The declared name that is spelt nearly so, or is the same but for its prefix: `var.x` for `local.x`. */
export function meantAddress(written: string, { variables, locals, declarations }: Module): string | undefined {
  const declared = [
    ...[...variables.keys()].map((name) => `var.${name}`),
    ...[...locals.keys()].map((name) => `local.${name}`),
    ...declarations.keys(),
  ];
  const prefix = written.slice(0, written.lastIndexOf(".") + 1);
  const siblings = declared.flatMap((each) => (prefix && each.startsWith(prefix) ? [each.slice(prefix.length)] : []));
  const near = meantName(written.slice(prefix.length), siblings);
  const bare = (address: string): string => address.replace(/^(var|local|data)\./, "");
  return near ? prefix + near : only(declared.filter((each) => bare(each) === bare(written)));
}

/** What an undeclared name stands for. Unless that is certain, it may be a name that is still to be written. */
export function meantFor({ root, name = "", scope, expr }: Fault<"undeclared">): [string, boolean] | undefined {
  const module = moduleOf(scope);
  const guessed = (meant: string | false | undefined): [string, boolean] | undefined =>
    meant ? [meant, false] : undefined;
  if (isWholeReference({ root, name })) return guessed(meantAddress(`${root}.${name}`, module));
  const loop = scope.cell.source.declaration?.loop?.value;
  if (loop?.kind === "for" && [loop.keyName?.name, loop.valueName.name].includes(root) && lookUp(scope, "each")) {
    if (dottedName(loop.value) === root && !loop.groups) return ["each.value", true];
    return dottedName(loop.key ?? loop) === root ? ["each.key", true] : undefined;
  }
  if (root === "locals" && module.locals.has(name)) return ["local", true];
  const renamed = iteratorsAt(scope).find(({ dynamic }) => dynamic?.type === root);
  if (renamed) return [renamed.name, true];
  const bySpelling = meantName(root, distinct(bindingsOf(scope).map((binding) => binding.name)));
  if (bySpelling || (name !== "key" && name !== "value")) return guessed(bySpelling ?? meantAddress(root, module));
  const next = parentOf(expr, module);
  const wanted = next?.kind === "attribute" ? next.name : undefined;
  const fitting = otherIterator(expr, wanted, scope) ?? untypedIterator(wanted, scope);
  return guessed((only(iteratorsAt(scope)) ?? fitting)?.name);
}

/** The keys of an import's own map name no instance but the target, so they can be corrected too. */
function writtenKey({ key, scope: { cell } }: Fault<"no-element">): Expression | undefined {
  const map = [...cell.reads].find(({ source }) => source.otherBlock?.type === "import")?.value?.origin;
  const items = map?.kind === "object" && key.kind === "string" ? map.items : [];
  return items.find((item) => key.kind === "string" && literalString(item.key) === key.value)?.key ?? key.origin;
}

const spelling = (written: string, meant: string): { effect: Prose } => ({
  effect: prose`It takes ${written} to mean ${meant}.`,
});

export const NAMES: readonly Repair[] = [
  guess("near-name", prose`Correct the spelling`, ({ fault, faults, actual, scope, put }) => {
    const { expr } = fault;
    if (fault.kind === "undeclared") {
      const [meant, isCertain] = meantFor(fault) ?? [];
      const written = isWholeReference(fault) ? expr : (rootOf(expr) ?? expr);
      return !!meant && { kind: guessUnless(!!isCertain), title: prose`Use ${meant}`, edits: put(written)`${meant}` };
    }
    const names = scope.secret ? [] : (attributeNames(actual) ?? []);
    if (fault.kind === "no-attribute" && expr.kind === "attribute") {
      const meant = meantName(expr.name, names);
      return meant ? { edits: put(expr.nameRange)`${meant}`, ...spelling(expr.name, meant) } : false;
    }
    // A key is corrected where it is written, which may be in the data.
    const literals = distinct(faults.map((each) => (each.kind === "no-element" ? writtenKey(each) : undefined)));
    const slips = literals.flatMap((literal) => {
      const meant = meantName(literalString(literal) ?? "", names);
      return literal && meant ? [{ literal, written: quoted(literalString(literal) ?? ""), meant: quoted(meant) }] : [];
    });
    if (!slips[0] || slips.length < literals.length) return undefined;
    return {
      edits: slips.flatMap(({ literal, meant }) => put(literal)`${meant}`),
      ...spelling(slips[0].written, slips[0].meant),
    };
  }),

  // `for team in var.teams` reads `name`, and was meant to be `for name, team in var.teams`.
  guess("name-the-key", prose`Give the loop a name for its keys`, ({ fault, scope, evaluation, parent }) => {
    if (fault.kind !== "undeclared" || fault.expr.kind !== "variable" || parent?.kind === "attribute") return undefined;
    const isOverMap = (loop: NonNullable<Binding["loop"]>): boolean =>
      loop.kind === "for" &&
      !loop.keyName &&
      evaluation.factAt("for", loop, scope.cell.instance)?.collection.kind === "mapping";
    const loop = only(distinct(bindingsOf(scope).flatMap((binding) => binding.loop ?? [])).filter(isOverMap));
    const effect = prose`It takes ${fault.root} to mean the key of each element.`;
    return loop && { edits: [before(loop.valueName, `${fault.root}, `)], effect, isFallback: true };
  }),

  mechanical("add-value", prose`Read the element through ${".value"}`, ({ fault, expr, wanted = "", scope, put }) => {
    if (fault.kind !== "no-attribute") return undefined;
    if (lacksValueStep(fault)) return put(expr)`${expr}.value`;
    if (dottedName(fault.expr) === "count.key")
      return { title: prose`Read ${"count.index"}`, edits: put(fault.expr)`count.index` };
    const iterator = expr.kind === "attribute" && expr.name === "key" && iteratorNamed(dottedName(expr.object), scope);
    return iterator && hasAttribute(elementOf(iterator), wanted) && put(expr)`${iterator.name}.value`;
  }),

  // `each.value.value` for `each.value`, and `user.key` on the variable of a `for`.
  guess("drop-value", prose`Read the element itself`, (suspect) => {
    const { fault, expr, wanted, actual, scope, module, evaluation, put } = suspect;
    const binding = loopOfElement(expr, scope);
    const next = parentOf(fault.expr, module);
    const isElement =
      next?.kind === "attribute" ? hasAttribute(actual, next.name) : binding?.loop || isPrimitive(actual.type);
    if (!binding || !(wanted === "key" || (wanted === "value" && isElement))) return undefined;
    // An attribute that other elements have is missing from this one, and not misplaced.
    if (isInSomeElement(wanted, binding, scope, evaluation)) return undefined;
    const { loop, name } = binding;
    if (loop?.kind !== "for") return put(fault.expr)`${name}.${wanted}`;
    const reads = (field: string): Expression[] =>
      descendants(loop).filter((node) => dottedName(node) === `${name}.${field}` && !hasAttribute(actual, field));
    const key = keyVariable(loop, `${name}_key`);
    const keys = reads("key").flatMap((read) => put(read)`${key.name}`);
    if (keys.length > 0 && evaluation.factAt("for", loop, scope.cell.instance)?.collection.kind !== "mapping")
      return undefined;
    return [...(keys.length > 0 ? key.edits : []), ...keys, ...reads("value").flatMap((read) => put(read)`${name}`)];
  }),

  guess("other-loop", prose`Read it from the other loop`, ({ fault, expr, wanted, scope, evaluation, put }) => {
    if (fault.kind !== "no-attribute") return undefined;
    const from = ({ name }: Binding): Rewrite => ({
      title: prose`Read it from ${`${name}.value`}`,
      edits: put(expr)`${name}.value`,
    });
    const other = otherIterator(expr, wanted, scope);
    if (other) return from(other);
    const [own, untyped] = [loopOfElement(expr, scope), untypedIterator(wanted, scope)];
    if (own && !own.loop && untyped && !isInSomeElement(fault.name, own, scope, evaluation))
      return { ...from(untyped), isFallback: true };
    // In `for user, i in users` the key comes first, so `user` is the position.
    const loop = lookUp(scope, dottedName(expr) ?? "")?.loop;
    const { keyName, valueName } = loop ?? {};
    if (!loop || !valueName || keyName?.name !== dottedName(expr) || !keyName) return undefined;
    if (!hasAttribute(lookUp(scope, valueName.name)?.value, fault.name)) return undefined;
    const parts = childrenOf(loop).flatMap(descendants);
    if (parts.some((node) => node.kind === "attribute" && dottedName(node.object) === valueName.name))
      return { title: prose`Read it from ${valueName.name}`, edits: put(expr)`${valueName.name}` };
    const edits = [...put(keyName)`${valueName.name}`, ...put(valueName)`${keyName.name}`];
    return { title: prose`Name the key first, and the element second`, edits };
  }),

  // The code reads the collection, or the names of another kind of loop, where it means its own element.
  mechanical("own-element", prose`Read this loop's own element`, (suspect) => {
    const { fault, expr, lookup, scope, evaluation, put } = suspect;
    if (fault.kind === "undeclared")
      return fault.root === "count"
        ? inPlaceOfCount(fault, suspect)
        : fault.root === "each" && inPlaceOfEach(fault, suspect);
    if (!isLooped(expr, scope, evaluation)) return undefined;
    const element = lookUp(scope, "count") ? `${operand(expr, evaluation)}[count.index]` : "each.value";
    // `var.apps.common` plans for a map that has the key `"common"`.
    const mayPlan = suspect.actual.type.kind === "map" && !isConstant(expr, suspect.module);
    if (fault.kind === "no-attribute") return { kind: guessUnless(!mayPlan), edits: put(expr)`${element}` };
    if (fault.kind === "too-many-blocks") return { kind: "guess", edits: put(expr)`[${element}]` };
    return lookup && dottedName(lookup.key) === "each.key" && { kind: "guess", edits: put(lookup)`each.value` };
  }),

  // A nested block is a list, even where there is one of it.
  guess("first-member", prose`Read it from the list's one member`, ({ fault, expr, actual, scope, put }) => {
    const items = actual.kind === "sequence" && actual.type.kind !== "set" ? actual.items : [];
    const isInSoleMember = fault.kind === "no-attribute" && hasAttribute(only(items), fault.name);
    if (!isInSoleMember || expr.kind !== "attribute" || loopOfElement(expr, scope)) return undefined;
    if (["var", "local"].includes(dottedName(expr.object) ?? "")) return undefined;
    return { edits: put(expr)`${expr}[0]`, effect: prose`Any later member is ignored.`, isFallback: true };
  }),

  // `subnet_id = each.value`, where the element is a whole subnet. The argument's name says which part it wants.
  guess("named-attribute", prose`Give it the attribute`, ({ expr, path, actual, expected, scope, parent, put }) => {
    if (!expected || !isPrimitive(expected) || path.length > 0 || parent || !rootOf(expr)) return undefined;
    const words = argumentName(scope).split("_");
    const name = words.map((_, first) => words.slice(first).join("_")).find((ending) => hasAttribute(actual, ending));
    return !!name && { title: prose`Give it the ${name}`, edits: put(expr)`${expr}${step(name)}`, isFallback: true };
  }),
];

/** `count.index` in a block with `for_each`. */
function inPlaceOfCount({ name }: Fault<"undeclared">, suspect: Suspect): Found {
  const { expr, parent, declaration, scope, module, evaluation, text, put } = suspect;
  const [loop, looped, picked] = [declaration?.loop?.value, loopedCollection(scope), pickedFrom(parent)];
  if (!loop || !lookUp(scope, "each")) return undefined;
  if (parent && isLooped(picked, scope, evaluation)) return put(parent)`each.value`;
  const other =
    parent?.kind === "index" ? module.declarations.get(dottedName(parent.collection) ?? "")?.loop : undefined;
  if (other?.name === "for_each") return text(loop) === text(other.value) && put(expr)`each.key`;
  if (name !== "index" || !looped || !dottedName(looped) || (loop.kind === "for" && loop.condition)) return undefined;
  return {
    kind: "guess",
    title: prose`Find the element's position`,
    edits: loop === looped ? put(expr)`index(keys(${looped}), each.key)` : put(expr)`index(${looped}, each.value)`,
    effect: prose`The number changes when an earlier member of ${text(looped)} is added or removed.`,
  };
}

/** `each` inside a `for`, or in a block with `count`. */
function inPlaceOfEach({ name }: Fault<"undeclared">, { expr, scope, put }: Suspect): Found {
  const [loop, looped] = [only(distinct(bindingsOf(scope).map((binding) => binding.loop))), loopedCollection(scope)];
  const variable = name === "value" ? loop?.valueName : name === "key" ? loop?.keyName : undefined;
  if (variable) return put(expr)`${variable.name}`;
  return only(bindingsOf(scope))?.name === "count" && name === "value" && looped && put(expr)`${looped}[count.index]`;
}
