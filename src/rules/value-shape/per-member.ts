import { allDistinct, distinct, only } from "../../base/collections";
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { moduleOf, ownBlock, type Fault, type Scope } from "../../eval";
import type { Attribute } from "../../hcl/ast";
import { dottedName } from "../../hcl/queries";
import { keysAreRead } from "../../project/loop-queries";
import { argumentName } from "../../repair/argument-schemas";
import { between, elementName, freshName, loopOver, replace, step } from "../../repair/edits";
import { ElementUses } from "../../repair/keys/element-uses";
import { namingAttribute } from "../../repair/keys/key-attributes";
import type { Proposal } from "../../repair/proposal";
import type { Edit } from "../../report/fix";
import { attributeOf, hasAttribute, keyTextOf } from "../../values/members";
import { membersOf, NULL, type Value } from "../../values/value";
import type { RuleContext } from "../support/context";

/** Arguments that name one other thing, so that joining several could never be what was meant. */
const NAMES_ONE_THING = /(^|_)(id|arn|role|member|user|group|policy|service|scope|principal)(_name)?$/;

/** A list of each element goes to an argument that takes one: the block needs an instance for each of its members. */
export function instancePerMember({ expr, scope }: Fault<"wrong-type">, context: RuleContext): Proposal | undefined {
  const [block, module, field] = [ownBlock(scope), moduleOf(scope), argumentName(scope)];
  const steps = /^each\.value((?:\.[\w-]+)*)$/.exec(dottedName(expr) ?? "")?.[1];
  const loop = block?.declaration.loop;
  const uses = block && ElementUses.of([block.declaration], module);
  if (!block || !loop || !uses || steps === undefined || scope.argument !== field) return undefined;
  if (!NAMES_ONE_THING.test(field) || keysAreRead(block.declaration, module)) return undefined;

  const lists = membersOf(block.collection ?? NULL).map((element) =>
    steps
      .split(".")
      .slice(1)
      .reduce<Value | undefined>((value, name) => value && attributeOf(value, name), element),
  );
  const areNames = lists.every(
    (list) => list?.kind === "sequence" && list.items.every((item) => keyTextOf(item) !== undefined),
  );
  // Where every list has one member, the brackets may be the mistake.
  if (!areNames || !lists.some((list) => list && membersOf(list).length > 1)) return undefined;

  const others = uses.values.filter((use) => !contains(expr.range, use.range));
  const [key, parent, member] = [
    freshName(uses.nameFor(uses.keys, "key"), loop.value),
    freshName(steps ? elementName(loop.value, "parent") : `${field}s`, loop.value),
    freshName(field, loop.value),
  ];
  const parentName = parent === key ? `${parent}_settings` : parent;
  if (!allDistinct([key, parentName, member])) return undefined;
  const fields = [...(uses.keys.length > 0 ? [key] : []), ...(others.length > 0 ? [parentName] : []), member];
  const entry = `"\${${key}}-\${${member}}" => { ${fields.map((name) => `${name} = ${name}`).join(", ")} }`;
  const inner = `{\nfor ${member} in ${parentName}${steps} : ${entry}\n}`;
  return {
    kind: "guess",
    title: prose`Make an instance for each member of the list`,
    edits: [
      ...mergedLoop(loop, `${key}, ${parentName}`, inner, context),
      replace(expr, `each.value.${member}`),
      ...uses.keys.map((use) => replace(use, `each.value.${key}`)),
      ...others.map((use) => replace(use, `each.value.${parentName}`)),
    ],
    effect: prose`There is one instance for each member of ${context.text(expr)}.`,
    rekeys: [block.declaration],
  };
}

/** The block loops over a map of lists, and reads each list as if it were one of the objects in it. */
export function instancePerObject(scope: Scope, context: RuleContext): Proposal | undefined {
  const [block, module] = [ownBlock(scope), moduleOf(scope)];
  const loop = block?.declaration.loop;
  const uses = block && ElementUses.of([block.declaration], module);
  const lists = membersOf(block?.collection ?? NULL).map(membersOf);
  if (!block || !loop || !uses || keysAreRead(block.declaration, module)) return undefined;
  if (!lists.some(({ length }) => length > 1) || block.collection?.origin?.kind === "for") return undefined;
  const name = only(distinct(lists.filter(({ length }) => length > 0).map(namingAttribute)));
  const [key, list, item] = [freshName(uses.nameFor(uses.keys, "parent"), loop.value), "items", "item"];
  if (name === undefined || lists.flat().some((object) => hasAttribute(object, key))) return undefined;

  const value = uses.keys.length > 0 ? `merge(${item}, { ${key} = ${key} })` : item;
  const inner = `{\nfor ${item} in ${list} : "\${${key}}-\${${item}${step(name)}}" => ${value}\n}`;
  return {
    kind: "guess",
    title: prose`Make an instance for each member of the lists`,
    edits: [
      ...mergedLoop(loop, `${key}, ${list}`, inner, context),
      ...uses.keys.map((use) => replace(use, `each.value.${key}`)),
    ],
    effect: prose`There is one instance for each member of each list.`,
    rekeys: [block.declaration],
  };
}

/** The argument grows to several lines, so its `=` is no longer aligned with its neighbours'. */
function mergedLoop({ nameRange, value }: Attribute, variables: string, inner: string, context: RuleContext): Edit[] {
  return [
    replace(between(nameRange, value), " = "),
    ...loopOver(value, `merge([\nfor ${variables} in`, ` : ${inner}\n]...)`, context),
  ];
}
