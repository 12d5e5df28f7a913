// A shape is what an author has in mind for a value. Several Terraform types can stand for one.

const ITEM_TYPES = [
  "object({ name = string, port = number, on = bool, tags = list(string), zone = optional(string), labels = optional(map(string)) })",
  'object({ name = string, port = optional(number, 80), on = optional(bool, true), tags = optional(list(string), []), zone = optional(string, "a"), labels = optional(map(string), {}) })',
  "object({ name = string, port = optional(number), on = optional(bool, false), tags = optional(set(string)), zone = optional(string), labels = optional(any) })",
  "object({ name = string, port = any, on = bool, tags = any })",
];

export const TYPES = {
  str: ["string"],
  num: ["number", "number", "string"],
  bool: ["bool"],
  strs: ["list(string)", "list(string)", "list(any)"],
  nums: ["list(number)"],
  set: ["set(string)", "set(string)", "set(any)"],
  map: ["map(string)", "map(string)", "map(any)"],
  lists: ["map(list(string))", "map(set(string))", "map(any)"],
  item: ITEM_TYPES,
  items: [...ITEM_TYPES.map((type) => `list(${type})`), `set(${ITEM_TYPES[1]})`, "list(any)"],
  byName: [...ITEM_TYPES.map((type) => `map(${type})`), "map(any)"],
};

export const SHAPES = Object.keys(TYPES);

export const ITEM_ATTRIBUTES = { name: "str", port: "num", on: "bool", tags: "strs", zone: "str", labels: "map" };

/** The shape of `each.value` in a loop over each shape that `for_each` takes. */
export const MEMBER_SHAPES = { set: "str", map: "str", lists: "strs", byName: "item" };

const KEYS = ["a", "b", "web", "db"];
export const WORDS = [...KEYS, ...KEYS, "a-b", "1", "10", "", "Web", "a,b", "true"];

/** A constant of this shape. A full one has no empty collection and no null, so that every loop over it runs. */
export function constant(shape, random, isFull = false) {
  const member = (inner) => (!isFull && random.risks(0.04) ? "null" : constant(inner, random, isFull));
  const size = () => (!isFull && random.risks(0.25) ? 0 : random.between(1, 3));
  const listOf = (inner) => `[${Array.from({ length: size() }, () => member(inner)).join(", ")}]`;
  const objectOf = (entries) => `{ ${entries.map(([key, inner]) => `${key} = ${member(inner)}`).join(", ")} }`;
  const mapOf = (inner) => objectOf(random.some(KEYS, size()).map((key) => [key, inner]));
  const isWritten = ([name]) => (name !== "zone" && name !== "labels") || !random.risks(isFull ? 0.2 : 0.7);
  return {
    str: () => `"${random.pick(WORDS)}"`,
    num: () => String(random.pick(isFull ? [1, 2] : [0, 1, 1, 2, 3])),
    bool: () => String(random.chance(0.6)),
    strs: () => listOf("str"),
    set: () => listOf("str"),
    nums: () => listOf("num"),
    items: () => listOf("item"),
    map: () => mapOf("str"),
    lists: () => mapOf("strs"),
    byName: () => mapOf("item"),
    item: () => objectOf(Object.entries(ITEM_ATTRIBUTES).filter(isWritten)),
  }[shape]();
}
