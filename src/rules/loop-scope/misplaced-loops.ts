import { prose } from "../../base/prose";
import { calledModule, hasBothLoops, type Cell, type Evaluation, type ExpandedBlock } from "../../eval";
import type { Block, Expression } from "../../hcl/ast";
import { argumentOf, attributesIn, blocksOfType, dottedName, mentions, usesOf } from "../../hcl/queries";
import { descendants, unwrap } from "../../hcl/walk";
import type { Declaration, Module } from "../../project/module";
import { elementName, freshName, withoutArgument } from "../../repair/edits";
import { stepsIntoElement } from "../../repair/loops";
import { printer } from "../../repair/printer";
import type { Proposal } from "../../repair/proposal";
import type { RuleContext } from "../support/context";
import type { Diagnostic } from "../support/rule";
import { staticCheck } from "../support/static-check";
import type { Message } from "../support/wording";

export const REFUSED = prose`Terraform refuses to load the module.`;

/** What Terraform rejects in a looped block before it evaluates anything. */
export const misplacedIn = staticCheck(
  (block) => (block.declaration.mode === "module" ? calledModule(block) : undefined),
  checkLoop,
);

function checkLoop(block: ExpandedBlock, context: RuleContext, _: Cell, called: Module | undefined): Diagnostic[] {
  const { declaration, loopCell } = block;
  if (!loopCell || !declaration.loop) return [];
  const messages = [
    bothLoops(declaration, context),
    ownProvider(declaration, called),
    readAtDestroy(declaration),
    ...earlyReads(declaration, context),
  ];
  const { range, name } = declaration.loop;
  return messages.flatMap((message) =>
    message ? [{ severity: "error", at: range, cell: loopCell, argument: name, ...message }] : [],
  );
}

function bothLoops(declaration: Declaration, context: RuleContext): Message | undefined {
  const count = declaration.block.body.attributes.get("count");
  if (!count || !hasBothLoops(declaration)) return undefined;
  return {
    at: count.range,
    argument: "count",
    headline: prose`${declaration.address} has both ${"count"} and ${"for_each"}`,
    detail: prose`A block takes one loop. ${REFUSED}`,
    hint: prose`For a loop in a loop, build one map with an entry for each combination, and give that to ${"for_each"}.`,
    fixes: () => [switchAsFilter(declaration, context), countInside(declaration, context)],
  };
}

function ownProvider({ loop, address }: Declaration, called: Module | undefined): Message | undefined {
  const provider = called && ownProviderOf(called);
  if (!provider || !loop) return undefined;
  return {
    subject: "provider",
    headline: prose`${address} cannot have ${loop.name}, because its module configures a provider`,
    detail: prose`A provider configuration cannot be repeated. ${REFUSED}`,
    hint: prose`Move the ${"provider"} block to the caller, and hand it on with ${"providers"}.`,
    related: [{ at: provider.labelsRange, message: prose`the provider is configured here` }],
  };
}

function readAtDestroy(declaration: Declaration): Message | undefined {
  const [read] = declaration.loop?.name === "for_each" ? valuesReadAtDestroy(declaration) : [];
  return (
    read && {
      at: read.range,
      argument: "provisioner",
      subject: "destroy",
      headline: prose`${"each.value"} is not defined when an instance is destroyed`,
      detail: prose`The element may be gone by then, so such a provisioner reads only ${"self"} and ${"each.key"}. ${REFUSED}`,
      hint: prose`Keep the value in an argument of the resource, and read it through ${"self"}.`,
    }
  );
}

/** A `count` that only switches a block with `for_each` on and off becomes that loop's filter. */
function switchAsFilter({ block: { body } }: Declaration, evaluation: Evaluation): Proposal | undefined {
  const [count, loopArgument] = [body.attributes.get("count"), body.attributes.get("for_each")?.value];
  const toggle = count && unwrap(count.value);
  if (!count || !loopArgument || toggle?.kind !== "conditional" || usesOf("count", body).length > 0) return undefined;
  if (evaluation.text(toggle.whenTrue) !== "1" || evaluation.text(toggle.whenFalse) !== "0") return undefined;
  const [key, value] = [freshName("key", toggle), freshName(elementName(loopArgument, "value"), toggle)];
  const [put, test] = [printer(evaluation), unwrap(toggle.condition)];
  const filtered = put(loopArgument)`{ for ${key}, ${value} in ${loopArgument} : ${key} => ${value} if ${test} }`;
  const title = prose`Make the switch a filter of ${"for_each"}`;
  return { kind: "mechanical", title, edits: [withoutArgument(count, evaluation), ...filtered] };
}

/** A `count` that comes from the element becomes an inner loop, and `each.key` then names the pair. */
function countInside(declaration: Declaration, evaluation: Evaluation): Proposal | undefined {
  const { attributes } = declaration.block.body;
  const [count, loop] = [attributes.get("count"), attributes.get("for_each")];
  const steps = count && stepsIntoElement(count.value);
  if (!count || !loop || steps === undefined) return undefined;
  const put = printer(evaluation);
  const reads = attributesIn(declaration.block.body).flatMap(({ value }) =>
    value === count.value ? [] : readsIn(value, ELEMENT),
  );
  const inner = `index in range(value${steps}) : "\${key}-\${index}" => { key = key, value = value, index = index }`;
  const edits = [
    withoutArgument(count, evaluation),
    ...put(loop.value)`merge([\nfor key, value in ${loop.value} : {\nfor ${inner}\n}\n]...)`,
    ...reads.flatMap((read) => put(read)`each.value.${evaluation.text(read).replace(/^\w+\./, "")}`),
  ];
  return { kind: "guess", title: prose`Loop once, over every element and number`, edits, rekeys: [declaration] };
}

const SETTLED_IN_LIFECYCLE = ["prevent_destroy", "create_before_destroy", "ignore_changes"];

const ELEMENT = ["each.key", "each.value", "count.index"];

function readsIn(expr: Expression | undefined, names: readonly string[]): Expression[] {
  if (!expr || !mentions(expr, "each", "count")) return [];
  return descendants(expr).filter((node) => names.includes(dottedName(node) ?? ""));
}

/** Reads of the element where Terraform runs no loop yet: in `lifecycle`, and in a call's `source` and `version`. */
function earlyReads({ mode, block }: Declaration, context: RuleContext): Message[] {
  const settings =
    mode === "module"
      ? ["source", "version"].map((argument) => ({ argument, value: argumentOf(block, argument) }))
      : blocksOfType(block.body.blocks, "lifecycle").flatMap((lifecycle) =>
          SETTLED_IN_LIFECYCLE.map((argument) => ({ argument, value: argumentOf(lifecycle, argument) })),
        );
  return settings.flatMap(({ argument, value }) =>
    readsIn(value, ELEMENT)
      .slice(0, 1)
      .map((read) => ({
        at: read.range,
        argument,
        headline: prose`${argument} cannot read ${context.text(read)}`,
        detail: prose`Terraform settles it for the whole block, before it runs any loop, and rejects the reference.`,
        hint: prose`Write the value out. To vary it, split the collection between two blocks.`,
      })),
  );
}

/** At destruction the element may be gone from the collection, and only its key is left. */
function valuesReadAtDestroy({ block }: Declaration): Expression[] {
  return blocksOfType(block.body.blocks, "provisioner")
    .filter((provisioner) => {
      const when = argumentOf(provisioner, "when");
      return when !== undefined && dottedName(when) === "destroy";
    })
    .flatMap(({ body }) => attributesIn(body))
    .flatMap(({ value }) => readsIn(value, ["each.value"]));
}

/** A provider block that holds more than its alias ties a module to one instance. */
function ownProviderOf(module: Module): Block | undefined {
  return blocksOfType(module.otherBlocks, "provider").find(
    ({ body }) =>
      !body.json && (body.blocks.length > 0 || [...body.attributes.keys()].some((name) => name !== "alias")),
  );
}
