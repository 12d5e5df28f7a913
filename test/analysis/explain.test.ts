import { expect, test } from "vitest";
import { explain } from "../../src/analysis";
import { plainText } from "../../src/base/prose";
import { memoryTree } from "../../src/files/overlay-tree";
import { LOOKUP, call } from "./support";

const explained = (files, address?) => explain(memoryTree(files), { paths: ["."], varFiles: [] }, address);
const over = (collection, more = "") => ({
  "main.tf": `${more}resource "terraform_data" "item" {\n  for_each = ${collection}\n}\n`,
});

test("gives each instance's key, value and generated blocks", async () => {
  const main = `resource "aws_security_group" "tier" {
  for_each = { web = [80] }
  dynamic "ingress" {
    for_each = each.value
    content {
      from_port = ingress.value
    }
  }
}`;
  const [loop] = (await explained({ "main.tf": main })).loops;
  const block = { key: "0", value: "80", arguments: [{ name: "from_port", value: "80" }] };
  expect(loop.elements).toMatchObject([
    { key: '"web"', value: "[80]", blocks: [{ address: "ingress", elements: [block] }] },
  ]);
});

test.each([
  ["var.names", 'variable "names" {}\n', "undecided", "var.names"],
  ["toset(data.aws_subnets.all.ids)", 'data "aws_subnets" "all" {}\n', "undecided", "data.aws_subnets.all.ids"],
  ["module.m.names", call("acme/x/aws"), "undecided", "the module acme/x/aws"],
  ['["a"]', "", "fails", "needs a map or a set of strings"],
  ["toset([uuid()])", "", "fails", "not known until apply"],
  ["local.x", 'locals {\n  x = { for y in ["a", "a"] : y => y }\n}\n', "undecided", "reads something that fails"],
])("says why %s does not expand", async (collection, more, outcome, reason) => {
  const [loop] = (await explained(over(collection, more))).loops;
  expect(loop.outcome).toBe(outcome);
  expect(plainText(loop.reason)).toContain(reason);
});

test("hides sensitive values", async () => {
  const [loop] = (await explained(over('{ a = sensitive("hunter2") }'))).loops;
  expect(loop.elements).toMatchObject([{ key: '"a"', value: "(sensitive)" }]);
});

test("addresses instances as Terraform does", async () => {
  expect((await explained(over('toset(["a\\"b", "$${x}", "é"])'))).instances).toEqual([
    'terraform_data.item["$${x}"]',
    'terraform_data.item["a\\"b"]',
    'terraform_data.item["é"]',
  ]);
});

test("keeps to an address, with or without keys", async () => {
  const files = { "main.tf": call("./m", 'for_each = toset(["x", "y"])\n  names = ["a"]'), "m/main.tf": LOOKUP };
  expect((await explained(files, 'module.m["y"]')).instances).toEqual(['module.m["y"].terraform_data.item["a"]']);
  expect((await explained(files, "module.m.terraform_data.item")).instances).toHaveLength(2);
  await expect(explained(files, "module.other")).rejects.toThrow("nothing at module.other");
});

test("refuses a root that it cannot read, and names the line", async () => {
  await expect(explained({ "main.tf": "\nx = \n" })).rejects.toThrow("main.tf:2");
});
