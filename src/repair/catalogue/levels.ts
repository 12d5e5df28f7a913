// Edits that add or remove a level of nesting.
import { prose } from "../../base/prose";
import { ownBlock } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { firstArgument, isNull, soleItem } from "../../hcl/patterns";
import { argumentOf, branchesOf, callTo, dottedName, literalOf, mentions } from "../../hcl/queries";
import { isEmptyLiteral, unwrap } from "../../hcl/walk";
import { keyConsumers, soleConsumers, variableAt } from "../../project/loop-queries";
import { ancestorsOf, parentOf } from "../../project/queries";
import type { Edit } from "../../report/fix";
import { hasAttribute } from "../../values/members";
import { isMappingType, isPrimitive, isSequenceType, isUndecided } from "../../values/type";
import { membersOf } from "../../values/value";
import {
  after,
  between,
  elementName,
  freshName,
  inBraces,
  interpolated,
  lastCharacter,
  replace,
  step,
  withoutKey,
} from "../edits";
import { ElementUses } from "../keys/element-uses";
import { anyMember } from "../loops";
import { guess, guessUnless, mechanical, type Repair, type Suspect } from "../suspect";

const LIST_OF_LISTS = prose`is a list of lists, where a flat list is needed`;

/** The failing value is a collection, and its members are what the use needs. */
function isOneTooDeep({ actual, wanted, expected, callee }: Suspect): boolean {
  if (isPrimitive(actual.type) || isUndecided(actual.type)) return false;
  if (wanted === undefined) return expected ? !isSequenceType(expected) : callee !== undefined;
  const member = anyMember(actual);
  return hasAttribute(member, wanted) || member.type.kind === "map" || isUndecided(member.type);
}

const holdsLists = (suspect: Suspect): boolean =>
  suspect.path.length === 1 &&
  suspect.path[0] === undefined &&
  isSequenceType(suspect.actual.type) &&
  isOneTooDeep(suspect);

const buildsList = (expr: Expression): boolean => expr.kind === "tuple" || (expr.kind === "for" && !expr.key);

export const LEVELS: readonly Repair[] = [
  mechanical("flatten", prose`Flatten the list of lists`, (suspect) => {
    const { expr, value, path, parent, put } = suspect;
    const isNested = expr.kind === "for" && !expr.key && branchesOf(expr.value).every(buildsList) && path.length > 0;
    const isMap = (value && isMappingType(value.type)) || (expr.kind === "for" && expr.key);
    if (isMap || !(isNested || holdsLists(suspect)) || soleItem(expr) || expr.kind === "conditional") return undefined;
    // merge(list...) takes the outer list apart itself.
    if (parent?.kind === "call" && parent.expandsLast && suspect.fault.expr !== parent) return undefined;
    const kind = guessUnless(path.length === 1);
    return { kind, edits: put(expr)`flatten(${expr})`, flaw: LIST_OF_LISTS };
  }),

  mechanical("drop-brackets", prose`Leave out the brackets`, (suspect) => {
    const { expr, path, expected, put } = suspect;
    const sole = soleItem(expr);
    if (!sole) return undefined;
    if (holdsLists(suspect)) return { edits: put(expr)`${sole}`, flaw: LIST_OF_LISTS };
    return path.length === 0 && expected && isPrimitive(expected) && put(expr)`${sole}`;
  }),

  guess("merge-inner-maps", prose`Merge the inner maps into one`, ({ expr, path, module, scope, evaluation, put }) => {
    const inner = expr.kind === "for" && !expr.groups && path.length > 0 ? unwrap(expr.value) : undefined;
    if (expr.kind !== "for" || !expr.key || inner?.kind !== "for" || !inner.key) return undefined;
    const own = ownBlock(scope)?.declaration;
    const rekeys = keyConsumers(expr, module) ?? (own?.loop ? [own] : []);
    const edits = withoutKey(expr, ["merge([", "]...)"], evaluation);
    const effect = prose`The map gets the keys of the inner maps, so an outer element with none gives no entry.`;
    const found = { edits, rekeys, effect, flaw: prose`is a map of maps, where one flat map is needed` };
    if (mentions(inner.key, expr.keyName?.name, expr.valueName.name)) return found;
    // Inner keys that say nothing of the outer element could collide, and merge would keep only the last.
    if (ElementUses.of(rekeys, module)?.keys.length !== 0)
      return { ...found, effect: prose`${effect} Where two inner maps share a key, the later one wins.` };
    const key = `"${interpolated(expr.key, evaluation)}-${interpolated(inner.key, evaluation)}"`;
    return { ...found, edits: [...edits, ...put(inner.key)`${key}`] };
  }),

  mechanical("inner-list", prose`Build lists, which ${"flatten()"} can join`, (suspect) => {
    const { expr, path, module, evaluation } = suspect;
    if (expr.kind !== "for" || !expr.key || expr.groups || path.length > 0 || !isOneTooDeep(suspect)) return undefined;
    if (!ancestorsOf(expr, module).some((node) => callTo("flatten", node))) return undefined;
    return {
      edits: withoutKey(expr, ["[", "]"], evaluation),
      flaw: prose`is a map, which ${"flatten()"} does not go into`,
    };
  }),

  guess("ungroup", prose`Do not group the values`, (suspect) => {
    const { expr, value, evaluation } = suspect;
    if (expr.kind !== "for" || !expr.groups || !value || !holdsLists(suspect)) return undefined;
    // Under anything but a name, it is luck that no two share a key today.
    const isNamed = /[._](name|key|id)$/.test(dottedName(expr.key ?? expr) ?? "");
    if (!isNamed || membersOf(value).some((group) => membersOf(group).length !== 1)) return undefined;
    const gap = between(expr.value, expr.condition ?? lastCharacter(expr));
    return {
      edits: [replace(gap, evaluation.text(gap).replace(/[ \t]*\.\.\./, ""))],
      flaw: prose`groups its values, so each is a list`,
    };
  }),

  // A `dynamic` over one object loops over its attributes.
  mechanical("one-block", prose`Make one block of the object`, (suspect) => {
    const { expr, value, loop, path, wanted, parent, module, put } = suspect;
    if (loop !== "dynamic" || parent || path.length !== 1 || !value || wanted === undefined) return undefined;
    if (isSequenceType(value.type) || !(hasAttribute(value, wanted) || value.kind === "opaque")) return undefined;
    if (hasAttribute(anyMember(suspect.actual), wanted)) return undefined;
    const variable = variableAt(expr, module);
    const isEmpty = (branch: Expression): boolean => isNull(branch) || isEmptyLiteral(branch);
    const edits =
      variable && literalOf(argumentOf(variable, "default")) === null
        ? put(expr)`${suspect.text(expr)} == null ? [] : [${expr}]`
        : branchesOf(expr).flatMap((branch) => (isEmpty(branch) ? put(branch)`[]` : put(branch)`[${branch}]`));
    return { edits, flaw: prose`is one object, so ${"dynamic"} loops over its attributes` };
  }),

  // `object != null ? [1] : []` makes the block, and gives its iterator nothing to read.
  mechanical("object-as-element", prose`Make the object the block's element`, ({ expr, loop, wanted, put }) => {
    if (loop !== "dynamic" || wanted === undefined || expr.kind !== "conditional") return undefined;
    const test = unwrap(expr.condition);
    if (test.kind !== "binary" || !isNull(test.right) || !["==", "!="].includes(test.operator)) return undefined;
    const filler = soleItem(test.operator === "!=" ? expr.whenTrue : expr.whenFalse);
    return (filler?.kind === "number" || filler?.kind === "literal") && put(filler)`${test.left}`;
  }),

  // The block reads attributes of its element, and the loop has kept only the names. The keys stay as they are.
  mechanical("keep-elements", prose`Loop over the whole elements`, (suspect) => {
    const { expr, path, wanted, actual, module, put } = suspect;
    const names = path.length === 1 && actual.type.kind === "string" ? firstArgument("toset", expr) : undefined;
    const consumers = names && wanted !== undefined ? soleConsumers(expr, module) : undefined;
    const uses = consumers && ElementUses.of(consumers, module);
    const map = names && mapBehind(names, suspect);
    if (!uses || !map) return undefined;
    const asNames = uses.values.filter((use) => parentOf(use, module)?.kind !== "attribute");
    return {
      edits: [...map, ...asNames.flatMap((use) => put(use)`each.key`)],
      flaw: prose`keeps only the names of its elements, and the block reads their ${wanted ?? ""}`,
    };
  }),
];

/** Writes a map from these names to what they were taken from. */
function mapBehind(names: Expression, { expr, evaluation, put }: Suspect): Edit[] | undefined {
  const map = firstArgument("keys", names);
  if (map) return put(expr)`${map}`;
  if (names.kind === "for" && !names.key)
    return [...inBraces(names, expr, evaluation), after(names.value, ` => ${names.valueName.name}`)];
  if (names.kind !== "splat" || names.each.kind !== "attribute" || names.each.object.kind !== "splat-item")
    return undefined;
  const item = freshName(elementName(names.source), names);
  return put(expr)`{ for ${item} in ${names.source} : ${item}${step(names.each.name)} => ${item} }`;
}
