export { withoutRegistry } from "./catalogue";
export { bundledMajors, schemasOf, type OwnTables, type ResourceSchema } from "./find-schema";
export { isKnownAtPlan } from "./known-at-plan";
export type { AttributeSchema, BlockSchema, NestedBlockSchema, ProviderTable, ResourceMode } from "./schema";
