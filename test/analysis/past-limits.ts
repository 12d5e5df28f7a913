import { call } from "./support";

export const locals = (count, line) => `locals {\n${Array.from({ length: count }, (_, i) => line(i)).join("\n")}\n}\n`;
const chained = (depth, calls) =>
  Object.fromEntries(
    Array.from({ length: depth }, (_, i) => [
      `big/m${i}/main.tf`,
      i < depth - 1 ? calls.map((name) => call(`../m${i + 1}`).replace('"m"', `"${name}"`)).join("") : "locals {}\n",
    ]),
  );

export const PAST_LIMITS = [
  ["file size", { "big/main.tf": "# padding\n".repeat(1_010_000) }],
  ["keys and values in JSON", { "big/main.tf.json": `{"locals":{"x":[${"1,".repeat(4_000_000)}1]}}` }],
  [
    "entries in YAML",
    { "big/main.tf": locals(1, () => 'x = yamldecode(file("x.yaml"))'), "big/x.yaml": "- 1\n".repeat(2_000_000) },
  ],
  ["nesting", { "big/main.tf": locals(1, () => `x = ${"[".repeat(5000)}${"]".repeat(5000)}`) }],
  [
    "loop rounds",
    {
      "big/main.tf": locals(
        1,
        () => "x = [for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]]",
      ),
    },
  ],
  ["instances", { "big/main.tf": 'resource "terraform_data" "x" {\n  count = 1e9\n}\n' }],
  [
    "instances of a large resource",
    { "big/main.tf": 'resource "aws_instance" "x" {\n  count = 300000\n}\n' + locals(1, () => "x = aws_instance.x") },
  ],
  ["a product", { "big/main.tf": locals(1, () => "x = setproduct(range(1000), range(1000), range(1000))") }],
  [
    "doubling text",
    { "big/main.tf": locals(60, (i) => `s${i} = ${i ? `"\${local.s${i - 1}}\${local.s${i - 1}}"` : '"ab"'}`) },
  ],
  [
    "doubling lists",
    { "big/main.tf": locals(60, (i) => `s${i} = ${i ? `concat(local.s${i - 1}, local.s${i - 1})` : "[1]"}`) },
  ],
  [
    "doubling by nesting",
    {
      "big/main.tf":
        locals(60, (i) => `s${i} = ${i ? `[local.s${i - 1}, local.s${i - 1}]` : "[1]"}`) +
        'output "o" {\n  value = tolist(local.s59)\n}\n',
    },
  ],
  ["a chain of locals", { "big/main.tf": locals(20_000, (i) => `s${i} = ${i < 19_999 ? `local.s${i + 1}` : "1"}`) }],
  ["a ring of locals", { "big/main.tf": locals(300, (i) => `s${i} = local.s${(i + 1) % 300}`) }],
  ["module depth", chained(40, ["a"])],
  ["modules that double", chained(30, ["a", "b"])],
  ["a module that calls itself", { "big/main.tf": call("./") }],
  [
    "doubling types",
    {
      "big/main.tf":
        'variable "on" {}\n' +
        locals(60, (i) => `s${i} = ${i ? `var.on ? [local.s${i - 1}, local.s${i - 1}] : null` : "[1]"}`),
    },
  ],
  [
    "a wide loop body",
    {
      "big/main.tf": locals(
        1,
        () =>
          `x = [for a in range(900) : [for b in range(900) : { ${Array.from({ length: 200 }, (_, i) => `k${i} = b`).join(", ")} }]]`,
      ),
    },
  ],
  [
    "a wide resource body",
    {
      "big/main.tf": `resource "x_y" "x" {\n  count = 150000\n${Array.from({ length: 300 }, (_, i) => `  k${i} = "v"\n`).join("")}}\n`,
    },
  ],
  [
    "nested dynamic blocks",
    {
      "big/main.tf": `resource "x_y" "x" {\n${'dynamic "d" {\nfor_each = range(1000)\ncontent {\n'.repeat(3)}${"}\n}\n".repeat(3)}}\n`,
    },
  ],
  [
    "rounds that are filtered out",
    {
      "big/main.tf":
        'variable "n" {\n  default = 1000\n}\n' +
        locals(
          1,
          () =>
            "x = [for a in range(var.n) : [for b in range(var.n) : b if [for c in range(var.n) : c if c == a] == 0]]",
        ),
    },
  ],
  [
    "faults",
    { "big/main.tf": locals(1, () => "x = [for a in range(1000) : [for b in range(1000) : [b.x, b.y, b.z]]]") },
  ],
  [
    "work on a large value",
    {
      "big/main.tf": locals(2, (i) =>
        i
          ? "x = [for a in range(1000) : [for b in range(900) : [b, local.big] == [b, local.big]]]"
          : "big = setproduct(range(300), range(300))",
      ),
    },
  ],
  [
    "calls on a large value",
    {
      "big/main.tf": locals(2, (i) =>
        i
          ? "x = [for a in range(1000) : [for b in range(900) : contains(local.big, a - 1000)]]"
          : "big = flatten([for a in range(300) : range(300)])",
      ),
    },
  ],
];
