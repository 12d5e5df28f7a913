import { describe, expect, test } from "vitest";
import { plainText } from "../../src/base/prose";
import { readPrintedSchemas } from "../../src/providers/printed-schemas";
import { readConfig } from "../../src/settings/read-config";
import { resultOf } from "../analysis/support";
import { memoryTree } from "../../src/files/overlay-tree";

const RESOURCES = `resource "aws_vpc" "v" {}
resource "acme_site" "s" {
  name = "shop"
  port = "80"
  vpc  = aws_vpc.v.id
  dynamic "rule" {
    for_each = []
    content {}
  }
}
locals {
  token = acme_site.s.token
}
data "acme_zone" "read" {
  name = "a"
}
data "acme_zone" "deferred" {
  name = aws_vpc.v.id
}
data "acme_zone" "likely" {
  name = local.token
}
`;
const looping = (collection) => ({
  "main.tf": `resource "terraform_data" "x" {\n  for_each = ${collection}\n}\n${RESOURCES}`,
});
const [ERROR, WARNING] = [["error unknown-keys main.tf:2"], ["warning unknown-keys main.tf:2"]];

describe("a provider with no table", () => {
  test.each([
    ["toset([acme_site.s.name])", []],
    ["toset([acme_site.s.port])", []],
    ["{ a = acme_site.s.id }", []],
    ["{ for rule in acme_site.s.rule : rule.name => rule }", []],
    ["data.acme_zone.read.records", []],
    ["toset([acme_site.s.id])", WARNING],
    ["{ for record in acme_site.s.records : record.name => record }", WARNING],
    ["data.acme_zone.likely.records", WARNING],
    ["data.acme_zone.deferred.records", ERROR],
    ["toset([acme_site.s.vpc])", ERROR],
    ["toset([acme_site.s.id, aws_vpc.v.id])", ERROR],
  ])("a loop over %s", async (collection, verdict) => {
    expect(await resultOf(looping(collection))).toEqual(verdict);
  });

  test("a resource that exists at the base gives no warning", async () => {
    expect(await resultOf(looping("toset([acme_site.s.id])"), { base: { "main.tf": RESOURCES } })).toEqual([]);
  });
});

describe("provider-schemas", () => {
  const attributes = {
    token: { type: "string", computed: true },
    tier: { type: "string", optional: true, computed: true },
    note: { type: "string", optional: true },
    ...Object.fromEntries(["name", "port", "vpc"].map((name) => [name, { type: "string", optional: true }])),
  };
  const printed = (block) =>
    JSON.stringify({
      format_version: "1.0",
      provider_schemas: { "registry.terraform.io/hashicorp/acme": { resource_schemas: { acme_site: { block } } } },
    });
  const configOf = (files) =>
    readConfig(memoryTree({ ".tfloop.yml": "\nprovider-schemas: s.json", ...files }), ".tfloop.yml", []);

  test.each([
    ["token", ERROR],
    ["tier", WARNING],
    ["note", []],
  ])("%s as a key", async (name, verdict) => {
    const { config } = configOf({ "s.json": `\uFEFF${printed({ attributes })}\r\n` });
    expect(await resultOf(looping(`toset([acme_site.s.${name}])`), { config })).toEqual(verdict);
  });

  test("a missing file is a fault at its line", () => {
    const { problems } = configOf({});
    expect(problems.map(({ line, cause }) => `${line} ${plainText(cause)}`)).toEqual([
      expect.stringMatching(/^2 There is no schema file/),
    ]);
  });

  test.each([
    ["", "is empty"],
    ["{\0}\0", "is not UTF-8"],
    ["[command]terraform providers schema", "is not valid JSON"],
    ["[]", "it is not an object"],
    ['{"format_version":"1.0"}', "lists no provider"],
    ['{"format_version":"2.0"}', "cannot read"],
    [printed({ attributes: { a: { type: "text" } } }), "acme_site.block.attributes.a.type"],
  ])("%j is refused", (text, cause) => {
    expect(plainText(readPrintedSchemas(text).problem)).toContain(cause);
  });
});
