// Reads what `terraform providers schema -json` prints.
import * as z from "zod/mini";
import { prose, type Prose } from "../base/prose";
import { withoutRegistry } from "./catalogue";
import { decodeTable } from "./decode";
import { encodeType, typesOf } from "./encode";
import type { OwnTables } from "./find-schema";
import type { ProviderTable } from "./schema";
import type { StoredType } from "./table-format";

const COLLECTIONS = ["list", "set", "map"] as const;
const flag = z.optional(z.boolean());

function byName<Member extends z.core.SomeType>(
  member: Member,
): z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, Member>> {
  return z.optional(z.record(z.string(), member));
}

const TYPE: z.ZodMiniType<StoredType> = z.lazy(() =>
  z.union([
    z.enum(["string", "number", "bool", "dynamic"]),
    z.tuple([z.enum(COLLECTIONS), TYPE]),
    z.tuple([z.literal("object"), z.record(z.string(), TYPE), z.optional(z.array(z.string()))]),
    z.tuple([z.literal("tuple"), z.array(TYPE)]),
  ]),
);

const ATTRIBUTE = z.object({
  type: z.optional(TYPE),
  get nested_type() {
    const attributes = byName(ATTRIBUTE);
    return z.optional(z.object({ nesting_mode: z.enum(["single", ...COLLECTIONS]), attributes }));
  },
  required: flag,
  optional: flag,
  computed: flag,
  sensitive: flag,
  write_only: flag,
});

const BLOCK = z.object({
  attributes: byName(ATTRIBUTE),
  get block_types() {
    const nesting_mode = z.enum(["single", "group", ...COLLECTIONS]);
    return byName(z.object({ nesting_mode, block: BLOCK, max_items: z.optional(z.number()) }));
  },
});

const SCHEMAS = byName(z.object({ block: BLOCK }));
const PROVIDER = z.object({ resource_schemas: SCHEMAS, data_source_schemas: SCHEMAS });
const FILE = z.object({ format_version: z.string(), provider_schemas: byName(PROVIDER) });

export type PrintedAttribute = z.infer<typeof ATTRIBUTE>;
export type PrintedBlock = z.infer<typeof BLOCK>;
export type PrintedProvider = z.infer<typeof PROVIDER>;

const COMMAND = "terraform providers schema -json";

/** A problem is worded to follow the file's name. */
export function readPrintedSchemas(text: string): { tables: OwnTables } | { problem: Prose } {
  // UTF-16, which `>` writes in Windows PowerShell.
  if (text.includes("\0")) return { problem: prose`is not UTF-8 text. Save it as UTF-8.` };
  if (text.trim() === "") return { problem: prose`is empty. Write it with ${COMMAND}.` };
  let parsed;
  try {
    parsed = FILE.safeParse(JSON.parse(text.replace(/^\uFEFF/, "")));
  } catch (error) {
    if (error instanceof RangeError) return { problem: prose`is nested too deeply to be read.` };
    return {
      problem: prose`is not valid JSON: ${(error as Error).message}. It must hold only what ${COMMAND} prints.`,
    };
  }
  if (parsed.error) {
    const path = parsed.error.issues[0]?.path.join(".") ?? "";
    const fault = path === "" ? prose`it is not an object` : prose`${path} is missing or has another form`;
    return { problem: prose`is not what ${COMMAND} prints: ${fault}.` };
  }
  const { format_version: format, provider_schemas: providers = {} } = parsed.data;
  if (!/^[01]\./.test(format)) return { problem: prose`has the format ${format}, which this release cannot read.` };
  const tables = new Map(Object.entries(providers).map(([source, each]) => [withoutRegistry(source), tableOf(each)]));
  return tables.size > 0 ? { tables } : { problem: prose`lists no provider. Run ${COMMAND} in a root that uses some.` };
}

/** It encodes a type when it is first asked for. */
function tableOf(provider: PrintedProvider): ProviderTable {
  const types = typesOf(provider);
  return decodeTable((key) => {
    const block = types.get(key);
    return block && encodeType(block);
  });
}
