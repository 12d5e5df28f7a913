import { expect, test } from "vitest";
import { convert } from "../../src/values/convert";
import { DYNAMIC, NUMBER, STRING, listType, mapType } from "../../src/values/type";
import { opaque } from "../../src/values/value";
import { recordedResult } from "../eval/expressions/recording";
import { valueOf } from "../functions/call";

const converted = (data, type) => recordedResult(convert(valueOf(data), type));

test("a number beside a value of opaque type may become a string", () => {
  expect(converted([1, opaque()], listType(DYNAMIC))).toEqual(["<opaque>", "<opaque>"]);
});

test("a tuple beside a value of opaque type may become a set", () => {
  expect(converted({ a: ["x", "x"], b: opaque() }, mapType(DYNAMIC))).toEqual({ a: "<opaque>", b: "<opaque>" });
});

test("a member stays known when the opaque value's type decides the conversion", () => {
  expect(converted([1, opaque(NUMBER)], listType(DYNAMIC))).toEqual([1, "<opaque>"]);
  expect(converted([1, opaque(STRING)], listType(DYNAMIC))).toEqual(["1", "<opaque>"]);
});

test("an attribute of opaque type leaves the other attributes known", () => {
  const records = [
    { port: 80, zone: opaque() },
    { port: 81, zone: "a" },
  ];
  expect(converted(records, listType(DYNAMIC))).toEqual([
    { port: 80, zone: "<opaque>" },
    { port: 81, zone: "a" },
  ]);
});
