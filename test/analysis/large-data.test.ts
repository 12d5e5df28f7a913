import { expect, test, vi } from "vitest";
import { tfloop } from "../cli/run";
import { scratch } from "../cli/scratch";

vi.setConfig({ testTimeout: 180_000 });

const rows = (count) =>
  Array.from({ length: count }, (_, i) => ({
    name: `host-${i}`,
    parent: `host-${(i + 1) % count}`,
    zone: i === count - 1 ? "last" : "usual",
    note: "a few words about this host",
  }));
const lines = (count, line) => rows(count).map(line).join("\n");
const VARIABLE = 'variable "rows" {\n  type = list(map(string))\n}\n';
const varFile = (count) => ({ "a.auto.tfvars.json": JSON.stringify({ rows: rows(count) }), "rows.tf": VARIABLE });

/** Fails for the last row alone, so the finding shows that all of them were read. */
const lookUpZones = (source) => ({
  "main.tf": `resource "terraform_data" "host" {
  for_each = { for row in ${source} : row.name => row }
  input    = { usual = 1 }[each.value.zone]
}\n`,
});

function findingsIn(files) {
  const env = { NODE_OPTIONS: "--max-old-space-size=1200" };
  return JSON.parse(tfloop(scratch(files), ["check", "--format", "json"], env).stdout).findings;
}

const JOIN = "flatten([for a in var.rows : [for b in var.rows : b if length(b) > 0 && a.parent == b.name]])";
const SEARCH = `[for name in local.names : var.rows[index(local.names, name)] if contains(local.names, name)]`;

test.each([
  ["a JSON var file of 3 MB", () => ({ ...varFile(33_000), ...lookUpZones("var.rows") })],
  [
    "an HCL var file of 3 MB",
    () => ({
      "a.auto.tfvars": `rows = [\n${lines(33_000, (row) => `${JSON.stringify(row)},`)}\n]\n`,
      "rows.tf": VARIABLE,
      ...lookUpZones("var.rows"),
    }),
  ],
  [
    "a .tf.json file of 3 MB",
    () => ({ "rows.tf.json": JSON.stringify({ locals: { rows: rows(33_000) } }), ...lookUpZones("local.rows") }),
  ],
  ["3 MB of JSON", () => ({ rows: JSON.stringify(rows(33_000)), ...lookUpZones('jsondecode(file("rows"))') })],
  [
    "3 MB of YAML",
    () => ({
      rows: lines(
        35_000,
        (row) =>
          `- ${Object.entries(row)
            .map((entry) => entry.join(": "))
            .join("\n  ")}`,
      ),
      ...lookUpZones('yamldecode(file("rows"))'),
    }),
  ],
  [
    "3 MB of CSV",
    () => ({
      rows: `name,parent,zone,note\n${lines(55_000, (row) => Object.values(row).join())}`,
      ...lookUpZones('csvdecode(file("rows"))'),
    }),
  ],
  [
    "searches of 10,000 names in a loop over them",
    () => ({ ...varFile(10_000), "names.tf": "locals {\n  names = var.rows[*].name\n}\n", ...lookUpZones(SEARCH) }),
  ],
  ["a join of 1,500 rows with themselves", () => ({ ...varFile(1500), ...lookUpZones(JOIN) })],
])("%s: checked to the last row", (_, files) => {
  expect(findingsIn(files()).map(({ rule }) => rule)).toEqual(["missing-key"]);
});

test("a rule may read the value of a resource that takes most of the budget", () => {
  const main = `resource "terraform_data" "x" {
  count = 120000
  input = { tags = merge({ a = 1 }, { Name = "x", Name = "y\${count.index}", l = [for i in range(3) : i] }) }
}\n`;
  expect(findingsIn({ "main.tf": main })).toEqual([]);
});
