import { describe, expect, test } from "vitest";
import {
  NUMBER,
  OPAQUE,
  STRING,
  listType,
  looseType,
  mapType,
  objectType,
  setType,
  tupleType,
} from "../../src/values/type";
import { FAILED, mapping, markIf, opaque, string } from "../../src/values/value";
import { recordedResult } from "../eval/expressions/recording";
import { call, unknownOf } from "./call";

const RECORD = objectType([
  ["name", STRING],
  ["port", NUMBER],
]);
const anything = opaque(OPAQUE, "var.input");
const text = opaque(STRING, "var.input");
const names = opaque(listType(STRING), "var.input");
const records = opaque(mapType(RECORD), "var.input");
const record = opaque(RECORD, "var.input");
const id = unknownOf(STRING);

describe("an opaque argument", () => {
  test.each([
    ["merge", [records, records], mapType(RECORD)],
    [
      "merge",
      [record, { a: "x" }],
      { ...looseType("map", OPAQUE), partOf: objectType([...RECORD.attributes, ["a", STRING]]) },
    ],
    ["merge", [opaque(mapType(STRING), "var.input"), { a: "x" }], looseType("map", STRING)],
    ["concat", [names, names], listType(STRING)],
    ["concat", [names, ["a"]], looseType("list", STRING)],
    ["flatten", [[names, ["a"]]], looseType("list", STRING)],
    ["flatten", [["a", anything]], looseType("list", OPAQUE)],
    ["values", [records], listType(RECORD)],
    ["keys", [records], listType(STRING)],
    ["keys", [anything], looseType("list", STRING)],
    ["toset", [names], setType(STRING)],
    ["toset", [["a", text]], setType(STRING)],
    ["tolist", [anything], listType(OPAQUE)],
    ["lookup", [records, "a", null], RECORD],
    ["lookup", [record, "port", "x"], NUMBER],
    ["element", [names, 0], STRING],
    ["one", [names], STRING],
    ["coalesce", [text, id], STRING],
    ["coalesce", [names, []], listType(STRING)],
    ["setproduct", [names, [1]], listType(tupleType([STRING, NUMBER]))],
    ["setproduct", [names, anything], OPAQUE],
    ["zipmap", [names, names], mapType(STRING)],
    ["distinct", [names], listType(STRING)],
    ["compact", [anything], listType(STRING)],
    ["slice", [names, 0, 1], listType(STRING)],
    ["range", [anything], listType(NUMBER)],
    ["split", [",", text], listType(STRING)],
  ])("gives %s a type and passes on what we lack (%#)", (name, args, type) => {
    expect(call(name, ...args)).toEqual(opaque(type, "var.input"));
  });

  test.each([
    ["keys", [record], ["name", "port"]],
    ["length", [record], 2],
    ["lookup", [record, "zone", "a"], "a"],
    ["merge", [{ a: anything }, { b: 1 }], { a: "<opaque>", b: 1 }],
    ["flatten", [[["a"], [text]]], ["a", "<opaque>"]],
    ["contains", [[text, "a"], "a"], true],
    ["coalesce", ["a", anything], "a"],
  ])("leaves %s known", (name, args, result) => {
    expect(recordedResult(call(name, ...args))).toEqual(result);
  });

  test.each([
    ["merge", [names]],
    ["lookup", [names, "a", null]],
    ["setproduct", [records, names]],
    ["contains", [records, text]],
    ["flatten", [records]],
  ])("fails %s by its type alone", (name, args) => {
    expect(call(name, ...args)).toMatchObject({ kind: "failure", argument: 0 });
  });

  test.each([
    ["join", [text, [id]]],
    ["format", ["%s%s", text, id]],
    ["merge", [anything, unknownOf(mapType(STRING))]],
    ["concat", [anything, unknownOf(listType(STRING))]],
    ["flatten", [[anything, unknownOf(listType(STRING))]]],
  ])("does not hide an unknown one from %s", (name, args) => {
    expect(call(name, ...args)).toMatchObject({ kind: "unknown", causes: id.causes });
  });

  test("marks the result only if it certainly does in Terraform", () => {
    expect(call("keys", markIf(records, true)).sensitive).toBe(true);
    // A null map is skipped, mark and all.
    expect(call("merge", markIf(records, true), {}).sensitive).toBeUndefined();
  });

  test("that failed causes no second failure", () => {
    expect(call("join", [], FAILED)).toMatchObject({ kind: "opaque", failed: true });
  });
});

describe("a provider's object", () => {
  const open = (entries) => mapping({ ...objectType([["name", STRING]]), open: true }, entries);
  const resource = open([["name", string("web")]]);

  test.each([["keys"], ["length"], ["values"], ["merge"], ["jsonencode"], ["lookup", "zone", "a"]])(
    "may have attributes that change %s",
    (name, ...rest) => {
      expect(call(name, resource, ...rest).kind).toBe("opaque");
    },
  );

  test("gives the attributes that it has", () => {
    expect(call("lookup", resource, "name", "a")).toEqual(string("web"));
  });

  test("is unknown as JSON when one of them is", () => {
    expect(call("jsonencode", open([["name", id]])).kind).toBe("unknown");
  });
});

test.each([
  ["provider::aws::arn_parse", ["arn"], OPAQUE],
  ["constructor", [], OPAQUE],
  ["plantimestamp", [], STRING],
  ["filemd5", ["a.txt"], STRING],
  ["file", ["absent.txt"], STRING],
  ["fileset", ["absent", "*"], setType(STRING)],
])("%s() is beyond us, and says so", (name, args, type) => {
  expect(call(name, ...args)).toEqual(opaque(type, `${name}()`));
});

test("uuid() is unknown in every plan", () => {
  expect(call("uuid").causes).toEqual([
    { kind: "function", name: "uuid()", range: { path: "main.tf", start: 4, end: 10 }, waitsFor: [] },
  ]);
});
