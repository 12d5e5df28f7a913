import { memoized } from "../base/memoized";
import { sortedByKey } from "../values/order";
import { BOOL, DYNAMIC, NUMBER, STRING, tupleType, type ObjectType, type Type } from "../values/type";
import type { AttributeSchema, BlockSchema, NestedBlockSchema, ProviderTable } from "./schema";
import type { RowKey, StoredAttribute, StoredBlock, StoredType } from "./table-format";

const NAMED_TYPES = { string: STRING, number: NUMBER, bool: BOOL, dynamic: DYNAMIC };

export function decodeTable(rowAt: (key: RowKey) => unknown): ProviderTable {
  const decoded = new Map<string, BlockSchema | undefined>();

  function blockAt(key: string): BlockSchema | undefined {
    if (!decoded.has(key)) {
      const stored = rowAt(key) as StoredBlock | undefined;
      decoded.set(key, stored && decodeBlock(stored));
    }
    return decoded.get(key);
  }

  function decodeBlock([attributes, blocks = {}]: StoredBlock): BlockSchema {
    return blockSchema(
      mapOf(attributes, decodeAttribute),
      mapOf(blocks, ([nesting, block, maxItems]) => {
        const schema = typeof block === "string" ? blockAt(block) : decodeBlock(block);
        if (schema === undefined) throw new Error(`A provider table lacks its row ${JSON.stringify(block)}`);
        return { nesting, schema, maxItems };
      }),
    );
  }

  const version = rowAt("version") as string | undefined;
  return { version, schemaOf: (mode, type) => blockAt(`${mode} ${type}`) };
}

function blockSchema(attributes: Map<string, AttributeSchema>, blocks: Map<string, NestedBlockSchema>): BlockSchema {
  const members = new Map<string, Type>();
  attributes.forEach(({ type }, name) => members.set(name, type));
  blocks.forEach(({ nesting, schema }, name) => {
    members.set(name, nesting === "single" ? schema.type : { kind: nesting, element: schema.type });
  });
  const type: ObjectType = { kind: "object", attributes: sortedByKey(members), open: true, ofProvider: true };
  return { attributes, blocks, type };
}

function decodeAttribute(stored: StoredAttribute): AttributeSchema {
  return typeof stored === "string" ? textAttribute(stored) : attributeOf(stored[0], stored[1]);
}

// Most attributes are strings, and differ only in a few flags.
const textAttribute = memoized((flags: string): AttributeSchema => attributeOf(flags, "string"));

function attributeOf(flags: string, type: StoredType): AttributeSchema {
  const asBlock = flags.includes("b") ? elementAsBlock(type) : undefined;
  return {
    type: decodeType(type),
    required: flags.includes("r"),
    optional: flags.includes("o"),
    computed: flags.includes("c"),
    sensitive: flags.includes("s"),
    writeOnly: flags.includes("w"),
    ...(asBlock && { asBlock }),
  };
}

/** A type does not say which members are required, so Terraform takes them all as optional. */
function elementAsBlock(type: StoredType): BlockSchema | undefined {
  if (typeof type === "string" || (type[0] !== "list" && type[0] !== "set")) return undefined;
  const element = type[1];
  if (typeof element === "string" || element[0] !== "object") return undefined;
  return blockSchema(
    mapOf(element[1], (member) => decodeAttribute(["ob", member])),
    new Map(),
  );
}

function decodeType(stored: StoredType): Type {
  if (typeof stored === "string") return NAMED_TYPES[stored];
  if (stored[0] === "tuple") return tupleType(stored[1].map(decodeType));
  if (stored[0] !== "object") return { kind: stored[0], element: decodeType(stored[1]) };
  const optional = stored[2] && new Map(stored[2].map((name) => [name, undefined]));
  return {
    kind: "object",
    attributes: mapOf(stored[1], decodeType),
    open: true,
    ofProvider: true,
    ...(optional && { optional }),
  };
}

function mapOf<From, To>(record: Readonly<Record<string, From>>, decode: (stored: From) => To): Map<string, To> {
  const decoded = new Map<string, To>();
  for (const name in record) decoded.set(name, decode(record[name] as From));
  return decoded;
}
