import { memoizedWeakly } from "../../base/memoized";
import { evaluateAside, type EvaluatedBody, type ExpandedBlock, type Instance } from "../../eval";
import type { Body, Expression } from "../../hcl/ast";
import { argumentOf, attributesIn, dynamicOf, generatedType, literalString, mentions } from "../../hcl/queries";
import { descendants, freeVariables } from "../../hcl/walk";
import { isMetaArgument, META_BLOCKS, sourceOf } from "../../project/module";
import { hasOpaque, membersOf, NULL, type Value } from "../../values/value";
import { isScope, namingPaths } from "./names";
import { asWritten, type Spelling } from "./spelling";
import { exactTerm, formula, NULL_TERM, termOf, type Place, type Term } from "./terms";

/** What an instance is, in a form that can be compared across revisions. */
export interface Signature {
  /** By path, such as `tags.Name` or `ingress[0].port`. An argument that is null is left out. */
  readonly leaves: ReadonlyMap<string, Leaf>;
  /** All its paths, those that name it in its cloud, and those that say where that name holds. Each list is sorted. */
  readonly paths: readonly string[];
  readonly names: readonly string[];
  readonly scopes: readonly string[];
}

/** One argument of an instance, or one entry of an argument that is a map. */
export interface Leaf {
  readonly term: Term;
  /** The argument or nested block type that it lies in. */
  readonly argument: string;
  readonly readsElement: boolean;
  /** It reads nothing, so every instance of the block has it, under every caller. */
  readonly isConstant: boolean;
}

const signatures = new WeakMap<Instance, Signature>();

export function signatureOf(block: ExpandedBlock, instance: Instance): Signature {
  const known = signatures.get(instance);
  if (known) return known;
  const { declaration } = block;
  const { body } = declaration.block;
  const own = {
    ...body,
    attributes: new Map([...body.attributes].filter(([name]) => !isMetaArgument(declaration, name))),
    blocks: body.blocks.filter((each) => !META_BLOCKS.has(generatedType(each))),
  };
  const leaves = new Map<string, Leaf>();
  for (const { path, term, sources } of partsOf(own, instance.body, "", { block, instance }).flatMap(flattened)) {
    if (term === NULL_TERM) continue;
    leaves.set(path, {
      term,
      argument: path.replace(/[.[].*/, ""),
      readsElement: sources.some((source) => mentions(source, "each", "count")),
      isConstant: sources.every((source) => freeVariables(source).length === 0),
    });
  }
  const paths = [...leaves.keys()].sort();
  const names = namingPaths(declaration, paths);
  const scopes = paths.filter((path) => isScope(declaration, path) && !names.includes(path));
  const signature = { leaves, paths, names, scopes };
  signatures.set(instance, signature);
  return signature;
}

interface Part {
  readonly path: string;
  readonly term: Term;
  readonly sources: readonly Expression[];
}

/** `evaluated` is missing for a stand-in. `outer` are the collections of the `dynamic` blocks around the body. */
function partsOf(
  body: Body,
  evaluated: EvaluatedBody | undefined,
  prefix: string,
  place: Place,
  outer: readonly Expression[] = [],
): Part[] {
  const parts = [...body.attributes].map(([name, { value: expr }]): Part => {
    const value = evaluated?.arguments.get(name);
    const exact = value && exactTerm(value, place.block.module);
    const term = exact ?? termOf(expr, place, value);
    const collections = exact ? [] : outer.map((collection) => termOf(collection, place));
    const whole = collections.length > 0 ? formula("dynamic", [...collections, term]) : term;
    return { path: prefix + name, term: whole, sources: [expr, ...outer] };
  });

  const generated = new Set(evaluated?.dynamics.flatMap(({ blocks }) => blocks.map((each) => each.body)));
  const written = evaluated?.blocks.filter((each) => !generated.has(each.body)) ?? [];
  const counts = new Map<string, number>();
  const next = (type: string): string => {
    counts.set(type, (counts.get(type) ?? -1) + 1);
    return `${prefix}${type}[${counts.get(type)}].`;
  };
  for (const block of body.blocks) {
    if (block.type !== "dynamic") {
      parts.push(...partsOf(block.body, written.shift()?.body, next(block.type), place, outer));
      continue;
    }
    const { type, forEach, content } = dynamicOf(block);
    const expanded = evaluated?.dynamics.find(({ dynamic }) => dynamic.block === block);
    if (expanded?.outcome === "expanded" && forEach && content) {
      for (const each of expanded.blocks)
        parts.push(...partsOf(content.body, each.body, next(type), place, [...outer, forEach.value]));
    } else {
      const sources = attributesIn(block.body).map(({ value }) => value);
      const operands = sources.map((source) => termOf(source, place));
      parts.push({ path: next(type), term: formula("dynamic", operands), sources });
    }
  }
  return parts;
}

/** Every instance may be given one large map, and taking it apart for each would cost the product of the two. */
const MAX_LEAVES = 100;

const leafCount: (term: Term) => number = memoizedWeakly((term: Term) =>
  isMap(term) ? [...term.members.values()].reduce((sum, member) => sum + leafCount(member), 0) : 1,
);

function isMap(term: Term): term is Term & { kind: "members" } {
  return term.kind === "members" && term.members.size > 0 && !term.members.has("0");
}

function flattened(part: Part): Part[] {
  const { path, term, sources } = part;
  if (!isMap(term) || term.members.size > MAX_LEAVES) return [part];
  const [source] = sources;
  const items = sources.length === 1 && source?.kind === "object" ? source.items : [];
  const isLarge = leafCount(term) > MAX_LEAVES;
  return [...term.members].flatMap(([name, member]) => {
    const item = items.findLast(({ key }) => literalString(key) === name);
    const inner = { path: `${path}.${name}`, term: member, sources: item ? [item.value] : sources };
    return isLarge ? [inner] : flattened(inner);
  });
}

/** `spell` is for the first, where its references need other addresses. */
export function haveSameArguments(a: Signature, b: Signature, spell: Spelling = asWritten): boolean {
  return (
    a.leaves.size === b.leaves.size &&
    [...a.leaves].every(([path, { term }]) => spell(term) === asWritten(b.leaves.get(path)?.term ?? NULL_TERM))
  );
}

/** An object cannot be moved to another type, and with another provider it is in another account or region. */
export const kindOf = memoizedWeakly((block: ExpandedBlock): string => {
  const { declaration, module } = block;
  if (declaration.mode !== "module") {
    const provider = argumentOf(declaration.block, "provider");
    const name = provider ? module.run.textOf(provider.range) : (declaration.type.split("_")[0] ?? "");
    return `${declaration.type} ${module.callers.reduceRight((inner, caller) => passedAs(inner, caller.block), name)}`;
  }
  const directory = module.run.project.loader.localModule(module.module, declaration)?.directory;
  const aliases = providersGiven(block).filter(([inner, outer]) => inner !== outer);
  // Another version is the same module.
  return `module ${directory ?? sourceOf(declaration).replace(/\?.*/, "")} ${aliases.sort().join(" ")}`;
});

function passedAs(provider: string, call: ExpandedBlock): string {
  return providersGiven(call).find(([inner]) => inner === provider)?.[1] ?? provider;
}

function providersGiven({ declaration, module: { run } }: ExpandedBlock): (readonly [string, string])[] {
  const given = argumentOf(declaration.block, "providers");
  return given?.kind === "object"
    ? given.items.map((item) => [run.textOf(item.key.range), run.textOf(item.value.range)])
    : [];
}

/** What an instance stands for: `each.value`, or its member of the list whose length is the `count`. */
export function elementValueOf(block: ExpandedBlock, { key, element }: Instance): Value | undefined {
  return typeof key === "number" ? countedMembers(block)[key] : element?.value;
}

export function elementOf(block: ExpandedBlock, instance: Instance): Term | undefined {
  const value = elementValueOf(block, instance);
  return value && exactTerm(value, block.module);
}

const countedMembers = memoizedWeakly((block: ExpandedBlock): readonly Value[] => {
  const { loop } = block.declaration;
  const lists = (loop ? descendants(loop.value) : [])
    .flatMap((node) => (node.kind === "call" && node.name === "length" ? node.args : []))
    .map((list) => evaluateAside(list, block))
    .filter((list) => list.kind === "sequence" && list.items.length === block.instances.length);
  // The last is the count itself where an earlier one is in its condition.
  return membersOf(lists.at(-1) ?? NULL);
});

/** Its loop or one of its arguments fails, so Terraform plans nothing. */
export function isFailing(block: ExpandedBlock): boolean {
  if (block.expansion.outcome === "fails" || (block.collection && isFailed(block.collection))) return true;
  return block.instances.some(({ body }) => body && holdsFailure(body));
}

function holdsFailure({ arguments: given, blocks, dynamics }: EvaluatedBody): boolean {
  return (
    [...given.values()].some(isFailed) ||
    blocks.some(({ body }) => holdsFailure(body)) ||
    dynamics.some(({ outcome, collection }) => outcome !== "expanded" && isFailed(collection))
  );
}

const isFailed: (value: Value) => boolean = memoizedWeakly((value: Value) =>
  value.kind === "opaque" ? !!value.failed : hasOpaque(value) && membersOf(value).some(isFailed),
);
