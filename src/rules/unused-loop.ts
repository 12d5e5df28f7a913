import { groupBy } from "../base/collections";
import { prose } from "../base/prose";
import type { ExpandedBlock, ExpandedDynamic } from "../eval";
import type { Expression } from "../hcl/ast";
import { attributesIn, callTo, dottedName, usesOf } from "../hcl/queries";
import { descendants, unwrap } from "../hcl/walk";
import { isMetaArgument } from "../project/module";
import type { RuleContext } from "./support/context";
import type { Diagnostic, Rule } from "./support/rule";
import { instanceKeys, snippet } from "./support/wording";

/** Their instances differ although their arguments do not. */
const GENERATORS = /^(random_|tls_private_key$|time_|null_resource$)|_(key|eip|public_ip|password|token)$/;

export const unusedLoop: Rule = {
  id: "unused-loop",
  usualSeverity: "warning",
  summary: "A loop that never reads its element",
  *check(context) {
    for (const block of context.run.blocks) {
      const diagnostic = identicalInstances(block) ?? identicalCounted(block, context);
      if (diagnostic) yield diagnostic;
    }
    const dynamics = context.facts("dynamic").map(({ expanded }) => expanded);
    for (const expansions of groupBy(dynamics, ({ dynamic }) => dynamic.block).values()) {
      const diagnostic = identicalBlocks(expansions.find(({ blocks }) => blocks.length > 1));
      if (diagnostic) yield diagnostic;
    }
  },
};

function identicalInstances(block: ExpandedBlock): Diagnostic | undefined {
  const { declaration, instances, loopCell, expansion, module, collection } = block;
  const { loop, address, mode, type } = declaration;
  if (loop?.name !== "for_each" || !loopCell || mode === "data" || GENERATORS.test(type)) return undefined;
  const { body } = declaration.block;
  const hasArguments =
    [...body.attributes.keys()].some((name) => !isMetaArgument(declaration, name)) || body.blocks.length > 0;
  if (!hasArguments || usesOf("each", body).length > 0 || usesOf("count", body).length > 0) return undefined;
  const isOpenEnded = expansion.outcome === "undecided" && collection?.kind === "opaque" && !collection.failed;
  if (isOpenEnded && (module.run.pass !== "values" || !isReadFromCloud(loop.value))) return undefined;
  if (instances.length < 2 && !isOpenEnded) return undefined;
  return {
    severity: "warning",
    at: loop.range,
    cell: loopCell,
    argument: loop.name,
    headline: prose`${address} never reads its element`,
    detail: prose`Nothing in it uses ${"each"}, so ${instances.length > 0 ? prose`the instances ${instanceKeys(block)}` : ["its instances"]} all come out the same.`,
    hint: prose`Use ${"each.key"} or ${"each.value"} where they should differ, or drop the loop.`,
  };
}

/** A block that counts a list and picks from it was meant to take one member each. Any other makes replicas. */
function identicalCounted(
  { declaration, instances, loopCell }: ExpandedBlock,
  context: RuleContext,
): Diagnostic | undefined {
  const { loop, address, mode, type, block } = declaration;
  const [list] = (loop?.name === "count" && callTo("length", loop.value)?.args) || [];
  const name = list && dottedName(list);
  if (!loop || !name || !loopCell || instances.length < 2 || mode === "data" || GENERATORS.test(type)) return undefined;
  const picksOne = attributesIn(block.body)
    .flatMap(({ value }) => descendants(value))
    .some((node) => node.kind === "index" && node.key.kind === "number" && dottedName(node.collection) === name);
  if (!picksOne || usesOf("count", block.body).length > 0) return undefined;
  return {
    severity: "warning",
    at: loop.range,
    cell: loopCell,
    argument: loop.name,
    headline: prose`${address} reads the same member of ${name} in every instance`,
    detail: prose`Nothing in it uses ${"count.index"}, so its ${instances.length} instances all come out the same.`,
    hint: prose`Loop over ${snippet(list, context)} with ${"for_each"}, and read ${"each.value"}.`,
  };
}

/** A collection that we cannot count may be a switch, unless it is whatever a data source returns. */
function isReadFromCloud(loopArgument: Expression): boolean {
  const sources = ["toset", "merge", "concat", "setunion"].flatMap((name) => callTo(name, loopArgument)?.args ?? []);
  return sources.length > 0
    ? sources.some(isReadFromCloud)
    : (dottedName(unwrap(loopArgument))?.startsWith("data.") ?? false);
}

function identicalBlocks(expanded: ExpandedDynamic | undefined): Diagnostic | undefined {
  if (!expanded) return undefined;
  const { dynamic, loopArgument, scope, blocks } = expanded;
  if (!dynamic.content || usesOf(dynamic.iterator, dynamic.content.body).length > 0 || scope.cell.failed)
    return undefined;
  return {
    severity: "warning",
    at: loopArgument.range,
    cell: scope.cell,
    argument: scope.argument,
    headline: prose`${`dynamic "${dynamic.type}"`} never reads its element`,
    detail: prose`Nothing in it uses ${dynamic.iterator}, so its ${blocks.length} blocks all come out the same.`,
    hint: prose`Use ${`${dynamic.iterator}.value`} where they should differ.`,
  };
}
