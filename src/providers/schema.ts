import type { ObjectType, Type } from "../values/type";

export type ResourceMode = "managed" | "data";

/** The resources and data sources of one release of one provider. */
export interface ProviderTable {
  /** A team's own schemas do not say which release they are of. */
  readonly version?: string;
  schemaOf(mode: ResourceMode, type: string): BlockSchema | undefined;
}

export interface BlockSchema {
  readonly attributes: ReadonlyMap<string, AttributeSchema>;
  readonly blocks: ReadonlyMap<string, NestedBlockSchema>;
  /** The open object that a reference to the block yields, with its attributes and its nested blocks, sorted by name. */
  readonly type: ObjectType;
}

export interface AttributeSchema {
  readonly type: Type;
  readonly required: boolean;
  readonly optional: boolean;
  readonly computed: boolean;
  readonly sensitive: boolean;
  readonly writeOnly: boolean;
  /** Set when the attribute may also be written as blocks, in which every argument is optional. */
  readonly asBlock?: BlockSchema;
}

export interface NestedBlockSchema {
  readonly nesting: "single" | "list" | "set" | "map";
  /** How many may be written, if the schema says. Some providers check that in their own code. */
  readonly maxItems?: number;
  readonly schema: BlockSchema;
}
