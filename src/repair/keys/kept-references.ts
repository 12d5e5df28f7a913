import { contains, type Range } from "../../base/range";
import type { Evaluation } from "../../eval";
import type { Attribute, Expression, Index } from "../../hcl/ast";
import { blocksOfType, callTo, dottedName } from "../../hcl/queries";
import { quoted } from "../../hcl/quote";
import { descendants, unwrap } from "../../hcl/walk";
import type { Declaration, Module } from "../../project/module";
import { attributesOf, parentOf, referencesTo } from "../../project/queries";
import type { Edit } from "../../report/fix";
import { attributeOf, keyTextOf } from "../../values/members";
import type { Value } from "../../values/value";
import { after, between, elementName, freshName, replace, step } from "../edits";
import { printer } from "../printer";
import { identifyingAttribute } from "./key-attributes";

/** A block that was counted over a list, and is about to be keyed by the names of its members. */
export interface CountedBlock {
  readonly declaration: Declaration;
  readonly module: Module;
  readonly list: Expression;
  readonly members: readonly Value[];
}

/** Edits that keep what each reference means: the same instance, or the same list in the same order. */
export function keptReferences(counted: CountedBlock, evaluation: Evaluation): Edit[] | undefined {
  const { declaration, module } = counted;
  const edits = referencesTo(declaration.address, module).map((reference) => keptValue(reference, counted, evaluation));
  return edits.every((each) => each !== undefined) ? [...edits.flat(), ...keptDependencies(counted)] : undefined;
}

/** `depends_on` takes no computed key, and waits for the whole block in any case. */
function keptDependencies({ declaration, module }: CountedBlock): Edit[] {
  return attributesOf(module)
    .filter(({ name }) => name === "depends_on")
    .flatMap(({ value }) => descendants(value))
    .flatMap((node) =>
      node.kind === "index" && dottedName(node.collection) === declaration.address ? [replace(stepOf(node), "")] : [],
    );
}

function keptValue(reference: Expression, counted: CountedBlock, evaluation: Evaluation): Edit[] | undefined {
  const { declaration, module, list, members } = counted;
  const parent = parentOf(reference, module);
  const index = parent?.kind === "index" && parent.collection === reference ? parent : undefined;
  const argument = attributesOf(module).find(({ range }) => contains(range, reference.range));
  if (argument && takesAddresses(argument, module)) return index ? undefined : [];

  const loopArgument = declaration.loop && unwrap(declaration.loop.value);
  const condition = loopArgument?.kind === "conditional" ? loopArgument.condition : undefined;
  // A block that is counted after this one can then be keyed by the same list.
  if (callTo("length", parent))
    return argument?.name === "count" && !condition ? [replace(reference, evaluation.text(list))] : [];

  const attribute = identifyingAttribute(members);
  const keys = members.map((member) => keyTextOf(attribute ? attributeOf(member, attribute) : member));
  const toKey = attribute ? step(attribute) : "";
  if (keys.includes(undefined)) return undefined;
  const put = printer(evaluation);
  if (index) {
    // A list that is written out has the same members for every caller.
    const fixed = index.key.kind === "number" && unwrap(list).kind === "tuple" && keys[Number(index.key.text)];
    if (fixed) return put(stepOf(index))`[${quoted(fixed)}]`;
    const { key } = index;
    const isLegacy = evaluation.text(between(reference, key)).includes(".");
    return isLegacy ? put(stepOf(index))`[${list}[${key}]${toKey}]` : put(key)`${list}[${key}]${toKey}`;
  }

  // A condition on the list itself may be there because it can be null.
  if (condition && evaluation.text(condition).includes(evaluation.text(list))) return undefined;
  const splat = parent?.kind === "splat" && parent.source === reference ? parent : undefined;
  const name = freshName(elementName(list, "key"), list, splat ?? reference);
  const closing = condition ? ` if contains(keys(${declaration.address}), ${name}${toKey})]` : "]";
  if (!splat) return put(reference)`[for ${name} in ${list} : ${reference}[${name}${toKey}]${closing}`;
  const star = descendants(splat.each).find(({ kind }) => kind === "splat-item");
  return (
    star && [
      ...put(reference)`[for ${name} in ${list} : ${reference}`,
      ...put(star)`[${name}${toKey}]`,
      after(splat, closing),
    ]
  );
}

function stepOf({ range, collection }: Index): Range {
  return { ...range, start: collection.range.end };
}

/** Terraform reads these as addresses, not as values. */
function takesAddresses({ name, range }: Attribute, module: Module): boolean {
  const isImported = blocksOfType(module.otherBlocks, "import").some((block) => contains(block.range, range));
  return name === "replace_triggered_by" || (name === "to" && isImported);
}
