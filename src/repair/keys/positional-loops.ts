import { only } from "../../base/collections";
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import type { Evaluation, ExpandedBlock, Scope } from "../../eval";
import type { Expression, For } from "../../hcl/ast";
import { firstArgument, pickedFrom, sameExpression } from "../../hcl/patterns";
import { branchesOf, callTo, dottedName, mentions } from "../../hcl/queries";
import { unwrap } from "../../hcl/walk";
import { keysAreRead, soleConsumers } from "../../project/loop-queries";
import { fieldUses, parentOf } from "../../project/queries";
import type { Edit } from "../../report/fix";
import { isSequenceType } from "../../values/type";
import { membersOf, type Value } from "../../values/value";
import { elementName, freshName, replace } from "../edits";
import { printer } from "../printer";
import type { Proposal } from "../proposal";
import { ElementUses } from "./element-uses";
import { keptReferences, type CountedBlock } from "./kept-references";
import { keyFor } from "./key-attributes";

/** A block whose keys are positions in a list, and that uses them for nothing but to find its member. */
export interface PositionalLoop {
  readonly list: Expression;
  readonly value: Value;
  readonly scope: Scope;
  /** The `for` that makes the positions into keys. Absent with `count`. */
  readonly loop?: For;
  /** With `count`: each `list[count.index]`. */
  readonly picks: readonly Expression[];
}

export function positionalLoop(block: ExpandedBlock, evaluation: Evaluation): PositionalLoop | undefined {
  const { declaration, module: instance, loopCell, collection } = block;
  const { module } = instance;
  if (declaration.loop?.name === "count") return countedList(block, evaluation);

  const loop = collection?.origin;
  if (loop?.kind !== "for" || !loop.key || !loop.keyName || !loopCell) return undefined;
  const key = unwrap(firstArgument("tostring", loop.key) ?? loop.key);
  const isPositionData =
    mentions(loop.value, loop.keyName.name) || ElementUses.of([declaration], module)?.keys.length !== 0;
  if (isPositionData || !isPositionAlone(key, loop.keyName.name)) return undefined;
  const fact = evaluation.factAt("for", loop, instance);
  const isList = fact && isSequenceType(fact.collection.type) && fact.collection.type.kind !== "set";
  return isList ? { list: loop.collection, value: fact.collection, scope: fact.scope, loop, picks: [] } : undefined;
}

/** The position itself, or the position with fixed text around it. */
function isPositionAlone(key: Expression, position: string): boolean {
  const parts = key.kind === "template" ? key.parts.filter(({ kind }) => kind !== "literal") : [key];
  return parts.length === 1 && parts.every((part) => dottedName(part) === position);
}

function countedList(
  { declaration, module: instance }: ExpandedBlock,
  evaluation: Evaluation,
): PositionalLoop | undefined {
  const { module } = instance;
  const counts = declaration.loop
    ? branchesOf(declaration.loop.value).filter((branch) => branch.kind !== "number" || Number(branch.text) !== 0)
    : [];
  const fact = evaluation.factAt("call", callTo("length", only(counts)), instance);
  const [list, value] = [fact?.call.args[0], fact?.args[0]];
  const uses = fact && fieldUses("count", declaration.block.body, module);
  if (!fact || !list || !value || !uses?.length) return undefined;
  // These have no positions, so the block fails and another rule says so.
  if (value.type.kind === "set" || value.kind === "mapping") return undefined;

  const picks = uses.map((use) => parentOf(use, module));
  const isPick = (pick: Expression | undefined): pick is Expression => {
    const picked = pickedFrom(pick);
    return picked !== undefined && sameExpression(picked, list);
  };
  return picks.every(isPick) ? { list, value, scope: fact.scope, picks } : undefined;
}

/** Keys the block by what names each member. The `moved` blocks are added when the fix is verified. */
export function keyByName(
  { declaration, module: { module } }: ExpandedBlock,
  { loop, list, value, picks }: PositionalLoop,
  evaluation: Evaluation,
): Proposal | undefined {
  const members = membersOf(value);
  const [first] = members;
  if (!first) return undefined;
  const title = prose`Key the instances by name`;
  // A string is its own name. An object could be named by another attribute.
  const kind = first.kind === "string" ? "mechanical" : "guess";
  if (!loop) {
    const edits = countAsForEach({ declaration, module, list, members }, picks, evaluation);
    return edits && { kind, title, edits, rekeys: [declaration] };
  }
  const rekeys = soleConsumers(loop, module);
  const key = keyFor(loop.valueName.name, members, first.type);
  if (!rekeys || !key || !loop.key || !loop.keyName || rekeys.some((consumer) => keysAreRead(consumer, module)))
    return undefined;
  if (ElementUses.of(rekeys, module)?.keys.length !== 0) return undefined;
  const isPositionRead = loop.condition && mentions(loop.condition, loop.keyName.name);
  const dropPosition = isPositionRead ? [] : [replace({ ...loop.keyName.range, end: loop.valueName.range.start }, "")];
  return { kind, title, edits: [...dropPosition, replace(loop.key, key)], rekeys };
}

function countAsForEach(
  counted: CountedBlock,
  picks: readonly Expression[],
  evaluation: Evaluation,
): Edit[] | undefined {
  const {
    declaration: { loop },
    list,
    members,
  } = counted;
  const put = printer(evaluation);
  const isSet = members.every(({ kind }) => kind === "string");
  const name = freshName(members[0]?.kind === "sequence" ? "pair" : elementName(list), list);
  const key = members[0] && keyFor(name, members, members[0].type);
  const references = keptReferences(counted, evaluation);
  if (!loop || !key || !references) return undefined;
  const branches = branchesOf(loop.value).flatMap((branch) => {
    if (!contains(branch.range, list.range)) return put(branch)`${isSet ? "toset([])" : "{}"}`;
    return isSet ? put(branch)`toset(${list})` : put(branch)`{ for ${name} in ${list} : ${key} => ${name} }`;
  });
  const reads = picks.map((pick) => replace(pick, "each.value"));
  return [replace(loop.nameRange, "for_each"), ...branches, ...reads, ...references];
}
