import { only } from "../../base/collections";
import { prose } from "../../base/prose";
import { moduleOf, ownBlock, type Fault, type Scope } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { firstArgument, isNull, keepsElements, soleItem } from "../../hcl/patterns";
import { argumentOf, branchesOf, dottedName, literalOf } from "../../hcl/queries";
import { isEmptyLiteral, stepBase, unwrap } from "../../hcl/walk";
import { localAt, soleConsumers, variableAt, writtenCollection } from "../../project/loop-queries";
import { ancestorsOf, parentOf } from "../../project/queries";
import {
  after,
  between,
  edited,
  elementName,
  forAsMap,
  freshName,
  lastCharacter,
  replace,
  spaced,
  step,
  wrap,
} from "../../repair/edits";
import { ElementUses } from "../../repair/keys/element-uses";
import { loopOfElement } from "../../repair/loops";
import type { Proposal } from "../../repair/proposal";
import { hasAttribute } from "../../values/members";
import { elementType, isMappingType, isPrimitive, isSequenceType } from "../../values/type";
import { membersOf, opaque, type Value } from "../../values/value";
import { isConstant } from "../support/constants";
import type { RuleContext } from "../support/context";
import { mergeNested } from "./nested-maps";
import { instancePerObject } from "./per-member";

/** The element is one level above, or below, what the code reads. */
export function levelFixes(
  { expr, scope, object, name }: Fault<"no-attribute">,
  context: RuleContext,
): (Proposal | undefined)[] {
  const binding = loopOfElement(stepBase(expr) ?? expr, scope);
  if (!binding)
    return [
      splatValues(expr, object, name, scope),
      flattenAtSource(object, name, scope),
      ownMember(expr, scope, context),
      soleMember(expr, object, name),
    ];
  const isAbove = !isPrimitive(object.type) && hasAttribute(anyMember(object), name);
  const loopArgument = binding.dynamic?.forEach?.value;

  if (loopArgument && !isAbove)
    return [wrapObject(loopArgument, name, scope, context), switchOnObject(loopArgument, context)];
  if (!isAbove) return [];
  if (isMappingType(object.type))
    return binding.loop ? [listInstead(object.origin, context)] : mergeNested(scope, context);
  const unwrapped = (loopArgument ? branchesOf(loopArgument) : []).flatMap((branch) => {
    const list = soleItem(branch);
    return list ? [replace(branch, context.text(list))] : [];
  });
  const collection = loopArgument ?? binding.loop?.collection;
  return [
    ...(binding.name === "each"
      ? [ungroup(ownBlock(scope)?.collection, context), instancePerObject(scope, context)]
      : []),
    unwrapped.length > 0
      ? { kind: "mechanical", title: prose`Loop over the list itself`, edits: unwrapped }
      : undefined,
    collection && {
      kind: "mechanical",
      title: prose`Flatten the list of lists`,
      edits: wrap(collection, "flatten(", ")"),
    },
  ];
}

function anyMember(value: Value): Value {
  return membersOf(value)[0] ?? opaque(elementType(value.type));
}

/** A `dynamic` over one object loops over its attributes. */
function wrapObject(loopArgument: Expression, name: string, scope: Scope, context: RuleContext): Proposal | undefined {
  const isEmpty = (branch: Expression): boolean => isNull(branch) || isEmptyLiteral(branch);
  const isTheObject = context
    .facts("dynamic")
    .some(
      ({ expr, expanded }) =>
        expr === loopArgument && (hasAttribute(expanded.collection, name) || expanded.collection.kind === "opaque"),
    );
  if (!isTheObject) return undefined;
  const title = prose`Make one block of the object`;
  const variable = variableAt(loopArgument, moduleOf(scope));
  if (variable && literalOf(argumentOf(variable, "default")) === null)
    return {
      kind: "mechanical",
      title,
      edits: wrap(loopArgument, `${context.text(loopArgument)} == null ? [] : [`, "]"),
    };
  const edits = branchesOf(loopArgument).flatMap((branch) =>
    isEmpty(branch) ? [replace(branch, "[]")] : wrap(branch, "[", "]"),
  );
  return { kind: "mechanical", title, edits };
}

/** `flatten` goes into lists, not into maps. */
function listInstead(origin: Expression | undefined, context: RuleContext): Proposal | undefined {
  if (origin?.kind !== "for" || !origin.key || origin.groups) return undefined;
  const inner = edited(
    { ...origin.range, start: origin.range.start + 1, end: origin.range.end - 1 },
    [replace({ ...origin.key.range, end: origin.value.range.start }, "")],
    context,
  );
  return {
    kind: "mechanical",
    title: prose`Build lists, which ${"flatten()"} can join`,
    edits: [replace(origin, `[${inner.replace(/^ +(?=for)|(?<=\S) +$/g, "")}]`)],
  };
}

/** Grouping makes a list of every value, even where no key repeats. */
function ungroup(map: Value | undefined, context: RuleContext): Proposal | undefined {
  const loop = map?.origin;
  if (!map || loop?.kind !== "for" || !loop.groups || membersOf(map).some((group) => membersOf(group).length !== 1))
    return undefined;
  // Under anything but a name, it is luck that no two share a key today.
  if (!/[._](name|key|id)$/.test(dottedName(loop.key ?? loop) ?? "")) return undefined;
  const gap = between(loop.value, loop.condition ?? lastCharacter(loop));
  return {
    kind: "guess",
    title: prose`Do not group the values`,
    edits: [replace(gap, context.text(gap).replace(/[ \t]*\.\.\./, ""))],
  };
}

/** A splat takes a map as one object, so `map[*].id` plans for an input that has the key `"id"`. */
function splatValues(expr: Expression, object: Value, name: string, scope: Scope): Proposal | undefined {
  const splat = ancestorsOf(expr, moduleOf(scope)).find((node) => node.kind === "splat");
  const isOverMap =
    stepBase(expr)?.kind === "splat-item" && isMappingType(object.type) && hasAttribute(anyMember(object), name);
  return splat && isOverMap
    ? {
        kind: isConstant(splat.source, moduleOf(scope)) ? "mechanical" : "guess",
        title: prose`Splat the map's values`,
        edits: wrap(splat.source, "values(", ")"),
      }
    : undefined;
}

/** A counted block picks from a local that is a `for` of `for`s. */
function flattenAtSource(object: Value, name: string, scope: Scope): Proposal | undefined {
  const [module, { origin }] = [moduleOf(scope), object];
  const counted = firstArgument("length", ownBlock(scope)?.declaration.loop?.value);
  const outer = counted && localAt(counted, module);
  const isNested = outer?.kind === "for" && !outer.key && outer.value === origin && isSequenceType(object.type);
  if (!isNested || !hasAttribute(anyMember(object), name)) return undefined;
  return {
    kind: "mechanical",
    title: prose`Flatten the list of lists`,
    edits: wrap(outer, "flatten(", ")"),
    effect: prose`There is one instance for each member of the inner lists.`,
  };
}

/** `object != null ? [1] : []` makes the block, and gives its iterator nothing to read. */
function switchOnObject(loopArgument: Expression, context: RuleContext): Proposal | undefined {
  if (loopArgument.kind !== "conditional") return undefined;
  const test = unwrap(loopArgument.condition);
  if (test.kind !== "binary" || !isNull(test.right) || !["==", "!="].includes(test.operator)) return undefined;
  const on = test.operator === "!=" ? loopArgument.whenTrue : loopArgument.whenFalse;
  const filler = soleItem(on);
  const isFiller = filler?.kind === "number" || filler?.kind === "literal";
  return isFiller
    ? {
        kind: "mechanical",
        title: prose`Make the object the block's element`,
        edits: [replace(filler, context.text(test.left))],
      }
    : undefined;
}

/** The block reads the collection that it loops over, where it means its own member. */
function ownMember(expr: Expression, scope: Scope, context: RuleContext): Proposal | undefined {
  const [read, loop] = [stepBase(expr), ownBlock(scope)?.declaration.loop];
  if (!read || !loop) return undefined;
  const { name, value } = loop;
  const keepsMembers = value.kind === "for" && !value.groups && keepsElements(value);
  const looped = name === "count" ? firstArgument("length", value) : keepsMembers ? value.collection : value;
  if (!looped || context.text(looped) !== context.text(read)) return undefined;
  const edit = name === "count" ? after(read, "[count.index]") : replace(read, "each.value");
  return { kind: "mechanical", title: prose`Read this loop's own element`, edits: [edit] };
}

/** A nested block is a list, even where there is one of it. */
function soleMember(expr: Expression, object: Value, name: string): Proposal | undefined {
  const list = stepBase(expr);
  const isSole = object.kind === "sequence" && object.type.kind !== "set" && hasAttribute(only(object.items), name);
  if (list?.kind !== "attribute" || !isSole || ["var", "local"].includes(dottedName(list.object) ?? ""))
    return undefined;
  return {
    kind: "guess",
    title: prose`Read it from the list's one member`,
    edits: [after(list, "[0]")],
    effect: prose`Any later member is ignored.`,
  };
}

/** The block reads attributes of its element, and the loop has kept only the names. The keys stay as they are. */
export function keepElements(
  { expr, scope, object, name }: Fault<"no-attribute">,
  context: RuleContext,
): Proposal | undefined {
  const [block, module] = [ownBlock(scope), moduleOf(scope)];
  const set = block?.declaration.loop && writtenCollection(block.declaration.loop.value, module);
  const names = firstArgument("toset", set);
  const isElement = dottedName(stepBase(expr) ?? expr) === "each.value" && object.type.kind === "string";
  const consumers = set && isElement ? soleConsumers(set, module) : undefined;
  const uses = consumers && ElementUses.of(consumers, module);
  const map = names && mapBehind(names, context);
  if (!set || !uses || !map) return undefined;
  const asNames = uses.values.filter((use) => parentOf(use, module)?.kind !== "attribute");
  return {
    kind: "mechanical",
    title: prose`Loop over the whole elements, which have ${name}`,
    edits: [replace(set, map), ...asNames.map((use) => replace(use, "each.key"))],
  };
}

/** A map from these names to what they were taken from. */
function mapBehind(names: Expression, context: RuleContext): string | undefined {
  const map = firstArgument("keys", names);
  if (map) return context.text(map);
  if (names.kind === "for" && !names.key)
    return forAsMap(names, [after(names.value, ` => ${names.valueName.name}`)], context);
  if (names.kind !== "splat" || names.each.kind !== "attribute" || names.each.object.kind !== "splat-item")
    return undefined;
  const item = freshName(elementName(names.source), names);
  return `{ for ${item} in${spaced(context.text(names.source))} : ${item}${step(names.each.name)} => ${item} }`;
}
