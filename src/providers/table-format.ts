import type { NestedBlockSchema } from "./schema";

/*
 * A table is text, packed with Brotli. Below its title, it has one row a line: a key, a tab, and JSON. The rows are sorted by key, so one
 * can be found and parsed without the others.
 *
 *   version           the provider's version
 *   managed TYPE      a resource, as a StoredBlock
 *   data TYPE         a data source, as a StoredBlock
 *   #HASH             a large nested block, stored once for every row that names it
 */

export type StoredBlock = readonly [
  attributes: Readonly<Record<string, StoredAttribute>>,
  blocks?: Readonly<Record<string, StoredNestedBlock>>,
];

export type StoredNestedBlock = readonly [NestedBlockSchema["nesting"], StoredBlock | RowKey, maxItems?: number];

/** Flags alone stand for an attribute of type string. */
export type StoredAttribute = Flags | readonly [Flags, StoredType];

/** Terraform's own JSON form of a type. */
export type StoredType =
  | "string"
  | "number"
  | "bool"
  | "dynamic"
  | readonly ["list" | "set" | "map", StoredType]
  | readonly ["tuple", readonly StoredType[]]
  | readonly ["object", Readonly<Record<string, StoredType>>, optional?: readonly string[]];

/** One letter each for required, optional, computed, sensitive, write-only, and "may be written as blocks". */
type Flags = string;

export type RowKey = string;

export function findRow(table: string, key: RowKey): unknown {
  let low = table.indexOf("\n") + 1;
  let high = table.length;
  while (low < high) {
    const start = table.lastIndexOf("\n", ((low + high) >> 1) - 1) + 1;
    const tab = table.indexOf("\t", start);
    const end = table.indexOf("\n", tab);
    const found = table.slice(start, tab);
    if (found === key) return JSON.parse(table.slice(tab + 1, end));
    if (found < key) low = end + 1;
    else high = start;
  }
  return undefined;
}
