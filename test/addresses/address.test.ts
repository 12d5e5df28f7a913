import { expect, test } from "vitest";
import { Address } from "../../src/addresses/address";
import { Moves } from "../../src/addresses/move";
import { parseAddress } from "../../src/addresses/parse";
import { localNameOf, namesOf, outputNameOf, variableNameOf } from "../../src/addresses/references";
import { parseConfig } from "../../src/hcl/parser/parse";

const expression = (text: string) => parseConfig("main.tf", `to = ${text}`).attributes.get("to").value;
const at = (text: string) => parseAddress(expression(text));

test.each([
  "aws_vpc.main",
  "aws_vpc.main[0]",
  'aws_vpc.main["0"]',
  'data.aws_ami.base["a.b[0]"]',
  'module.a["say \\"hi\\""].module.b[1].aws_vpc.main',
  "module.module.module.data",
])("%s prints as it is written, and is one object", (text) => {
  expect(at(text).text).toBe(text);
  expect(at(text)).toBe(at(text));
});

test.each(["aws_vpc", "aws_vpc.main.id", "aws_vpc[0].main", "aws_vpc.main[0][1]", "module.a.b", "data.a", "f(a.b)"])(
  "%s is no address",
  (text) => {
    expect(at(text)).toBeUndefined();
  },
);

test("a key that is not a literal is left out", () => {
  expect(at("module.a[each.key].b.c[each.key]")).toBe(at("module.a.b.c"));
});

test("an address knows what lies around it", () => {
  const address = at('module.a[0].b.c["k"]');
  expect(address.block).toBe(at("module.a[0].b.c"));
  expect(address.withoutKeys).toBe(at("module.a.b.c"));
  expect(address.path.map(String)).toEqual(['module.a[0].b.c["k"]', "module.a[0]", ""]);
  expect(address.isInside(at("module.a"))).toBe(true);
  expect(address.isInside(at("module.a[1]"))).toBe(false);
  expect([address.isInside(address), address.isWithin(address)]).toEqual([false, true]);
  expect(address.relativeTo(at("module.a[0]"))).toBe(at('b.c["k"]'));
  expect(address.relativeTo(at("module.a"))).toBeUndefined();
  expect(address.relativeTo(Address.ROOT)).toBe(address);
  expect(at('b.c["k"]').under(at("module.a[0]"))).toBe(address);
});

test.each([
  ["a block keeps its keys", ["a.b > a.c"], "a.b[1]", "a.c[1]"],
  ["a move to a key takes only the keyless instance", ["a.b > a.b[0]"], "a.b[1]", "a.b[1]"],
  ["a call takes what it holds", ['module.m > module.m["k"]'], "module.m.a.b[0]", 'module.m["k"].a.b[0]'],
  ["an instance moves before its block", ["a.b > a.c", "a.b[0] > a.d"], "a.b[0]", "a.d"],
  ["moves chain in any order", ["module.m > module.n", "a.b > module.m.a.b"], "a.b", "module.n.a.b"],
  ["a cycle ends", ["a.b > a.c", "a.c > a.b"], "a.b", "a.b"],
])("%s", (_, written, start, end) => {
  const moves = written.map((move) => move.split(" > ").map(at)).map(([from, to]) => ({ from, to }));
  expect(new Moves(moves).destination(at(start)).text).toBe(end);
});

test("a reference has a name only when it is the whole expression", () => {
  expect(["var.x", "var.x.y", "local.x"].map(expression).map(variableNameOf)).toEqual(["x", undefined, undefined]);
  expect(localNameOf(expression("local.x"))).toBe("x");
  expect(["module.a.x", "module.a[0].x"].map(expression).map(outputNameOf)).toEqual(["x", undefined]);
  expect(namesOf(expression("f(a).b"))).toEqual([]);
});
