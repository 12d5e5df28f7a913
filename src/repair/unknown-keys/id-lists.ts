import { allDistinct, only } from "../../base/collections";
import { prose, type Prose } from "../../base/prose";
import type { Evaluation, Fact } from "../../eval";
import type { Expression, For } from "../../hcl/ast";
import { branchesOf, callTo, dottedName, mentions } from "../../hcl/queries";
import { descendants, unwrap } from "../../hcl/walk";
import type { Module } from "../../project/module";
import type { Edit } from "../../report/fix";
import { edited, elementName, freshName, keyVariable, withKey } from "../edits";
import { keyFor, namingAttribute } from "../keys/key-attributes";
import { printer } from "../printer";
import { namedEntries } from "./id-names";

export interface Rekeying {
  readonly edits: readonly Edit[];
  readonly effect?: Prose;
}

export const BY_POSITION = prose`Nothing here names the members, so the keys are their positions: adding or removing one in the middle shifts the later ones. A map with names as keys is steadier.`;

/** Turns `whole`, a list of ids or `toset()` of one, into a map from static keys to the same ids. */
export function idMap(whole: Expression, module: Module, evaluation: Evaluation): Rekeying | undefined {
  const set = callTo("toset", whole);
  const ids = set ? membersIn(set) : unwrap(whole);
  const put = printer(evaluation);
  if (ids.kind === "conditional") {
    const ways = branchesOf(ids).map((branch) => idMap(branch, module, evaluation));
    if (!ways.every((way) => way !== undefined)) return undefined;
    const edits = ways.flatMap((way) => way.edits);
    return { edits: put(whole)`${edited(ids, edits, evaluation)}`, effect: ways.find(({ effect }) => effect)?.effect };
  }
  if (ids.kind === "tuple" && ids.items.length === 0) return { edits: put(whole)`{}` };
  const named = ids.kind === "tuple" ? namedEntries(ids, whole.range, module, evaluation) : undefined;
  if (named) return { edits: named };

  const fact = evaluation.facts("for").find(({ loop }) => loop === ids);
  if (fact && repeatsAnId(fact)) return undefined;
  const keyed = fact && keyedLoop(fact, whole, module, evaluation);
  if (keyed) return { edits: keyed };

  const [map] = (ids.kind === "splat" && callTo("values", ids.source)?.args) || [];
  if (ids.kind === "splat" && map) {
    const steps = evaluation.text({ ...ids.range, start: ids.source.range.end }).replace(/^(\[\*\]|\.\*)/, "");
    const name = freshName(elementName(map, "instance"), map);
    return { edits: put(whole)`{ for key, ${name} in ${map} : key => ${name}${steps} }` };
  }
  const name = freshName(elementName(ids, "id"), ids);
  return { edits: put(whole)`{ for index, ${name} in ${ids} : index => ${name} }`, effect: BY_POSITION };
}

/** The list inside a set, less the calls that make no difference to a set. */
function membersIn(expr: Expression): Expression {
  const [inner] = ["toset", "tolist", "distinct", "sort"].flatMap((name) => callTo(name, expr)?.args ?? []);
  return inner ? membersIn(inner) : unwrap(expr);
}

/** A set would make one instance of two equal ids, and a map would make two. */
function repeatsAnId({ loop, items }: Fact<"for">): boolean {
  const ids = items.flatMap(({ value }) =>
    value.kind === "unknown" ? [value.causes.map(({ name }) => name).join()] : [],
  );
  return unwrap(loop.value).kind === "attribute" && !allDistinct(ids);
}

/** Turns a `[for ...]` into a `{ for ... }` with the keys that its source gives. */
export function keyedLoop(
  { loop, collection, items }: Fact<"for">,
  whole: Expression,
  module: Module,
  evaluation: Evaluation,
): Edit[] | undefined {
  const sources = items.map(({ source }) => source);
  const { name: keyName, edits: declared } = keyVariable(loop, "key");
  const isNamed = sources.every(({ kind }) => kind === "string") || namingAttribute(sources) !== undefined;
  const ownKey = isNamed && sources[0] ? keyFor(loop.valueName.name, sources, sources[0].type) : undefined;
  const lookedUp = instanceKeyOf(loop, module);
  const key = lookedUp ? evaluation.text(lookedUp) : collection.kind === "mapping" ? keyName : ownKey;
  if (key === undefined) return undefined;
  return [...(key === keyName ? declared : []), ...withKey(loop, key, whole, evaluation)];
}

/** The `name` in `[for name in names : aws_subnet.all[name].id]`, which says whose id each member is. */
function instanceKeyOf({ value, valueName }: For, module: Module): Expression | undefined {
  const lookups = descendants(value)
    .filter((node) => node.kind === "index")
    .filter(({ collection }) => module.declarations.get(dottedName(collection) ?? "")?.loop?.name === "for_each");
  const key = unwrap(value).kind === "attribute" ? only(lookups)?.key : undefined;
  return key && mentions(key, valueName.name) ? key : undefined;
}
