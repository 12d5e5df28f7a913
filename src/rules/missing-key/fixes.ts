import { distinct, type Group } from "../../base/collections";
import { listOf, prose } from "../../base/prose";
import { lookUp, ownBlock, type Fault, type Scope } from "../../eval";
import type { Expression, Index } from "../../hcl/ast";
import { firstArgument, keepsElements } from "../../hcl/patterns";
import { dottedName, literalString } from "../../hcl/queries";
import { quoted } from "../../hcl/quote";
import { rootOf } from "../../hcl/walk";
import { replace, wrap } from "../../repair/edits";
import { keyHolder, keyVariableFor } from "../../repair/keys/instance-keys";
import type { Proposal } from "../../repair/proposal";
import { meantName } from "../../repair/spelling";
import type { Value } from "../../values/value";
import type { RuleContext } from "../support/context";
import { instanceKeyIn, keysOf } from "../support/wording";
import { filterNulls, nullForNull } from "./null-keys";
import { underOtherCondition, withOtherFilter } from "./other-condition";

/** Ways to mend an index that finds nothing. */
export function joinFixes(faults: Group<Fault<"no-element">>, context: RuleContext): (Proposal | undefined)[] {
  const [{ expr, scope, collection, key }] = faults;
  if (expr.kind !== "index" || faults.some((fault) => fault.scope.secret || fault.key.sensitive)) return [];
  if (collection.type.kind === "set") {
    return key.type.kind === "number"
      ? [{ kind: "guess", title: prose`Turn the set into a list`, edits: wrap(expr.collection, "tolist(", ")") }]
      : [];
  }
  if (key.kind === "null") return [nullForNull(expr, scope, context) ?? filterNulls(expr, faults, context)];
  const holder = keyHolder(keysOf(collection, scope) ?? [], scope);
  // A key that some instances find is the right one, with a wrong or missing entry.
  const failing = distinct(
    faults.filter((fault) => fault.scope.cell === scope.cell).map((fault) => instanceKeyIn(fault.scope)),
  );
  const isWrongField =
    holder !== undefined &&
    dottedName(expr.key)?.startsWith("each.") &&
    failing.length === ownBlock(scope)?.instances.length &&
    !correctSpelling(faults);
  return [
    isWrongField
      ? { kind: "guess", title: prose`Look it up by ${holder}`, edits: [replace(expr.key, holder)] }
      : undefined,
    unquoted(expr.key, scope),
    ownElement(expr, scope, context),
    byLoopKey(faults, expr, context),
    byPlaceInMap(expr, collection, scope, context),
    underOtherCondition(expr, context.blockOf(collection), scope, context),
    withOtherFilter(expr, context.blockOf(collection), scope, context),
    correctSpelling(faults),
  ];
}

function unquoted(key: Expression, scope: Scope): Proposal | undefined {
  const text = literalString(key) ?? "";
  const isReference =
    /^(each\.(key|value(\.[\w-]+)*)|count\.index)$/.test(text) && lookUp(scope, text.split(".")[0] ?? "");
  return isReference ? { kind: "mechanical", title: prose`Remove the quotes`, edits: [replace(key, text)] } : undefined;
}

/** `list[each.key]`, in a block whose map is that list keyed by name. */
function ownElement(expr: Index, scope: Scope, context: RuleContext): Proposal | undefined {
  const map = ownBlock(scope)?.collection?.origin;
  const isOwnList =
    map?.kind === "for" &&
    !map.groups &&
    keepsElements(map) &&
    context.text(map.collection) === context.text(expr.collection);
  return isOwnList && dottedName(expr.key) === "each.key"
    ? { kind: "guess", title: prose`Read this loop's own element`, edits: [replace(expr, "each.value")] }
    : undefined;
}

/** A `for` goes through the collection that the block was made from, and looks the block up by a part of the element. */
function byLoopKey(faults: Group<Fault<"no-element">>, expr: Index, context: RuleContext): Proposal | undefined {
  const [{ scope, collection }] = faults;
  const block = context.blockOf(collection);
  const key = block && keyVariableFor(block, scope, context);
  const loop = lookUp(scope, rootOf(expr.key)?.name ?? "")?.loop;
  const loopArgument = block?.declaration.loop?.value;
  if (!key || !loop || !loopArgument || context.text(loop.collection) !== context.text(loopArgument)) return undefined;
  // Any other attribute may point at another element, as a peer or a parent does.
  const isOwnName = [loop.valueName.name, `${loop.valueName.name}.name`].includes(dottedName(expr.key) ?? "");
  return isOwnName
    ? { kind: "guess", title: prose`Look it up by ${key.name}`, edits: [...key.edits, replace(expr.key, key.name)] }
    : undefined;
}

/** The block counts a map's entries, and picks one by position. */
function byPlaceInMap(
  { collection, key }: Index,
  map: Value,
  scope: Scope,
  context: RuleContext,
): Proposal | undefined {
  const counted = firstArgument("length", ownBlock(scope)?.declaration.loop?.value);
  const isCounted = counted && context.text(counted) === context.text(collection) && dottedName(key) === "count.index";
  return isCounted && map.kind === "mapping"
    ? { kind: "guess", title: prose`Pick from the map's values`, edits: wrap(collection, "values(", ")") }
    : undefined;
}

function correctSpelling(faults: Group<Fault<"no-element">>): Proposal | undefined {
  const corrections = faults.map(({ key, collection, scope }) => {
    const meant = key.kind === "string" ? meantName(key.value, keysOf(collection, scope) ?? []) : undefined;
    return meant !== undefined &&
      key.kind === "string" &&
      key.origin?.kind === "literal" &&
      key.origin.value === key.value
      ? { meant, written: key.value, literal: key.origin }
      : undefined;
  });
  if (!corrections.every((correction) => correction !== undefined)) return undefined;
  const edits = [
    ...new Map(corrections.map(({ literal, meant }) => [literal, replace(literal, quoted(meant))])).values(),
  ];
  return {
    kind: "guess",
    title: prose`Correct the spelling`,
    edits,
    effect: prose`It takes ${listOf(distinct(corrections.map(({ written }) => quoted(written))))} to mean ${listOf(distinct(corrections.map(({ meant }) => quoted(meant))))}.`,
  };
}
