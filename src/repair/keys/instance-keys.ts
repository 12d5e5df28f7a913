import { distinct } from "../../base/collections";
import { ownBlock, type Scope } from "../../eval";
import type { Value } from "../../values/value";
import { step } from "../edits";
import { attributeOf, keyTextOf, keyableAttributes } from "./key-attributes";

/** The one part of `each` that holds one of these keys in every instance of the block around the scope. */
export function keyHolder(keys: readonly string[], scope: Scope): string | undefined {
  const block = ownBlock(scope);
  const elements =
    block?.declaration.loop?.name === "for_each" ? block.instances.flatMap(({ element }) => element ?? []) : [];
  const values = elements.map(({ value }) => value);
  const fits = (held: readonly (Value | undefined)[]): boolean =>
    held.length > 0 && held.every((value) => keys.includes(keyTextOf(value) ?? "\0"));
  const holders = new Map<string, readonly (Value | undefined)[]>([
    ["each.key", elements.map(({ key }) => key)],
    ["each.value", values],
    ...keyableAttributes(values).map(
      (name) => [`each.value${step(name)}`, values.map((value) => attributeOf(value, name))] as const,
    ),
  ]);
  const fitting = [...holders].filter(([, held]) => fits(held));
  const joins = distinct(fitting.map(([, held]) => JSON.stringify(held.map(keyTextOf))));
  return joins.length === 1 ? fitting[0]?.[0] : undefined;
}
