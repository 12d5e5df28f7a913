import { expect, test } from "vitest";
import { decodeTable } from "../../src/providers/decode";
import { encodeTable } from "../../src/providers/encode";
import { findRow } from "../../src/providers/table-format";
import { NUMBER, STRING } from "../../src/values/type";

const encoded = (block: object): string => encodeTable("1.2.3", { resource_schemas: { thing: { block } } });
const roundTrip = (block: object) => decodeTable((key) => findRow(encoded(block), key)).schemaOf("managed", "thing");

const rules = { type: ["list", ["object", { port: "number" }]], optional: true };

test("a nested type becomes an object whose unrequired members are optional", () => {
  const attributes = { name: { type: "string", required: true }, size: { type: "number", optional: true } };
  const schema = roundTrip({
    attributes: { disks: { nested_type: { nesting_mode: "map", attributes }, optional: true } },
  });
  expect(schema?.attributes.get("disks")?.type).toMatchObject({
    kind: "map",
    element: {
      attributes: new Map(Object.entries({ name: STRING, size: NUMBER })),
      optional: new Map([["size", undefined]]),
    },
  });
});

test.each([
  ["a nested type", { nested_type: { nesting_mode: "single", attributes: {} } }],
  ["an object", { type: ["object", {}] }],
  ["a map of objects", { type: ["map", ["object", {}]] }],
])("%s anywhere in a resource switches block syntax off", (_, modern) => {
  const block_types = { inner: { nesting_mode: "list", block: { attributes: { modern } } } };
  expect(roundTrip({ attributes: { rules } })?.attributes.get("rules")).toHaveProperty("asBlock");
  expect(roundTrip({ attributes: { rules }, block_types })?.attributes.get("rules")).not.toHaveProperty("asBlock");
});

test("a large block that occurs twice is stored and decoded once", () => {
  const attributes = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`field_${n}`, { type: "bool" }]));
  const nested = { nesting_mode: "set", block: { attributes } };
  const block = { block_types: { left: nested, right: nested } };
  const blocks = roundTrip(block)?.blocks;
  expect(encoded(block).match(/field_59/g)).toHaveLength(1);
  expect(blocks?.get("left")?.schema.attributes.size).toBe(60);
  expect(blocks?.get("left")?.schema).toBe(blocks?.get("right")?.schema);
});

test("the order of the input does not matter", () => {
  expect(encoded({ attributes: { a: rules, b: rules } })).toBe(encoded({ attributes: { b: rules, a: rules } }));
});
