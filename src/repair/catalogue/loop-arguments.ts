// Edits that turn what a loop was given into what it takes.
import { allDistinct, only } from "../../base/collections";
import { prose } from "../../base/prose";
import type { Expression } from "../../hcl/ast";
import { firstArgument, toggleOf, withoutToset } from "../../hcl/patterns";
import { branchesOf, callTo, literalString, mentions } from "../../hcl/queries";
import { isEmptyLiteral } from "../../hcl/walk";
import { fieldUses, parentOf } from "../../project/queries";
import { hasAttribute, keyTextOf } from "../../values/members";
import { isMappingType, isPrimitive, isSequenceType, isUndecided } from "../../values/type";
import { hasUnknown, membersOf, type Value } from "../../values/value";
import { elementName, freshName, step, withKey } from "../edits";
import { ElementUses } from "../keys/element-uses";
import { keyByContent, keyFor, namingAttribute } from "../keys/key-attributes";
import { anyMember } from "../loops";
import { guess, mechanical, rewriteIn, type Found, type Repair, type Suspect } from "../suspect";
import { keyedLoop } from "../unknown-keys/id-lists";

const usesOfEach = ({ declaration, module }: Suspect): ElementUses | undefined =>
  declaration && ElementUses.of([declaration], module);

/** What stands around the block's reads of `each.key` or `each.value`. */
const around = (field: "keys" | "values", suspect: Suspect): Expression[] =>
  (usesOfEach(suspect)?.[field] ?? []).flatMap((use) => parentOf(use, suspect.module) ?? []);

/** The block takes `each.key` for a position in the list, which no other key would give it. */
function readsPosition(suspect: Suspect): boolean {
  return around("keys", suspect).some((parent) => {
    if (parent.kind === "binary") return ["+", "-", "*", "/", "%"].includes(parent.operator);
    if (parent.kind === "index") return suspect.text(parent.collection) === suspect.text(suspect.expr);
    const last =
      parent.kind === "call" && ["cidrsubnet", "cidrhost", "element"].includes(parent.name) && parent.args.at(-1);
    return last && suspect.text(last) === "each.key";
  });
}

/** A list that `for_each` refuses, seen as the flat list of its members. */
interface Refused {
  readonly list: Expression;
  readonly source: string;
  readonly members: readonly Value[];
  readonly member: Value;
}

/** An edit that gives the members of a refused list their keys. The first that applies is the reading. */
function keying(find: (refused: Refused, suspect: Suspect) => Found, { keepsPositions = false } = {}): Repair["find"] {
  return (suspect) => {
    const { fault, expr, actual, refusedBy, callee, declaration, text } = suspect;
    const isRefused = refusedBy === "for_each" || (callee === "tomap" && declaration?.loop?.value === fault.expr);
    if (!isRefused || !isSequenceType(actual.type) || actual.kind === "null") return undefined;
    if (fault.kind === "loop-argument" && fault.refusal === "null-element") return undefined;
    if (anyMember(actual).type.kind === "string" && hasUnknown(actual)) return undefined;
    if (!keepsPositions && readsPosition(suspect)) return undefined;
    const list = withoutToset(expr);
    const made = actual.origin && withoutToset(actual.origin);
    // Lists inside the list are pairs if the block takes them apart.
    const isWrapped =
      list.kind === "tuple" &&
      list.items.some(({ kind }) => kind !== "tuple") &&
      membersOf(actual).some(({ type }) => isSequenceType(type)) &&
      !around("values", suspect).some(({ kind }) => kind === "index" || kind === "call" || kind === "for");
    const isNested = isWrapped || (made?.kind === "for" && made.value.kind === "for" && !made.value.key);
    const sole = list.kind === "tuple" && isWrapped ? only(list.items) : undefined;
    const members = membersOf(actual).flatMap((each) => (isNested && each.kind === "sequence" ? each.items : [each]));
    // Equal members would become one instance, and only the author knows whether they should.
    if (!allDistinct(members.flatMap((each) => keyTextOf(each) ?? []))) return undefined;
    const source = sole ? text(sole) : isNested ? `flatten(${text(list)})` : text(list);
    const member = members[0] ?? anyMember(isNested ? anyMember(actual) : actual);
    const rewrite = rewriteIn(find({ list, source, members, member }, { ...suspect, expr: fault.expr }));
    return rewrite && { isFallback: true, rekeys: declaration && [declaration], ...rewrite };
  };
}

export const LOOP_ARGUMENTS: readonly Repair[] = [
  // `[]` stands in for a map, in a block that reads attributes which no member of a set of strings has.
  mechanical("empty-map", prose`Write "none" as ${"{}"}`, (suspect) => {
    const { origin, type } = suspect.actual;
    if (suspect.refusedBy !== "for_each" || type.kind !== "tuple" || !origin || !isEmptyLiteral(origin))
      return undefined;
    return around("values", suspect).some(({ kind }) => kind === "attribute") && suspect.put(origin)`{}`;
  }),

  // A switch or a number in `for_each`. Only a number leaves `each.key` something to stand for.
  mechanical("use-count", prose`Use ${"count"}`, (suspect) => {
    const { expr, actual, declaration, put } = suspect;
    const [toggle, uses, { kind }] = [toggleOf(expr), usesOfEach(suspect), actual.type];
    if (suspect.refusedBy !== "for_each" || !declaration?.loop || !uses || uses.values.length > 0) return undefined;
    if (toggle || kind === "bool" ? uses.keys.length > 0 : kind !== "number") return undefined;
    const number =
      kind === "bool"
        ? put(expr)`${expr} ? 1 : 0`
        : (toggle ?? []).flatMap(({ branch, count }) => put(branch)`${count}`);
    const edits = [
      ...put(declaration.loop.nameRange)`count`,
      ...number,
      ...uses.keys.flatMap((use) => put(use)`count.index`),
    ];
    return { edits, rekeys: [declaration] };
  }),

  mechanical("to-number", prose`Count its members`, ({ expr, actual: { kind, type }, refusedBy, put }) => {
    if (refusedBy !== "count" || kind === "null") return undefined;
    if (type.kind === "bool") return { title: prose`Turn the switch into a number`, edits: put(expr)`${expr} ? 1 : 0` };
    return (isSequenceType(type) || type.kind === "map") && put(expr)`length(${expr})`;
  }),

  mechanical("to-blocks", prose`Make one block or none`, (suspect) => {
    const { expr, actual, refusedBy, instance, module, evaluation, put } = suspect;
    if (refusedBy !== "dynamic" || actual.kind === "null") return undefined;
    if (actual.type.kind === "bool") return put(expr)`${expr} ? [1] : []`;
    const toggle = toggleOf(expr);
    if (toggle) return toggle.flatMap(({ branch, count }) => put(branch)`${count === "1" ? "[1]" : "[]"}`);
    // A number may be a count, and one branch of a conditional may mean "none".
    const dynamic = evaluation.factAt("dynamic", expr, instance)?.expanded.dynamic;
    const uses = dynamic?.content && fieldUses(dynamic.iterator, dynamic.content.body, module);
    const isElement =
      actual.type.kind === "string" && branchesOf(expr).length === 1 && uses?.some(({ name }) => name === "value");
    return isElement && { title: prose`Make one block of it`, edits: put(expr)`[${expr}]` };
  }),

  // A file that was not decoded, or one name. Text with separators in it could be meant in several ways.
  mechanical("from-string", prose`Decode the file`, ({ expr, actual, refusedBy, declaration, put }) => {
    if (refusedBy !== "for_each" || actual.kind !== "string" || !declaration) return undefined;
    const path = firstArgument("file", expr);
    const ending = literalString(path?.kind === "template" ? path.parts.at(-1) : path) ?? "";
    const decoder = ending.endsWith(".json") ? "jsondecode" : /\.ya?ml$/.test(ending) ? "yamldecode" : undefined;
    if (decoder) return { edits: put(expr)`${decoder}(${expr})`, rekeys: [declaration] };
    if (!/^[\w./:@-]+$/.test(actual.value) || branchesOf(expr).length > 1) return undefined;
    return {
      kind: "guess",
      title: prose`Make a set of that one value`,
      edits: put(expr)`toset([${expr}])`,
      rekeys: [declaration],
    };
  }),

  guess(
    "merge-members",
    prose`Merge the maps into one`,
    keying(({ list }, { expr, actual, put }) => {
      const made = actual.origin && withoutToset(actual.origin);
      return made?.kind === "for" && made.value.kind === "for" && made.value.key && put(expr)`merge(${list}...)`;
    }),
  ),

  // Members that were taken out of a map have their keys there, and counted instances their index.
  guess(
    "keep-keys",
    prose`Keep the keys that the members had`,
    keying(
      ({ list, members, member }, suspect) => {
        const { expr, actual, instance, module, evaluation, put } = suspect;
        const fact =
          list.kind === "for" && list.value.kind !== "for" ? evaluation.factAt("for", list, instance) : undefined;
        const { keyName } = fact?.loop ?? {};
        const [isPositional, uses] = [readsPosition(suspect), usesOfEach(suspect)];
        // A key that is declared and goes into no member was meant to be the key here.
        if (fact && keyName && !mentions(fact.loop.value, keyName.name)) {
          const { collection, loop } = fact;
          const isNamed = collection.kind === "sequence" && (isPrimitive(member.type) || namingAttribute(members));
          const filtersByKey = loop.condition && mentions(loop.condition, keyName.name);
          // In a set the two are the same, so a block that reads both `each.key` and `each.value` means a map.
          const readsBoth = [uses?.keys, uses?.values].every((reads) => reads?.length);
          const suitsSet = filtersByKey && !readsBoth && isPrimitive((members[0] ?? anyMember(collection)).type);
          if (isPositional || (!isNamed && !suitsSet)) return withKey(loop, keyName.name, expr, evaluation);
        }
        if (isPositional || !isMappingType(member.type)) return undefined;
        const map = firstArgument("values", expr);
        if (map) return put(expr)`${map}`;
        const name = freshName("instance", expr);
        if (evaluation.blockOf(actual) && namingAttribute(members) === undefined)
          return put(expr)`{ for index, ${name} in ${expr} : index => ${name} }`;
        return fact && keyedLoop(fact, expr, module, evaluation);
      },
      { keepsPositions: true },
    ),
  ),

  mechanical(
    "to-set",
    prose`Make it a set`,
    keying(({ list, source, members, member }, { expr, actual, callee, text, put }) => {
      if (callee || members.some((each) => each.kind === "opaque" && each.failed)) return undefined;
      const isStrings =
        members.length > 0
          ? members.every(({ type }) => type.kind === "string" || isUndecided(type))
          : member.type.kind === "string";
      if (isStrings || (isUndecided(member.type) && actual.kind === "sequence" && members.length === 0))
        return {
          ...(source !== text(list) && { title: prose`Make it a flat set` }),
          edits: put(expr)`toset(${source === text(expr) ? expr : source})`,
        };
      const name = freshName(elementName(list), list);
      const unique = source === text(list) ? text(expr) : source;
      const edits = put(expr)`{ for ${name} in ${unique} : tostring(${name}) => ${name} }`;
      return isPrimitive(member.type) && { title: prose`Key each member by its text`, edits };
    }),
  ),

  guess(
    "key-by-name",
    prose`Key each member by what names it`,
    keying(({ list, source, members, member }, suspect) => {
      const { expr, actual, evaluation, text, put } = suspect;
      // With no members to see, the splat may be over a map, which is the fault to mend first.
      if (isPrimitive(member.type) || (list.kind === "splat" && actual.kind === "opaque")) return undefined;
      const loop =
        list.kind === "for" && list.value.kind === "variable" && source === text(list) && !callTo("tomap", expr)
          ? list
          : undefined;
      const name = loop ? text(loop.value) : freshName(isSequenceType(member.type) ? "pair" : elementName(list), list);
      // `name = each.key` says what the key is, where the members are out of sight.
      const uses = usesOfEach(suspect);
      const field = uses?.nameFor(uses.keys, "") ?? "";
      const isUnseen =
        members.length === 0 && field !== "" && (member.type.kind !== "object" || hasAttribute(member, field));
      const named = keyFor(name, members, member.type) ?? (isUnseen ? name + step(field) : undefined);
      const key = named ?? keyByContent(name, members);
      if (key === undefined) return undefined;
      return {
        edits: loop
          ? withKey(loop, key, expr, evaluation)
          : put(expr)`{ for ${name} in ${source} : ${key} => ${name} }`,
        effect: named
          ? undefined
          : prose`No one attribute names the members, so changing any that is in the key replaces the instance.`,
      };
    }),
  ),
];
