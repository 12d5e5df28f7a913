import { prose } from "../../base/prose";
import { currentSchema, nestedSchema, type Cell, type ExpandedBlock } from "../../eval";
import type { Attribute, Block, Body } from "../../hcl/ast";
import { argumentOf, dynamicOf, generatedType, type Dynamic } from "../../hcl/queries";
import { META_BLOCKS } from "../../project/module";
import type { BlockSchema } from "../../providers";
import { replace } from "../../repair/edits";
import type { RuleContext } from "../support/context";
import { strayForEachOf } from "../support/nested-blocks";
import type { Diagnostic, Rule } from "../support/rule";
import { staticCheck } from "../support/static-check";
import { aType, type Message } from "../support/wording";
import {
  addContent,
  asDynamic,
  assignInput,
  assignMap,
  countAsDynamicLoop,
  crossLoops,
  makeDynamic,
  relabel,
} from "./fixes";
import { tooManyBlocks } from "./too-many-blocks";

/** The body that a block stands in. */
interface Surroundings {
  readonly owner: ExpandedBlock;
  readonly cell: Cell;
  readonly schema?: BlockSchema;
  readonly parent?: Block;
  readonly path: string;
}

export const invalidDynamic: Rule<"too-many-blocks"> = {
  id: "invalid-dynamic",
  usualSeverity: "error",
  summary: "A malformed or misplaced `dynamic` block",
  claims: { kinds: ["too-many-blocks"] },
  explain: (groups, context) => groups.map((faults) => tooManyBlocks(faults, context)),
  check: (context) => context.declaredBlocks().flatMap((block) => malformedIn(block, context)),
};

const malformedIn = staticCheck(
  ({ module, declaration }) => currentSchema(module, declaration),
  (owner, context, cell, schema) => checkBody(owner.declaration.block.body, { owner, cell, schema, path: "" }, context),
);

function* checkBody(body: Body, around: Surroundings, context: RuleContext): Iterable<Diagnostic> {
  const { cell } = around;
  for (const attribute of around.schema?.blocks.size && !body.json ? body.attributes.values() : []) {
    const message = assignedBlocks(attribute, around, context);
    if (!message) continue;
    const argument = around.path ? `${around.path}.${attribute.name}` : attribute.name;
    yield { severity: "error", at: attribute.nameRange, cell, argument, ...message };
  }
  for (const block of body.blocks) {
    const type = generatedType(block);
    const path = around.path ? `${around.path}.${type}` : type;
    const dynamic = block.type === "dynamic" ? dynamicOf(block) : undefined;
    const message =
      nestedInItself(block, around, context) ??
      (dynamic
        ? (misplaced(dynamic, around, context) ?? misnamed(dynamic, around) ?? malformed(dynamic, context))
        : notDynamic(block, around, context));
    if (message) {
      const detail = prose`${message.detail} Terraform rejects the block.`;
      yield { severity: "error", at: block.labelsRange, cell, argument: path, ...message, detail };
    }
    const inner = dynamic ? dynamic.content?.body : block.body;
    if (inner)
      yield* checkBody(inner, { ...around, schema: nestedSchema(around.schema, type), parent: block, path }, context);
  }
}

function assignedBlocks(attribute: Attribute, { schema }: Surroundings, context: RuleContext): Message | undefined {
  const { name, value } = attribute;
  const nested = schema?.blocks.get(name);
  if (!nested || value.kind !== "for") return undefined;
  return {
    headline: prose`${name} is a block, and cannot be assigned`,
    detail: prose`A ${"for"} expression makes a value, not blocks. Terraform rejects the argument.`,
    hint: prose`Write ${`dynamic "${name}"`}, with the arguments in ${"content"}.`,
    fixes: () => [asDynamic(attribute, nested.schema, context)],
  };
}

function nestedInItself(block: Block, { schema, parent }: Surroundings, context: RuleContext): Message | undefined {
  const type = generatedType(block);
  const isLooped = block.type === "dynamic" || parent?.type === "dynamic";
  if (!parent || !schema || !isLooped || generatedType(parent) !== type || nestedSchema(schema, type)) return undefined;
  return {
    headline: prose`The block ${type} cannot hold another ${type}`,
    detail: prose`Nesting two loops nests their blocks too. It does not make one block for each pair.`,
    hint: prose`Use one ${"dynamic"} block over ${"setproduct()"} of both collections.`,
    fixes: () => [
      block.type === "dynamic" && parent.type === "dynamic"
        ? crossLoops(dynamicOf(parent), dynamicOf(block), context)
        : undefined,
    ],
  };
}

function misplaced(
  dynamic: Dynamic,
  { owner, schema, parent }: Surroundings,
  context: RuleContext,
): Message | undefined {
  const { type } = dynamic;
  const headline = prose`${type} cannot be ${"dynamic"}`;
  if (owner.declaration.mode === "module") {
    return {
      headline,
      detail: prose`A module call takes arguments, and no blocks.`,
      hint: prose`Pass a list or map that a ${"for"} expression builds.`,
      fixes: () => [parent ? undefined : assignInput(dynamic, owner, context)],
    };
  }
  if (!parent && META_BLOCKS.has(type)) {
    return {
      headline,
      detail: prose`That block is read before any expression is evaluated.`,
      hint: prose`Write the block out. To vary it, use two resources with opposite counts.`,
    };
  }
  const attribute = schema?.attributes.get(type);
  if (!attribute || attribute.asBlock) return undefined;
  return {
    headline,
    detail: prose`It is an argument that takes ${aType(attribute.type)}, not a block.`,
    hint: prose`Assign it, with a ${"for"} expression if need be.`,
    fixes: () => [attribute.type.kind === "map" ? assignMap(dynamic, context) : undefined],
  };
}

/** A later release may have blocks that our table lacks, but not the plural or singular of one that it has. */
function misnamed(dynamic: Dynamic, { schema }: Surroundings): Message | undefined {
  const { type } = dynamic;
  if (!schema || schema.attributes.has(type) || schema.blocks.has(type)) return undefined;
  const forms = [`${type}s`, type.replace(/s$/, ""), type.replace(/es$/, ""), type.replace(/ies$/, "y")];
  const meant = forms.find((form) => nestedSchema(schema, form));
  return meant === undefined
    ? undefined
    : {
        headline: prose`There is no block ${type} here`,
        detail: prose`The label of a ${"dynamic"} block is the type of the blocks that it makes.`,
        hint: prose`Did you mean ${meant}?`,
        fixes: () => [relabel(dynamic, meant)],
      };
}

function notDynamic(block: Block, { schema, owner }: Surroundings, context: RuleContext): Message | undefined {
  const loopArgument = strayForEachOf(block, nestedSchema(schema, block.type));
  return (
    loopArgument && {
      at: loopArgument.range,
      headline: prose`The block ${block.type} takes no ${"for_each"}`,
      detail: prose`A nested block is repeated only by a ${"dynamic"} block.`,
      hint: prose`Write ${`dynamic "${block.type}"`}, with the arguments in ${"content"}.`,
      fixes: () => [makeDynamic(block, loopArgument, owner, context)],
    }
  );
}

function malformed(dynamic: Dynamic, context: RuleContext): Message | undefined {
  const { block, type, iterator, forEach, content } = dynamic;
  const named = argumentOf(block, "iterator");
  if (named && named.kind !== "variable" && !block.body.json) {
    return {
      at: named.range,
      headline: prose`${"iterator"} takes a bare name`,
      detail: prose`It declares a variable, so it cannot be a string or an expression.`,
      fixes: () => [
        named.kind === "literal"
          ? { kind: "mechanical", title: prose`Remove the quotes`, edits: [replace(named, iterator)] }
          : undefined,
      ],
    };
  }
  if (!forEach)
    return {
      headline: prose`${`dynamic "${type}"`} has no ${"for_each"}`,
      detail: prose`It needs a collection to make its blocks from.`,
      fixes: () => {
        const count = block.body.attributes.get("count");
        return [count && countAsDynamicLoop(count)];
      },
    };
  const stray = [...block.body.attributes.values()].find(
    ({ name }) => !["for_each", "iterator", "labels"].includes(name),
  );
  if (content && !stray) return undefined;
  return {
    headline: content
      ? prose`${stray?.name ?? ""} lies outside ${"content"}`
      : prose`${`dynamic "${type}"`} has no ${"content"} block`,
    detail: prose`The arguments of the generated blocks belong inside ${"content { }"}.`,
    fixes: () => [content ? undefined : addContent(dynamic, context)],
  };
}
