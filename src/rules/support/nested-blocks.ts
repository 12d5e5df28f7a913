import { nestedSchema } from "../../eval";
import type { Attribute, Block, Body } from "../../hcl/ast";
import { dynamicOf, generatedType } from "../../hcl/queries";
import type { BlockSchema } from "../../providers";

/** The `for_each` of a nested block that is not `dynamic`, where the provider has no argument of that name. */
export function strayForEachOf(block: Block, schema: BlockSchema | undefined): Attribute | undefined {
  const isStray = block.type !== "dynamic" && schema !== undefined && !schema.attributes.has("for_each");
  return isStray ? block.body.attributes.get("for_each") : undefined;
}

/** The blocks at any depth that have such a `for_each`. */
export function loopedPlainBlocks(body: Body, schema: BlockSchema | undefined): Block[] {
  return body.blocks.flatMap((block) => {
    const own = nestedSchema(schema, generatedType(block));
    const inner = block.type === "dynamic" ? dynamicOf(block).content?.body : block.body;
    return [...(strayForEachOf(block, own) ? [block] : []), ...(inner ? loopedPlainBlocks(inner, own) : [])];
  });
}
