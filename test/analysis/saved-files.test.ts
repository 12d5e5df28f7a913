import { expect, test } from "vitest";
import { analyze } from "../../src/analysis";
import { plainText } from "../../src/base/prose";
import { parseYaml } from "../../src/settings/config-yaml";
import { diskTree } from "../../src/files/disk-tree";
import { scratch } from "../cli/scratch";

// Terraform 1.15 accepts and refuses the same forms.

const VARIABLE = 'variable "rows" {}\n';
const SAMPLES = {
  "rows.csv": ["name,zone\ncafé,a\n", 'csvdecode(file("rows.csv"))'],
  "rows.json": ['[\n  {"name": "café"}\n]\n', 'jsondecode(file("rows.json"))'],
  "rows.yaml": ["- name: café\n  tags:\n    a: b\n", 'yamldecode(file("rows.yaml"))'],
  "rows.tf": ['locals {\n  rows = [{ name = "café" }]\n}\n', "local.rows"],
  "rows.auto.tfvars": ['rows = [\n  { name = "café" },\n]\n', "var.rows", VARIABLE],
  "rows.auto.tfvars.json": ['{\n  "rows": [{"name": "café"}]\n}\n', "var.rows", VARIABLE],
};

const FORMS = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "no final line break": (text) => text.trimEnd(),
  "blank lines at the end": (text) => `${text}\n\n`,
  "decomposed accents": (text) => text.normalize("NFD"),
  "a byte-order mark": (text) => `\uFEFF${text}`,
  "UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  "tabs to indent": (text) => text.replaceAll("    ", "\t"),
  "a tab on a blank line": (text) => `${text}\t\n`,
  "a trailing comma": (text) => text.replace("}\n", "},\n"),
  semicolons: (text) => `${text.replaceAll(",", ";")}b;1,5\n`,
  "a title row": (text) => `Hosts\n${text}`,
};

/** The loop passes only if the file gives the one name "café". */
function reportWith(name, form) {
  const [text, rows, declarations = ""] = SAMPLES[name];
  const main = `${declarations}resource "terraform_data" "row" {
  for_each = toset([join(",", [for row in ${rows} : row.name])])
  input    = { "café" = 1 }[each.key]
}\n`;
  return analyze(diskTree(scratch({ [name]: FORMS[form](text), "main.tf": main })), { paths: ["."], varFiles: [] });
}

test.each([
  ...Object.keys(SAMPLES).flatMap((name) =>
    ["CRLF", "no final line break", "blank lines at the end", "decomposed accents"].map((form) => [name, form]),
  ),
  ...["rows.yaml", "rows.tf", "rows.auto.tfvars"].map((name) => [name, "a byte-order mark"]),
  ...["rows.yaml", "rows.json", "rows.auto.tfvars.json"].map((name) => [name, "CR"]),
])("%s with %s gives the same value", async (name, form) => {
  expect(await reportWith(name, form)).toMatchObject({ findings: [], loops: { total: 1, decided: 1 } });
});

test.each([
  ...["rows.csv", "rows.json", "rows.auto.tfvars.json"].map((name) => [name, "a byte-order mark", "byte-order mark"]),
  ...Object.keys(SAMPLES).map((name) => [name, "UTF-16", "UTF-8"]),
  ...["rows.csv", "rows.yaml", "rows.tf", "rows.auto.tfvars"].map((name) => [name, "Latin-1", "not valid UTF-8"]),
  ["rows.yaml", "tabs to indent", "line 3 of the YAML is indented with a tab"],
  ["rows.yaml", "a tab on a blank line", "line 4 of the YAML is indented with a tab"],
  ["rows.json", "a trailing comma", "not valid JSON at line 3"],
  ["rows.csv", "semicolons", "separated by commas"],
  ["rows.csv", "a title row", "the row at line 2 has more or fewer fields"],
])("%s with %s is an error that names the cause", async (name, form, cause) => {
  const { findings } = await reportWith(name, form);
  const errors = findings.filter(({ severity }) => severity === "error");
  expect(errors.map(({ detail, hint = [] }) => plainText([...detail, ...hint]))).toEqual([
    expect.stringContaining(cause),
  ]);
});

test("a no-break space in the configuration is named, though the fault shows on a later line", () => {
  const { cause } = parseYaml("version:\u00A01\n# ours\nrules:\n  missing-key: warning\n");
  expect(plainText(cause)).toContain("Line 1 holds a no-break space.");
});
