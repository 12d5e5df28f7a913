import { groupBy, reachable } from "../base/collections";
import { listOf, prose } from "../base/prose";
import { contains, type Range } from "../base/range";
import { moduleOf, type Evaluation, type ExpandedBlock, type ExpandedDynamic, type Instance } from "../eval";
import { argumentOf, attributesIn, blocksOfType, generatedType, literalString, referencesIn } from "../hcl/queries";
import { rootOf } from "../hcl/walk";
import { asList } from "../repair/dynamic-blocks";
import type { Proposal } from "../repair/proposal";
import { isMappingType } from "../values/type";
import { membersOf } from "../values/value";
import { wayOf } from "./support/chain";
import type { RuleContext } from "./support/context";
import type { Rule } from "./support/rule";
import { snippet } from "./support/wording";

/** Resources that manage one entry of such a list, and so are the reason to leave it alone. */
const STANDALONE = /(_rule|_route|_access_policy|_subnet|_role_policy)$/;

export const emptyDynamic: Rule = {
  id: "empty-dynamic",
  usualSeverity: "warning",
  summary: "An emptied `dynamic` that leaves old entries in force",
  *check(context) {
    if (context.run.pass !== "values") return;
    for (const block of context.run.blocks.filter(({ declaration }) => declaration.mode === "managed")) {
      const emptied = block.instances.flatMap((instance) =>
        emptiedIn(instance).map((expanded) => ({ instance, expanded })),
      );
      for (const group of groupBy(emptied, ({ expanded }) => expanded.dynamic.block).values()) {
        const deployed = group.filter(
          ({ instance, expanded }) => !isLibraryDefault(expanded, context) || hadEntries(instance, expanded, context),
        );
        const [first] = deployed;
        if (!first || isManagedElsewhere(block, first.expanded, context)) continue;
        const { dynamic, loopArgument, scope, collection } = first.expanded;
        const addresses = deployed.map(({ instance }) => instance.address.text);
        const isOnlySource =
          block.declaration.block.body.blocks.filter((other) => generatedType(other) === dynamic.type).length === 1;
        yield {
          severity: "warning",
          at: loopArgument.range,
          cell: scope.cell,
          argument: scope.argument,
          headline: prose`An empty ${`dynamic "${dynamic.type}"`} leaves the old entries in force`,
          detail: prose`${snippet(loopArgument.value, context)} is empty for ${listOf(addresses, 4)}. With no ${dynamic.type} block Terraform stops managing the list, so whatever was there stays, and the plan shows no change.`,
          hint: prose`Assign the list with ${`${dynamic.type} = [for ...]`}. An empty list then removes the entries.`,
          related: wayOf(collection, scope, loopArgument.range, prose`this is empty`),
          occurrences: addresses,
          fixes: () => [isOnlySource ? assignDirectly(first.expanded, context) : undefined],
        };
      }
    }
  },
};

function emptiedIn({ body }: Instance): ExpandedDynamic[] {
  return (body?.dynamics ?? []).filter(({ dynamic: { type }, parentSchema }) => {
    const attribute = parentSchema?.attributes.get(type);
    const hasEntries =
      body?.blocks.some((block) => block.type === type) ||
      body?.dynamics.some((other) => other.dynamic.type === type && other.outcome !== "expanded");
    return attribute?.asBlock && attribute.computed && !hasEntries;
  });
}

/** The emptiness is an input's own default, or a switch that is off, and nobody's choice to remove entries. */
function isLibraryDefault({ collection, scope, loopArgument }: ExpandedDynamic, context: RuleContext): boolean {
  const { origin } = collection;
  const isDefault = (range: Range): boolean =>
    context.run.modules.some(({ module }) =>
      [...module.variables.values()].some((variable) => contains(variable.range, range)),
    );
  if (!origin) return true;
  if (origin.kind !== "for")
    return origin.kind === "call" || isDefault(origin.range) || contains(loopArgument.range, origin.range);
  const filtered = context.factAt("for", origin, scope.cell.instance)?.collection;
  return (
    !filtered ||
    (membersOf(filtered).length === 0 &&
      (!filtered.origin || filtered.origin.kind === "call" || isDefault(filtered.origin.range)))
  );
}

function hadEntries({ address }: Instance, { dynamic }: ExpandedDynamic, { base }: RuleContext): boolean {
  const before = base?.blocks.flatMap(({ instances }) => instances).find((instance) => instance.address === address);
  return before?.body?.blocks.some(({ type }) => type === dynamic.type) ?? false;
}

function isManagedElsewhere(
  { declaration, module }: ExpandedBlock,
  { dynamic }: ExpandedDynamic,
  context: RuleContext,
): boolean {
  const ignored = blocksOfType(declaration.block.body.blocks, "lifecycle").flatMap(
    (block) => argumentOf(block, "ignore_changes") ?? [],
  );
  // `ignore_changes = all`, `[ingress]`, or the older `["ingress"]`.
  const names = ignored
    .flatMap((list) => (list.kind === "tuple" ? list.items : [list]))
    .map((entry) => rootOf(entry)?.name ?? literalString(entry)?.split(/[.[]/)[0]);
  if (names.includes("all") || names.includes(dynamic.type)) return true;
  const own = module.cells.get(declaration.address);
  return context.run.blocks.some((other) => {
    const cell = STANDALONE.test(other.declaration.type)
      ? other.module.cells.get(other.declaration.address)
      : undefined;
    const reached = reachable(cell?.reads ?? [], ({ source, reads }) => (source.kind === "resource" ? [] : reads));
    // One with no instances was never evaluated, but is there to be switched on.
    return (
      (own !== undefined && reached.has(own)) ||
      (cell !== undefined &&
        other.module === module &&
        attributesIn(other.declaration.block.body).some(({ value }) =>
          referencesIn(value).includes(declaration.address),
        ))
    );
  });
}

/** Rewrites a `dynamic` block as `name = [for ...]`, which can also say "none". */
function assignDirectly(
  { dynamic, scope, parentSchema, collection }: ExpandedDynamic,
  evaluation: Evaluation,
): Proposal | undefined {
  const { content, type } = dynamic;
  const schema = parentSchema?.attributes.get(type)?.asBlock;
  const unset = [...(schema?.attributes.keys() ?? [])].filter((name) => !content?.body.attributes.has(name));
  const edits =
    schema &&
    asList(dynamic, { unset, key: isMappingType(collection.type) ? "key" : "index" }, moduleOf(scope), evaluation);
  return (
    edits && {
      kind: "mechanical",
      title: prose`Assign the list, so that an empty one removes the old entries`,
      edits,
      effect: prose`Terraform will also remove every ${type} entry that is managed somewhere else.`,
      diffOnly: true,
    }
  );
}
