/** In characters. Generated files reach a few million. */
export const MAX_FILE_LENGTH = 10_000_000;

/** Keys and values in a JSON file. Its parser takes some 500 bytes for each. */
export const MAX_JSON_NODES = 2_000_000;

/**
 * Bounds nested blocks, and the height of an expression's tree, so that code may recurse over both. Each operator or
 * step of a chain is a level. The deepest real nesting that we measured is 7.
 */
export const MAX_NESTING = 200;
