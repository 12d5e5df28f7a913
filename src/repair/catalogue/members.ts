// Edits that give a block an instance for each member of a list in its element.
import { allDistinct, distinct, only } from "../../base/collections";
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import { ownBlock } from "../../eval";
import { keysAreRead } from "../../project/loop-queries";
import { attributeOf, hasAttribute, keyTextOf } from "../../values/members";
import { membersOf, NULL, type Value } from "../../values/value";
import { argumentName } from "../argument-schemas";
import { between, elementName, freshName, step } from "../edits";
import { ElementUses } from "../keys/element-uses";
import { namingAttribute } from "../keys/key-attributes";
import { stepsIntoElement } from "../loops";
import { guess, type Repair, type Rewrite } from "../suspect";

/** Arguments that name one other thing, so that joining several could never be what was meant. */
const NAMES_ONE_THING = /(^|_)(id|arn|role|member|user|group|policy|service|scope|principal)(_name)?$/;

export const MEMBERS: readonly Repair[] = [
  guess("instance-per-member", prose`Make an instance for each member of the list`, (suspect) => {
    const { expr, wanted, expected, parent, scope, module, text, put } = suspect;
    const [block, field] = [ownBlock(scope), argumentName(scope)];
    const steps = stepsIntoElement(expr);
    const [loop, uses] = [block?.declaration.loop, block && ElementUses.of([block.declaration], module)];
    if (!block || !loop || !uses || steps === undefined || keysAreRead(block.declaration, module)) return undefined;
    const lists = membersOf(block.collection ?? NULL).map((element) =>
      steps
        .split(".")
        .slice(1)
        .reduce<Value>((value, name) => attributeOf(value, name) ?? NULL, element),
    );
    // Where every list has one member, the brackets may be the mistake.
    if (!lists.every(({ kind }) => kind === "sequence") || !lists.some((list) => membersOf(list).length > 1))
      return undefined;
    const members = lists.flatMap(membersOf);
    const key = freshName(uses.nameFor(uses.keys, wanted === undefined ? "key" : "parent"), loop.value);
    const looped = (list: string, entry: string): Rewrite => ({
      edits: [
        // The argument grows to several lines, so its `=` is no longer aligned with its neighbours'.
        ...put(between(loop.nameRange, loop.value))` = `,
        ...put(loop.value)`merge([\nfor ${key}, ${list} in ${loop.value} : {\nfor ${entry}\n}\n]...)`,
        ...uses.keys.flatMap((use) => put(use)`each.value.${key}`),
      ],
      effect: prose`There is one instance for each member of ${text(expr)}.`,
      rekeys: [block.declaration],
    });

    if (wanted !== undefined) {
      // A map of lists is read as if each list were one of the objects in it.
      const name = only(
        distinct(
          lists
            .map(membersOf)
            .filter(({ length }) => length > 0)
            .map(namingAttribute),
        ),
      );
      if (steps || !name || block.collection?.origin?.kind === "for" || members.some((each) => hasAttribute(each, key)))
        return undefined;
      const value = uses.keys.length > 0 ? `merge(item, { ${key} = ${key} })` : "item";
      return looped("items", `item in items : "\${${key}}-\${item${step(name)}}" => ${value}`);
    }
    const takesOne = expected && !parent && scope.argument === field && NAMES_ONE_THING.test(field);
    if (!takesOne || members.some((each) => keyTextOf(each) === undefined)) return undefined;
    const [outer, member] = [
      freshName(steps ? elementName(loop.value, "parent") : `${field}s`, loop.value),
      freshName(field, loop.value),
    ];
    const list = outer === key ? `${outer}_settings` : outer;
    if (!allDistinct([key, list, member])) return undefined;
    const others = uses.values.filter((use) => !contains(expr.range, use.range));
    const fields = [...(uses.keys.length > 0 ? [key] : []), ...(others.length > 0 ? [list] : []), member];
    const value = `{ ${fields.map((name) => `${name} = ${name}`).join(", ")} }`;
    const found = looped(list, `${member} in ${list}${steps} : "\${${key}}-\${${member}}" => ${value}`);
    const reads = [...put(expr)`each.value.${member}`, ...others.flatMap((use) => put(use)`each.value.${list}`)];
    return { ...found, edits: [...found.edits, ...reads] };
  }),
];
