import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { memoized } from "../base/memoized";
import { CATALOGUE, majorOf, tableFileOf } from "./catalogue";
import { decodeTable } from "./decode";
import type { BlockSchema, ProviderTable, ResourceMode } from "./schema";
import { findRow } from "./table-format";

/** The tables of `provider-schemas`, by source. */
export type OwnTables = ReadonlyMap<string, ProviderTable>;

export interface ResourceSchema {
  readonly schema: BlockSchema;
  /** The release that the schema is of, unless it is the team's own. */
  readonly version?: string;
  /** False when the code runs on another major version of the provider than the table's. */
  readonly isCurrent: boolean;
  /** `known-at-plan.ts` covers the provider. */
  readonly hasKnownDefaults: boolean;
}

const BY_SOURCE = new Map(
  CATALOGUE.flatMap((provider) =>
    [provider.source, ...(provider.aliases ?? []), ...(provider.relatives ?? [])].map((source) => [source, provider]),
  ),
);

export const bundledTable = memoized((file: string): ProviderTable => {
  // The build puts tables/ beside the bundle too. In one large chunk, the text need not be pieced together.
  const bytes = brotliDecompressSync(readFileSync(join(import.meta.dirname, "tables", file)), { chunkSize: 1 << 22 });
  // A schema's names are ASCII.
  const text = bytes.toString("latin1");
  return decodeTable((key) => findRow(text, key));
});

export const bundledMajors = (source: string): number[] => BY_SOURCE.get(source)?.versions.map(majorOf) ?? [];

export type SchemaFinder = (mode: ResourceMode, type: string) => ResourceSchema | undefined;

/** From the team's own table, or else from that of the major version which Terraform would install, or the nearest. */
export function schemasOf(source: string, allowsMajor: (major: number) => boolean, own?: OwnTables): SchemaFinder {
  const provider = BY_SOURCE.get(source);
  const bundled = provider && bundledSchemas(provider, source, allowsMajor);
  return (mode, type) => {
    const schema = own?.get(source)?.schemaOf(mode, type);
    return schema ? { schema, isCurrent: true, hasKnownDefaults: provider !== undefined } : bundled?.(mode, type);
  };
}

function bundledSchemas(
  provider: (typeof CATALOGUE)[number],
  source: string,
  allowsMajor: (major: number) => boolean,
): SchemaFinder {
  const newest = provider.newestMajor ?? Math.max(...provider.versions.map(majorOf));
  const installed = Array.from({ length: newest + 1 }, (_, major) => major).findLast(allowsMajor);
  const distance = (version: string): number => Math.abs(majorOf(version) - (installed ?? newest));
  const releases = provider.versions
    .toSorted((a, b) => distance(a) - distance(b))
    .map((version) => ({
      version,
      file: tableFileOf(provider.source, version),
      isCurrent: majorOf(version) === installed && !provider.relatives?.includes(source),
    }));
  return (mode, type) => {
    // A type that the nearest table lacks may have come with a later minor version, and so be in the next.
    for (const { version, file, isCurrent } of releases) {
      const schema = bundledTable(file).schemaOf(mode, type);
      if (schema) return { schema, version, isCurrent, hasKnownDefaults: true };
    }
    return undefined;
  };
}
