import { prose } from "../../base/prose";
import { moduleOf, type Fault } from "../../eval";
import type { Call, Expression } from "../../hcl/ast";
import { calleeRange } from "../../hcl/patterns";
import { callTo } from "../../hcl/queries";
import { parentOf } from "../../project/queries";
import { after, freshName, loopOver, replace, wrap } from "../../repair/edits";
import { keyedMap } from "../../repair/keys/key-attributes";
import { emptyOf } from "../../repair/loops";
import type { Proposal } from "../../repair/proposal";
import { hasAttribute, keyTextOf } from "../../values/members";
import { canonicalText } from "../../values/set";
import { elementType, isCollection, isMappingType, isSequenceType } from "../../values/type";
import { membersOf, NULL, type Value } from "../../values/value";
import type { RuleContext } from "../support/context";

/** These give for an empty collection what "none" should give. */
const TAKES_EMPTY = new Set([
  "length",
  "keys",
  "values",
  "concat",
  "flatten",
  "distinct",
  "compact",
  "sort",
  "contains",
  "lookup",
  "join",
  "setproduct",
  "setunion",
]);

const TAKES_POSITIONS = new Set(["element", "index", "slice", "concat"]);

/** Ways to mend a call that is given the wrong kind of collection. */
export function argumentFixes(fault: Fault<"call">, context: RuleContext): (Proposal | undefined)[] {
  const { call, args, failure } = fault;
  const [last] = call.args.slice(-1);
  if (call.expandsLast) {
    const isTooDeep = call.name === "merge" && call.args.length === 1 && args.every(({ type }) => isSequenceType(type));
    return last && isTooDeep
      ? [{ kind: "mechanical", title: prose`Flatten the lists of maps first`, edits: wrap(last, "flatten(", ")") }]
      : [];
  }
  const position = failure.argument ?? -1;
  const [written, value] = [call.args[position], args[position]];
  if (!written || !value) return [];
  if (value.kind === "null") {
    const empty = isCollection(value.type) && TAKES_EMPTY.has(call.name) ? emptyOf(value.type) : undefined;
    return empty
      ? [{ kind: "mechanical", title: prose`Take null for empty`, edits: wrap(written, "coalesce(", `, ${empty})`) }]
      : [];
  }
  return isMappingType(value.type)
    ? forMap(fault, written, context)
    : isSequenceType(value.type)
      ? [forList(fault, written, value, context)]
      : [];
}

function forMap({ call, args, scope }: Fault<"call">, map: Expression, context: RuleContext): Proposal[] {
  switch (call.name) {
    case "setproduct":
      return [
        { kind: "guess", title: prose`Cross it with the map's keys`, edits: wrap(map, "keys(", ")") },
        { kind: "guess", title: prose`Cross it with the map's values`, edits: wrap(map, "values(", ")") },
      ];
    case "concat":
      return args.every(({ type }) => isMappingType(type))
        ? [{ ...renamed(call, "merge"), effect: prose`Where two of the maps share a key, the later one wins.` }]
        : [];
    case "contains":
    case "index": {
      const [sought = NULL, entries = NULL] = [args[1], args[0]];
      const isValue = membersOf(entries).some((member) => canonicalText(member) === canonicalText(sought));
      // Where the values are of the same sort as the keys, a miss does not tell which were meant.
      const isKey =
        sought.type.kind === "string" &&
        (hasAttribute(entries, keyTextOf(sought) ?? "") ||
          membersOf(entries).every(({ type }) => type.kind !== "string"));
      return isKey === isValue ? [] : [partOfMap(isKey ? "keys" : "values", map)];
    }
    case "element":
    case "flatten":
      return [partOfMap("values", map)];
    case "toset":
      return scope.inLoopArgument
        ? [{ kind: "guess", title: prose`Loop over the map itself`, edits: [replace(call, context.text(map))] }]
        : [];
    default:
      return [];
  }
}

function forList(
  { call, args, scope }: Fault<"call">,
  list: Expression,
  value: Value,
  context: RuleContext,
): Proposal | undefined {
  if (call.name === "merge") {
    if (args.length === 1)
      return { kind: "mechanical", title: prose`Pass the list's members to ${"merge()"}`, edits: [after(list, "...")] };
    return args.every(({ type }) => isSequenceType(type))
      ? renamed(call, "concat")
      : entriesAsMap(list, value, context);
  }
  if (value.type.kind === "set" && TAKES_POSITIONS.has(call.name))
    return { kind: "guess", title: prose`Turn the set into a list`, edits: wrap(list, "tolist(", ")") };
  if (["keys", "values"].includes(call.name) && callTo("toset", parentOf(call, moduleOf(scope))))
    return { kind: "guess", title: prose`Take the list itself`, edits: [replace(call, context.text(list))] };
  const { declaration } = scope.cell.source;
  if (call.name !== "tomap" || declaration?.loop?.value !== call) return undefined;
  const members = membersOf(value);
  const keyed = keyedMap(list, members, members[0]?.type ?? elementType(value.type), context);
  return keyed
    ? { kind: "guess", title: prose`Key each member by its name`, edits: [replace(call, keyed)], rekeys: [declaration] }
    : undefined;
}

function renamed(call: Call, meant: string): Proposal {
  return {
    kind: "mechanical",
    title: prose`Join them with ${`${meant}()`}`,
    edits: [replace(calleeRange(call), meant)],
  };
}

function partOfMap(part: "keys" | "values", map: Expression): Proposal {
  return { kind: "guess", title: prose`Give it the map's ${[part]}`, edits: wrap(map, `${part}(`, ")") };
}

/** Objects that hold nothing but a name and a value are the entries of a map. */
function entriesAsMap(list: Expression, value: Value, context: RuleContext): Proposal | undefined {
  const entries = membersOf(value);
  const isEntry = (entry: Value, key: string): boolean =>
    membersOf(entry).length === 2 && hasAttribute(entry, key) && hasAttribute(entry, "value");
  const key = ["name", "key"].find((name) => entries.length > 0 && entries.every((entry) => isEntry(entry, name)));
  const item = freshName("entry", list);
  return key === undefined
    ? undefined
    : {
        kind: "mechanical",
        title: prose`Turn the list of entries into a map`,
        edits: loopOver(list, `{ for ${item} in`, ` : ${item}.${key} => ${item}.value }`, context),
      };
}
