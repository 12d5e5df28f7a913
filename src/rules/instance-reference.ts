import { prose } from "../base/prose";
import { moduleOf, type ExpandedBlock, type Fault } from "../eval";
import type { Expression, Index } from "../hcl/ast";
import { argumentOf, dottedName, mentions } from "../hcl/queries";
import { descendants, stepBase } from "../hcl/walk";
import type { Declaration } from "../project/module";
import { providerConfigurations, providerReferences } from "../project/provider-references";
import { ancestorsOf } from "../project/queries";
import { blockRead } from "../repair/catalogue/instances";
import { replace } from "../repair/edits";
import type { RuleContext } from "./support/context";
import { errorFor } from "./support/errors";
import { misreadOf } from "./support/faults";
import type { Diagnostic, Rule } from "./support/rule";
import { instanceKeys, plural, snippet, type Message } from "./support/wording";

export const instanceReference: Rule = {
  id: "instance-reference",
  usualSeverity: "error",
  summary: "A looped block that is read the wrong way",
  claims: {
    kinds: ["instance-key", "no-attribute", "no-element"],
    where: (fault, evaluation) => misreadOf(fault, evaluation) === "block",
  },
  *check(context) {
    for (const block of context.run.blocks) if (block.declaration.loop) yield* dependenciesByKey(block, context);
    for (const block of context.declaredBlocks()) yield* providersByKey(block, context);
  },
  *explain(groups, context) {
    for (const faults of groups) {
      const [fault] = faults;
      const block = blockRead(fault, context);
      if (!block) continue;
      const { address, loop, block: syntax } = block.declaration;
      const splat = ancestorsOf(fault.expr, moduleOf(fault.scope)).find(
        (node) => node.kind === "splat" && stepBase(fault.expr)?.kind === "splat-item",
      );
      yield errorFor(faults, context, {
        ...messageOf(fault, block, splat !== undefined),
        at: (splat ?? fault.expr).range,
        subject: address,
        related: [
          {
            at: loop?.range ?? syntax.labelsRange,
            message: loop ? prose`${address} has ${loop.name}` : prose`${address} is a single instance`,
          },
        ],
      });
    }
  },
};

function* dependenciesByKey(block: ExpandedBlock, context: RuleContext): Iterable<Diagnostic> {
  if (!block.loopCell) return;
  for (const { entry, index } of computedDependencies(block.declaration)) {
    const other = context.text(index.collection);
    yield {
      severity: "error",
      at: entry.range,
      cell: block.loopCell,
      argument: "depends_on",
      subject: other,
      headline: prose`${"depends_on"} cannot pick an instance with ${snippet(index.key, context)}`,
      detail: prose`Terraform orders whole blocks, before it runs any loop, and refuses to load the module.`,
      hint: prose`Depend on all of ${other}.`,
      fixes: () => [{ kind: "mechanical", title: prose`Depend on the whole block`, edits: [replace(entry, other)] }],
    };
  }
}

/** OpenTofu's `provider = aws.by_region[each.key]` takes a key just where that provider has `for_each`. */
function* providersByKey(block: ExpandedBlock, context: RuleContext): Iterable<Diagnostic> {
  const { module } = block.module;
  const cell = context.cellOf(block);
  for (const { provider, expr, index, argument } of providerReferences(module).get(block.declaration) ?? []) {
    const configuration = providerConfigurations(module).get(provider);
    const loop = configuration?.body.attributes.get("for_each");
    if (!cell || !configuration || (loop === undefined) === (index === undefined)) continue;
    yield {
      severity: "error",
      at: expr.range,
      cell,
      argument,
      subject: provider,
      headline: loop
        ? prose`The provider ${provider} is named without an instance key`
        : prose`The provider ${provider} is indexed, but has no ${"for_each"}`,
      detail: prose`${loop ? prose`It has ${"for_each"}, and a block uses one of its instances` : ["It is a single instance, which takes no key"]}. The module does not load.`,
      hint: loop ? prose`Pick one, as in ${`${provider}[each.key]`}.` : prose`Leave out the index.`,
      related: [{ at: loop?.range ?? configuration.labelsRange, message: prose`${provider} is configured here` }],
    };
  }
}

function messageOf({ expr }: Fault, block: ExpandedBlock, isSplat: boolean): Message {
  const { address, loop } = block.declaration;
  if (!loop) {
    return {
      headline: prose`${address} is indexed, but has no ${"count"} or ${"for_each"}`,
      detail: prose`It is a single instance, which takes no key.`,
      hint: prose`Leave out the index.`,
    };
  }
  const isCounted = loop.name === "count";
  const isKnown = block.expansion.outcome === "expanded";
  const holds = isCounted
    ? prose`a list of ${isKnown && block.instances.length > 0 ? plural(block.instances.length, "instance") : ["instances"]}`
    : prose`a map of instances${block.instances.length > 0 ? prose`, with the keys ${instanceKeys(block)}` : []}`;
  const detail = prose`It has ${loop.name}, so it is ${holds}.`;
  if (isSplat) {
    return {
      headline: prose`${"[*]"} does not go through the instances of ${address}`,
      detail: prose`${detail} A splat takes a map as one object.`,
      hint: prose`Write ${`values(${address})[*]`}.`,
    };
  }
  return {
    headline:
      expr.kind === "index"
        ? prose`${address} is indexed by ${[isCounted ? "name" : "position"]}`
        : prose`${address} is read without an instance key`,
    detail,
    hint: prose`Pick one instance by its ${[isCounted ? "position" : "key"]}, or loop over them all.`,
  };
}

/** Each `other[each.key]` in `depends_on`, which takes only keys that are written out. */
function computedDependencies({ block }: Declaration): { entry: Expression; index: Index }[] {
  const list = argumentOf(block, "depends_on");
  return (list?.kind === "tuple" ? list.items : []).flatMap((entry) => {
    const index = descendants(entry)
      .filter((node) => node.kind === "index")
      .findLast(({ key }) => mentions(key, "each", "count"));
    return index && dottedName(index.collection) ? [{ entry, index }] : [];
  });
}
