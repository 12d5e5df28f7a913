import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { providerTable, type ResourceMode } from "../../src/providers";
import { DYNAMIC, mapType, NUMBER, STRING } from "../../src/values/type";

const aws = (type: string, mode: ResourceMode = "managed") => providerTable("hashicorp/aws")?.schemaOf(mode, type);

describe("providerTable", () => {
  test.each([
    ["hashicorp/aws", 6],
    ["hashicorp/azurerm", 4],
    ["hashicorp/google", 7],
    ["hashicorp/null", 3],
    ["hashicorp/random", 3],
    ["hashicorp/tls", 4],
    ["terraform.io/builtin/terraform", 1],
  ])("decodes every type of %s", (source, major) => {
    const table = providerTable(source);
    const file = new URL(`../../src/providers/tables/${source.split("/").at(-1)}.txt`, import.meta.url);
    const rows = [...readFileSync(file, "utf8").matchAll(/^(managed|data) (\w+)\t/gm)];
    expect(table?.major).toBe(major);
    expect(rows.length).toBeGreaterThan(1);
    expect(rows.filter(([, mode, type]) => !table?.schemaOf(mode as ResourceMode, type)?.type.open)).toEqual([]);
  });

  test("takes any spelling of a public source, and no other provider", () => {
    expect(providerTable("registry.terraform.io/HashiCorp/AWS")).toBe(providerTable("hashicorp/aws"));
    expect(providerTable("acme/aws")).toBeUndefined();
    expect(providerTable("example.com/hashicorp/aws")).toBeUndefined();
  });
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
    const builtIn = providerTable("terraform.io/builtin/terraform")?.schemaOf("managed", "terraform_data");
    expect(builtIn?.attributes.get("output")).toMatchObject({ type: DYNAMIC, computed: true });
  });

  test("puts nested blocks in the type", () => {
    const instance = aws("aws_instance");
    const devices = instance?.blocks.get("ebs_block_device");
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
