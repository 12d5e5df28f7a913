// Edits that give a function, an argument or a conditional the kind of value that it takes.
import { prose } from "../../base/prose";
import { calleeRange, pickedFrom } from "../../hcl/patterns";
import { branchesOf, callTo, dottedName, referencesIn } from "../../hcl/queries";
import { descendants, isEmptyLiteral } from "../../hcl/walk";
import { parentOf } from "../../project/queries";
import { hasAttribute, keyTextOf } from "../../values/members";
import { canonicalText } from "../../values/set";
import { isMappingType, isPrimitive, isSequenceType } from "../../values/type";
import { membersOf, NULL } from "../../values/value";
import { elementName, freshName } from "../edits";
import { emptyOf, isLooped } from "../loops";
import { guess, mechanical, type Repair, type Suspect } from "../suspect";

/** Which parts of a map a use that takes a list could mean. */
function partsMeant({ fault, expr, lookup, actual, callee = "", path, scope, evaluation }: Suspect): readonly string[] {
  if (!isMappingType(actual.type) || actual.kind === "null" || path.length > 0) return [];
  if (lookup) return dottedName(lookup.key) === "count.index" && isLooped(expr, scope, evaluation) ? ["values"] : [];
  if (["element", "flatten"].includes(callee)) return ["values"];
  if (["setproduct", "join", "sort", "distinct", "compact", "slice"].includes(callee)) return ["keys", "values"];
  if (fault.kind !== "call" || !["contains", "index"].includes(callee)) return [];
  const sought = fault.args[1] ?? NULL;
  const isValue = membersOf(actual).some((member) => canonicalText(member) === canonicalText(sought));
  // Where the values are of the same sort as the keys, a miss does not tell which were meant.
  const mayBeKey =
    hasAttribute(actual, keyTextOf(sought) ?? "") || membersOf(actual).every(({ type }) => type.kind !== "string");
  const isKey = sought.type.kind === "string" && mayBeKey;
  return isKey === isValue ? [] : [isKey ? "keys" : "values"];
}

export const KINDS: readonly Repair[] = [
  ...["keys", "values"].map((part) =>
    guess(part, prose`Give it the map's ${[part]}`, (suspect) => {
      const { expr, put } = suspect;
      return partsMeant(suspect).includes(part) && put(expr)`${part}(${expr})`;
    }),
  ),

  guess("to-list", prose`Turn the set into a list`, ({ expr, key, actual, callee = "", put }) => {
    const takesPosition = key?.type.kind === "number" || ["element", "index", "slice", "concat"].includes(callee);
    return actual.type.kind === "set" && actual.kind !== "null" && takesPosition && put(expr)`tolist(${expr})`;
  }),

  guess("add-brackets", prose`Give it a list of that one value`, ({ expr, path, actual, expected, put }) => {
    const isSingle = path.length === 0 && isPrimitive(actual.type) && actual.kind !== "null";
    return isSingle && expected && isSequenceType(expected) && put(expr)`[${expr}]`;
  }),

  // `toset(map)` as a loop's collection, and `toset(keys(list))`.
  guess("drop-call", prose`Use the collection as it is`, ({ fault, expr, actual, callee = "", scope, module, put }) => {
    const isNeedless = isMappingType(actual.type)
      ? callee === "toset" && scope.inLoopArgument
      : ["keys", "values"].includes(callee) && callTo("toset", parentOf(fault.expr, module));
    return isNeedless && actual.kind !== "null" && put(fault.expr)`${expr}`;
  }),

  mechanical("spread", prose`Pass the list's members to ${"merge()"}`, ({ fault, expr, actual, callee, path, put }) => {
    const isSole = fault.kind === "call" && fault.args.length === 1 && path.length === 0;
    return callee === "merge" && isSole && isSequenceType(actual.type) && put(expr)`${expr}...`;
  }),

  mechanical("other-join", prose`Join them with ${"concat()"}`, ({ fault, callee, put }) => {
    if (fault.kind !== "call" || fault.args.length < 2 || fault.call.expandsLast) return undefined;
    const name = calleeRange(fault.call);
    if (callee === "merge") return fault.args.every(({ type }) => isSequenceType(type)) && put(name)`concat`;
    if (callee !== "concat" || !fault.args.every(({ type }) => isMappingType(type))) return undefined;
    const effect = prose`Where two of the maps share a key, the later one wins.`;
    return { title: prose`Join them with ${"merge()"}`, edits: put(name)`merge`, effect };
  }),

  // Objects that hold nothing but a name and a value are the entries of a map.
  mechanical("entries-to-map", prose`Turn the list of entries into a map`, ({ expr, actual, callee, path, put }) => {
    const entries = callee === "merge" && path.length === 0 && actual.kind === "sequence" ? actual.items : [];
    const key = ["name", "key"].find((name) =>
      entries.every(
        (entry) => membersOf(entry).length === 2 && hasAttribute(entry, name) && hasAttribute(entry, "value"),
      ),
    );
    if (key === undefined || entries.length === 0) return undefined;
    const item = freshName("entry", expr);
    return { edits: put(expr)`{ for ${item} in ${expr} : ${item}.${key} => ${item}.value }`, isFallback: true };
  }),

  // "None" is written as a list beside a map, or as a map beside a list.
  mechanical("empty-alike", prose`Write "none" like the other result`, ({ fault, expr, parent, scope, put }) => {
    if (fault.kind !== "branches" || expr.kind !== "conditional") return undefined;
    const [off, { type }] = isEmptyLiteral(expr.whenFalse)
      ? [expr.whenFalse, fault.whenTrue]
      : [expr.whenTrue, fault.whenFalse];
    const empty = emptyOf(type);
    if (!empty || !isEmptyLiteral(off) || isMappingType(type) === (off.kind === "object")) return undefined;
    // `length(list) > 0 ? list[0] : []` plans for an empty list, since a result that fails has no type.
    const isLoopedOver = parent ? parent.kind === "for" && parent.collection === expr : scope.inLoopArgument;
    const mayPlan = !isLoopedOver && branchesOf(expr).some((branch) => descendants(branch).some(pickedFrom));
    const effect = mayPlan ? prose`Inputs that lack the element plan today, and now get ${empty}.` : undefined;
    return { edits: put(off)`${empty}`, effect };
  }),

  // A filter needs no common type, where a conditional does.
  mechanical("filter-instead", prose`Filter the map in place of choosing between two`, ({ fault, expr, put }) => {
    if (fault.kind !== "branches" || expr.kind !== "conditional") return undefined;
    const isOn = isEmptyLiteral(expr.whenFalse);
    const [map, { type }] = isOn ? [expr.whenTrue, fault.whenTrue] : [expr.whenFalse, fault.whenFalse];
    if (!(isOn || isEmptyLiteral(expr.whenTrue)) || !isMappingType(type)) return undefined;
    // A filter reads the collection even when it is off, and the condition may be there to prevent that.
    if (referencesIn(map).some((reference) => referencesIn(expr.condition).includes(reference))) return undefined;
    const [key, value] = [freshName("key", expr), freshName(elementName(map, "value"), expr)];
    return {
      edits: put(expr)`{ for ${key}, ${value} in ${map} : ${key} => ${value} if ${isOn ? "" : "!"}${expr.condition} }`,
      effect: prose`The map is read even where the condition turns it off, and its values keep their own types.`,
    };
  }),
];
