import type { Block, Expression, Index } from "../../hcl/ast";
import { descendants } from "../../hcl/walk";
import { argumentOf, attributesIn, blocksOfType, type Declaration, type Module } from "../../project/module";
import { dottedName, mentions } from "../../project/queries";

/** A read of the loop's element in a place that Terraform settles before it runs any loop. */
export interface EarlyRead {
  readonly read: Expression;
  readonly argument: string;
}

const SETTLED_IN_LIFECYCLE = ["prevent_destroy", "create_before_destroy", "ignore_changes"];
const ELEMENT = ["each.key", "each.value", "count.index"];

function readsIn(expr: Expression | undefined, names: readonly string[]): Expression[] {
  if (!expr || !mentions(expr, "each", "count")) return [];
  return descendants(expr).filter((node) => names.includes(dottedName(node) ?? ""));
}

/** In `lifecycle`, and in the `source` and `version` of a module call. */
export function settingsThatRead({ mode, block }: Declaration): EarlyRead[] {
  const settings =
    mode === "module"
      ? ["source", "version"].map((argument) => ({ argument, value: argumentOf(block, argument) }))
      : blocksOfType(block.body.blocks, "lifecycle").flatMap((lifecycle) =>
          SETTLED_IN_LIFECYCLE.map((argument) => ({ argument, value: argumentOf(lifecycle, argument) })),
        );
  return settings.flatMap(({ argument, value }) =>
    readsIn(value, ELEMENT)
      .slice(0, 1)
      .map((read) => ({ read, argument })),
  );
}

/** At destruction the element may be gone from the collection, and only its key is left. */
export function valuesReadAtDestroy({ block }: Declaration): Expression[] {
  return blocksOfType(block.body.blocks, "provisioner")
    .filter((provisioner) => {
      const when = argumentOf(provisioner, "when");
      return when !== undefined && dottedName(when) === "destroy";
    })
    .flatMap(({ body }) => attributesIn(body))
    .flatMap(({ value }) => readsIn(value, ["each.value"]));
}

/** Each `other[each.key]` in `depends_on`, which takes only keys that are written out. */
export function computedDependencies({ block }: Declaration): { entry: Expression; index: Index }[] {
  const list = argumentOf(block, "depends_on");
  return (list?.kind === "tuple" ? list.items : []).flatMap((entry) => {
    const index = descendants(entry)
      .filter((node) => node.kind === "index")
      .findLast(({ key }) => mentions(key, "each", "count"));
    return index && dottedName(index.collection) ? [{ entry, index }] : [];
  });
}

/** A provider block that holds more than its alias ties a module to one instance. */
export function ownProviderOf(module: Module): Block | undefined {
  return blocksOfType(module.otherBlocks, "provider").find(
    ({ body }) =>
      !body.json && (body.blocks.length > 0 || [...body.attributes.keys()].some((name) => name !== "alias")),
  );
}
