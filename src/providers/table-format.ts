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
  // The row starts after a line break between these two. Searching backwards would be slow.
  let low = 0;
  let high = table.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const start = table.indexOf("\n", middle) + 1;
    const tab = table.indexOf("\t", start);
    const found = start > 0 && tab > 0 ? table.slice(start, tab) : undefined;
    if (found === key) return JSON.parse(table.slice(tab + 1, table.indexOf("\n", tab)));
    if (found !== undefined && found < key) low = start;
    else high = middle;
  }
  return undefined;
}
