import { localNameOf, outputNameOf, variableNameOf } from "../../addresses/references";
import { only } from "../../base/collections";
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { moduleOf, type Cell, type Fault } from "../../eval";
import type { Expression, For } from "../../hcl/ast";
import { firstArgument, keepsElements, keepsKeys, withoutToset } from "../../hcl/patterns";
import { callTo, dottedName } from "../../hcl/queries";
import { descendants, unwrap } from "../../hcl/walk";
import { operand, replace } from "../../repair/edits";
import { ElementUses } from "../../repair/keys/element-uses";
import type { Proposal } from "../../repair/proposal";
import { isMappingType } from "../../values/type";
import { hasSensitive } from "../../values/value";
import { carriers } from "../support/chain";
import type { RuleContext } from "../support/context";

const TITLE = prose`Loop over the keys alone, and look the secrets up by key`;
const EFFECT = prose`The map's keys will show in plans and in instance addresses. Its values stay sensitive.`;

export function loopOverKeys(
  { loopArgument, collection, scope }: Fault<"loop-argument">,
  context: RuleContext,
): Proposal | undefined {
  const { declaration } = scope.cell.source;
  const source = copiedMap(loopArgument.value) ?? loopArgument.value;
  const map = operand(source, context);
  const uses = declaration && ElementUses.of([declaration], moduleOf(scope));
  if (!uses || !isMappingType(collection.type) || !hasPlainKeys(source, scope.cell)) return undefined;
  // The expression is repeated at each read, so one that is long, or has values written in it, belongs in a local.
  if (map.includes("\n") || descendants(source).some(({ kind }) => kind === "for" || kind === "object"))
    return undefined;
  const edits = [
    replace(loopArgument.value, `nonsensitive(toset(keys(${map})))`),
    ...uses.values.map((use) => replace(use, `${map}[each.key]`)),
  ];
  return { kind: "mechanical", title: TITLE, edits, effect: EFFECT };
}

/** The code already takes nothing but a map's keys, which keep the map's mark. */
export function unmarkKeys({ collection, scope }: Fault<"loop-argument">, context: RuleContext): Proposal | undefined {
  const origin = collection.origin && withoutToset(collection.origin);
  const loop =
    origin?.kind === "for" && !origin.key && !origin.condition && dottedName(origin.value) === origin.keyName?.name
      ? origin
      : undefined;
  const isOverMap = context.facts("for").some((fact) => fact.loop === loop && isMappingType(fact.collection.type));
  const map = isOverMap ? loop?.collection : firstArgument("keys", origin);
  const maker = [scope.cell, ...carriers(scope.cell, hasSensitive)].find(
    ({ source }) => origin && source.expr && contains(source.expr.range, origin.range),
  );
  if (!origin || !map || !maker || !hasPlainKeys(map, maker)) return undefined;
  return {
    kind: "mechanical",
    title: TITLE,
    edits: [replace(origin, `nonsensitive(keys(${context.text(map)}))`)],
    effect: EFFECT,
  };
}

/** The map in `{ for key, value in map : key => value }`. */
function copiedMap(expr: Expression): Expression | undefined {
  const isCopy = expr.kind === "for" && keepsEveryKey(expr) && keepsElements(expr);
  return isCopy ? expr.collection : undefined;
}

const keepsEveryKey = (loop: For): boolean => keepsKeys(loop) && !loop.condition && !loop.groups;

/** True when no secret went into the map's keys: a variable marks it as a whole, and the keys are handed on as they are. */
function hasPlainKeys(expr: Expression, reader: Cell): boolean {
  const map = unwrap(expr);
  if (map.kind === "object") return map.items.every(({ key }) => key.kind === "literal");
  if (map.kind === "for") return keepsEveryKey(map) && hasPlainKeys(map.collection, reader);
  const merged = callTo("merge", map) ?? callTo("tomap", map) ?? callTo("sensitive", map);
  if (merged) return !merged.expandsLast && merged.args.every((part) => hasPlainKeys(part, reader));

  const address = dottedName(map) ?? "";
  const name = outputNameOf(map);
  const output = only(
    [...reader.reads].filter(({ source }) => name !== undefined && source.kind === "output" && source.name === name),
  );
  if (output) return output.source.expr !== undefined && hasPlainKeys(output.source.expr, output);
  const cell = (variableNameOf(map) ?? localNameOf(map)) ? reader.instance.cells.get(address) : undefined;
  if (!cell?.value || !isMappingType(cell.value.type)) return false;
  if (!cell.value.sensitive) return true;
  const giver =
    cell.source.kind === "variable" ? [...cell.reads].find(({ source }) => source.kind === "argument") : cell;
  return !giver?.value?.sensitive || (giver.source.expr !== undefined && hasPlainKeys(giver.source.expr, giver));
}
