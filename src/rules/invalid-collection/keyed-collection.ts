import { allDistinct } from "../../base/collections";
import { prose } from "../../base/prose";
import { moduleOf, type Fault } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { firstArgument, withoutToset } from "../../hcl/patterns";
import { elementName, freshName, operand, replace, spaced, wrap } from "../../repair/edits";
import { keyByContent, keyedMap, namingAttribute } from "../../repair/keys/key-attributes";
import type { Proposal } from "../../repair/proposal";
import { keyedLoop } from "../../repair/unknown-keys/id-lists";
import { keyTextOf } from "../../values/members";
import { elementType, isMappingType, isPrimitive, isUndecided } from "../../values/type";
import { membersOf, type Value } from "../../values/value";
import type { RuleContext } from "../support/context";

/** Objects that were taken out of a map have their keys there, and counted instances their index. */
export function withSourceKeys(
  { expr, collection, scope }: Fault<"loop-argument">,
  context: RuleContext,
): Proposal | undefined {
  const members = membersOf(collection);
  if (!isMappingType(members[0]?.type ?? elementType(collection.type))) return undefined;
  const title = prose`Keep the keys that the members had`;
  const map = firstArgument("values", expr);
  if (map) return { kind: "guess", title, edits: [replace(expr, context.text(map))] };
  if (context.blockOf(collection) && namingAttribute(members) === undefined) {
    const name = freshName("instance", expr);
    return {
      kind: "guess",
      title,
      edits: [replace(expr, `{ for index, ${name} in${spaced(context.text(expr))} : index => ${name} }`)],
    };
  }
  const fact = context.facts("for").find(({ loop }) => loop === expr && loop.value.kind !== "for");
  const edits = fact && keyedLoop(fact, expr, moduleOf(scope), context);
  return edits && { kind: "guess", title, edits };
}

export function asKeyed(expr: Expression, collection: Value, context: RuleContext): Proposal | undefined {
  if (isPrimitive(collection.type)) return undefined;
  const list = withoutToset(expr);
  // With no members to see, the splat may be over a map, which is the fault to mend first.
  if (list.kind === "splat" && collection.kind === "opaque" && isMappingType(elementType(collection.type)))
    return undefined;
  const { origin } = collection;
  const made = origin && withoutToset(origin);
  const inner = made?.kind === "for" && made.value.kind === "for" ? made.value : undefined;
  if (inner?.key)
    return {
      kind: "guess",
      title: prose`Merge the maps into one`,
      edits: [replace(expr, `merge(${operand(list, context)}...)`)],
    };

  const members = inner ? membersOf(collection).flatMap(membersOf) : membersOf(collection);
  const source = inner ? `flatten(${context.text(list)})` : context.text(list);
  const declared = elementType(collection.type);
  const type = members[0]?.type ?? (inner ? elementType(declared) : declared);
  // Equal members would become one instance, and only the author knows whether they should.
  if (!allDistinct(members.flatMap((member) => keyTextOf(member) ?? []))) return undefined;

  if (type.kind === "string" || (isUndecided(type) && members.length === 0 && collection.kind === "sequence"))
    return {
      kind: "mechanical",
      title: prose`Make it a set`,
      edits: inner ? [replace(expr, `toset(${source})`)] : wrap(expr, "toset(", ")"),
    };
  if (isPrimitive(type)) {
    const name = freshName(elementName(list), list);
    const unique = list === expr || inner ? source : context.text(expr);
    const map = `{ for ${name} in${spaced(unique)} : tostring(${name}) => ${name} }`;
    return { kind: "mechanical", title: prose`Key each member by its text`, edits: [replace(expr, map)] };
  }
  const keyed = keyedMap(list, members, type, context, source);
  const title = isMappingType(type) ? prose`Key each member by its name` : prose`Key each pair by both of its sides`;
  if (keyed) return { kind: "guess", title, edits: [replace(expr, keyed)] };

  const name = freshName(elementName(list), list);
  const key = keyByContent(name, members);
  return key === undefined
    ? undefined
    : {
        kind: "guess",
        title: prose`Key each member by what it holds`,
        edits: [replace(expr, `{ for ${name} in${spaced(source)} : ${key} => ${name} }`)],
        effect: prose`No one attribute names the members, so changing any that is in the key replaces the instance.`,
      };
}
