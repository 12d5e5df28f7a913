import { memoizedWeakly } from "../../base/memoized";
import { contains, type Range } from "../../base/range";
import { evaluateAside, type EvaluatedBody, type ExpandedBlock, type Instance } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { attributesIn, generatedType, literalString } from "../../hcl/queries";
import { childrenOf, descendants, freeVariables } from "../../hcl/walk";
import { applyEdits } from "../../report/fix";
import { hasOpaque, isWhollyKnown, membersOf, NULL, type Value } from "../../values/value";

/** One argument of an instance, or one entry of an argument that is a map. */
export interface ArgumentLeaf {
  /** `tags.Name`, or `ingress[0].port`. */
  readonly path: string;
  /** The argument or nested block type that it lies in. */
  readonly argument: string;
  readonly value: Value;
  readonly readsElement: boolean;
  /**
   * What the element puts into a value that we lack. `"${var.prefix}-${each.key}"` is opaque for every instance, and
   * only this tells them apart. Undefined when we lack that too.
   */
  readonly inputs: readonly Value[] | undefined;
  /** How a value that we lack is written, with its inputs left blank. */
  readonly formula: string;
}

interface Input {
  readonly range: Range;
  readonly value?: Value;
}

type Leaf = Pick<ArgumentLeaf, "path" | "value"> & { readonly sources: readonly Expression[] };

const leavesByInstance = new WeakMap<Instance, readonly ArgumentLeaf[]>();

export function leavesOf(block: ExpandedBlock, instance: Instance): readonly ArgumentLeaf[] {
  const leaves = leavesByInstance.get(instance) ?? collectLeaves(block, instance);
  leavesByInstance.set(instance, leaves);
  return leaves;
}

function collectLeaves(block: ExpandedBlock, instance: Instance): ArgumentLeaf[] {
  const { body } = block.declaration.block;
  const sourcesOf = (name: string): Expression[] => {
    const nested = body.blocks.filter((each) => generatedType(each) === name);
    const attribute = body.attributes.get(name);
    return (attribute ? [attribute] : nested.flatMap((each) => attributesIn(each.body))).map(({ value }) => value);
  };
  return partsOf(instance.body, "").flatMap(([start, whole]) => {
    const argument = start.replace(/[.[].*/, "");
    return flattened({ path: start, value: whole, sources: sourcesOf(argument) }).map(({ path, value, sources }) => {
      const isPlain = isWhollyKnown(value) || isResourceAttribute(value);
      const found = isPlain ? [] : sources.flatMap((source) => inputsOf(source, block, instance));
      const values = found.map((input) => input.value);
      const inputs = values.every((input) => input !== undefined) ? values : undefined;
      const formula = isPlain ? "" : sources.map((source) => formulaOf(source, found, block)).join();
      return { path, argument, value, readsElement: sources.some(readsElement), inputs, formula };
    });
  });
}

function partsOf(body: EvaluatedBody | undefined, prefix: string): [string, Value][] {
  if (!body) return [];
  const counts = new Map<string, number>();
  const nested = body.blocks.flatMap(({ type, body: inner }) => {
    const position = counts.get(type) ?? 0;
    counts.set(type, position + 1);
    return partsOf(inner, `${prefix}${type}[${position}].`);
  });
  const unexpanded = body.dynamics
    .filter(({ outcome }) => outcome !== "expanded")
    .map(({ dynamic, collection }): [string, Value] => [prefix + dynamic.type, collection]);
  return [
    ...[...body.arguments].map(([name, value]): [string, Value] => [prefix + name, value]),
    ...nested,
    ...unexpanded,
  ];
}

/** Every instance may be given one large map, and taking it apart for each would cost the product of the two. */
const MAX_LEAVES = 100;

const leafCount: (value: Value) => number = memoizedWeakly((value: Value) =>
  value.kind === "mapping" ? membersOf(value).reduce((sum, member) => sum + leafCount(member), 0) : 1,
);

function flattened(leaf: Leaf): Leaf[] {
  const { path, value, sources } = leaf;
  if (value.kind !== "mapping" || value.entries.size === 0 || value.entries.size > MAX_LEAVES) return [leaf];
  const [source] = sources;
  const items = sources.length === 1 && source?.kind === "object" ? source.items : [];
  const isLarge = leafCount(value) > MAX_LEAVES;
  return [...value.entries].flatMap(([name, member]) => {
    const item = items.findLast(({ key }) => literalString(key) === name);
    const inner = { path: `${path}.${name}`, value: member, sources: item ? [item.value] : sources };
    return isLarge ? [inner] : flattened(inner);
  });
}

const readers = new WeakMap<Expression, boolean>();

function readsElement(expr: Expression): boolean {
  const reads = readers.get(expr) ?? freeVariables(expr).some(({ name }) => name === "each" || name === "count");
  readers.set(expr, reads);
  return reads;
}

/** The largest parts of an expression that read the element and that we can name. */
function inputsOf(expr: Expression, block: ExpandedBlock, instance: Instance): Input[] {
  if (!readsElement(expr)) return [];
  const value = evaluateAside(expr, block, instance);
  const isStep = expr.kind === "attribute" || expr.kind === "index";
  if (isWhollyKnown(value) || (isStep && isResourceAttribute(value))) return [{ range: expr.range, value }];
  if (expr.kind === "variable") return [{ range: expr.range }];
  return childrenOf(expr).flatMap((child) => inputsOf(child, block, instance));
}

/** Its cause says all that there is to say about it, which is not so for a value computed from one. */
function isResourceAttribute(value: Value): boolean {
  return value.kind === "unknown" && !["template", "call"].includes(value.origin?.kind ?? "");
}

function formulaOf({ range }: Expression, inputs: readonly Input[], { module }: ExpandedBlock): string {
  const blanks = inputs
    .filter((input) => contains(range, input.range))
    .map(({ range: { path, start, end } }) => ({
      path,
      start: start - range.start,
      end: end - range.start,
      text: "_",
    }));
  return applyEdits(module.run.textOf(range), blanks).replace(/\s+/g, "");
}

/** What an instance stands for: `each.value`, or its member of the list whose length is the `count`. */
export function sourceElement(block: ExpandedBlock, instance: Instance): Value | undefined {
  if (typeof instance.key !== "number") return instance.element?.value;
  const member = countedMembers(block)[instance.key];
  return member && !hasOpaque(member) ? member : undefined;
}

const membersByBlock = new WeakMap<ExpandedBlock, readonly Value[]>();

function countedMembers(block: ExpandedBlock): readonly Value[] {
  const known = membersByBlock.get(block);
  if (known) return known;
  const { loop } = block.declaration;
  const lists = (loop ? descendants(loop.value) : [])
    .flatMap((node) => (node.kind === "call" && node.name === "length" ? node.args : []))
    .map((list) => evaluateAside(list, block))
    .filter((list) => list.kind === "sequence" && list.items.length === block.instances.length);
  // The last is the count itself where an earlier one is in its condition.
  const members = membersOf(lists.at(-1) ?? NULL);
  membersByBlock.set(block, members);
  return members;
}
