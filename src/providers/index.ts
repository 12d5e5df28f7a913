import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeTable } from "./decode";
import type { ProviderTable } from "./schema";

export { isKnownAtPlan } from "./known-at-plan";
export type { AttributeSchema, BlockSchema, NestedBlockSchema, ProviderTable, ResourceMode } from "./schema";

const TABLE_FILES: ReadonlyMap<string, string> = new Map([
  ["hashicorp/aws", "aws.txt"],
  ["hashicorp/azurerm", "azurerm.txt"],
  ["hashicorp/google", "google.txt"],
  ["hashicorp/null", "null.txt"],
  ["hashicorp/random", "random.txt"],
  ["hashicorp/tls", "tls.txt"],
  ["terraform.io/builtin/terraform", "terraform.txt"],
]);

const PUBLIC_REGISTRY = /^registry\.(terraform\.io|opentofu\.org)\//;

const loaded = new Map<string, ProviderTable>();

/** `source` is as in `required_providers`: its case does not matter, and it may name the public registry. */
export function providerTable(source: string): ProviderTable | undefined {
  const file = TABLE_FILES.get(source.toLowerCase().replace(PUBLIC_REGISTRY, ""));
  if (file === undefined) return undefined;
  // The build puts tables/ beside the bundle too.
  const table = loaded.get(file) ?? decodeTable(readFileSync(join(import.meta.dirname, "tables", file)));
  loaded.set(file, table);
  return table;
}
