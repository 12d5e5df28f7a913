import { isAscii } from "node:buffer";
import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { schemasOf, type ResourceMode } from "../../src/providers";
import { CATALOGUE, tableFileOf } from "../../src/providers/catalogue";
import { bundledTable } from "../../src/providers/find-schema";
import { DYNAMIC, mapType, NUMBER, STRING } from "../../src/values/type";

const aws = (type: string, mode: ResourceMode = "managed") => bundledTable("aws-6.txt.br").schemaOf(mode, type);

test.each(CATALOGUE.flatMap(({ source, versions }) => versions.map((version) => [source, version])))(
  "every type of %s %s decodes",
  (source, version) => {
    const file = tableFileOf(source, version);
    const table = bundledTable(file);
    const text = brotliDecompressSync(readFileSync(new URL(`../../src/providers/tables/${file}`, import.meta.url)));
    const rows = [...String(text).matchAll(/^(managed|data) (\w+)\t/gm)];
    expect(isAscii(text)).toBe(true);
    expect(table.version).toBe(version);
    expect(rows.length).toBeGreaterThan(1);
    expect(rows.filter(([, mode, type]) => !table.schemaOf(mode as ResourceMode, type)?.type.open)).toEqual([]);
  },
);

test.each([
  ["hashicorp/aws", "aws_vpc", [4, 5, 6], "6.46.0", true],
  ["hashicorp/aws", "aws_vpc", [4, 5], "5.100.0", true],
  ["hashicorp/aws", "aws_vpc", [4], "5.100.0", false],
  ["hashicorp/aws", "aws_vpc", [7], "6.46.0", false],
  ["hashicorp/azurerm", "azurerm_dev_center", [3], "4.74.0", false],
  ["hashicorp/google-beta", "google_project", [6], "6.49.2", false],
  ["integrations/github", "github_team", [5, 6], "5.45.0", false],
  ["hashicorp/github", "github_team", [5], "5.45.0", true],
  ["acme/aws", "aws_vpc", [6], undefined, undefined],
])("%s, for %s in majors %j, has the table %s", (source, type, majors, version, isCurrent) => {
  const found = schemasOf(source, (major) => majors.includes(major))("managed", type);
  expect([found?.version, found?.isCurrent]).toEqual([version, isCurrent]);
});

describe("schemaOf", () => {
  test("matches the whole name and the mode", () => {
    expect(aws("aws_vp")).toBeUndefined();
    expect(aws("aws_caller_identity")).toBeUndefined();
    expect(aws("aws_caller_identity", "data")?.attributes.get("account_id")?.computed).toBe(true);
  });

  test("gives each attribute's type and flags", () => {
    expect(aws("aws_subnet")?.attributes.get("vpc_id")).toMatchObject({
      type: STRING,
      required: true,
      computed: false,
    });
    expect(aws("aws_subnet")?.attributes.get("arn")).toMatchObject({ optional: false, computed: true });
    expect(aws("aws_subnet")?.attributes.get("tags")).toMatchObject({ type: mapType(STRING), optional: true });
    expect(aws("aws_db_instance")?.attributes.get("password")).toMatchObject({ sensitive: true, writeOnly: false });
    expect(aws("aws_db_instance")?.attributes.get("password_wo")?.writeOnly).toBe(true);
    const builtIn = bundledTable("terraform-1.txt.br").schemaOf("managed", "terraform_data");
    expect(builtIn?.attributes.get("output")).toMatchObject({ type: DYNAMIC, computed: true });
  });

  test("puts nested blocks in the type", () => {
    const instance = aws("aws_instance");
    const devices = instance?.blocks.get("ebs_block_device");
    expect(instance?.blocks.get("root_block_device")?.maxItems).toBe(1);
    expect(devices?.maxItems).toBeUndefined();
    expect(devices?.nesting).toBe("set");
    expect(instance?.type.attributes.get("ebs_block_device")).toEqual({ kind: "set", element: devices?.schema.type });
    expect(instance?.type.attributes.get("timeouts")).toMatchObject({ kind: "object", open: true });
  });

  test("marks an attribute that may be written as blocks", () => {
    const port = aws("aws_security_group")?.attributes.get("ingress")?.asBlock?.attributes.get("from_port");
    expect(port).toEqual({
      type: NUMBER,
      required: false,
      optional: true,
      computed: false,
      sensitive: false,
      writeOnly: false,
    });
    expect(aws("aws_acm_certificate")?.attributes.get("domain_validation_options")).not.toHaveProperty("asBlock");
  });

  test("decodes a type once", () => {
    expect(aws("aws_wafv2_web_acl")).toBe(aws("aws_wafv2_web_acl"));
  });
});
