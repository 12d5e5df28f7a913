import { testRule } from "../support/rule";

const gate = (declaration, condition) => `${declaration}
resource "terraform_data" "gateway" {
  count = ${condition} ? 1 : 0
}
`;
const zones = (body) => `variable "zones" {\n${body}\n}`;

testRule("constant-filter", {
  accepts: {
    "one beside a test of the length that is spaced otherwise": gate(
      zones("  type = list(string)"),
      "var.zones != [] && length( var.zones ) > 0",
    ),
    "a tuple, which can equal []": gate("locals {\n  zones = []\n}", "local.zones != []"),
    "an untyped input": gate(zones(""), "var.zones != []"),
    "an untyped input that one caller gives a list": {
      "main.tf": 'module "m" {\n  source = "./m"\n  zones  = tolist(["a"])\n}\n',
      "m/main.tf": gate(zones(""), "var.zones != []"),
    },
    "the result of a for": gate(zones("  type = list(string)"), "[for zone in var.zones : zone] != []"),
    "a merge with an object": gate(zones("  type = map(string)"), "merge(var.zones, {}) != {}"),
    "a comparison that decides no loop": `${zones("  type = list(string)")}\noutput "any" {\n  value = var.zones != []\n}\n`,
    "one beside a test of the length": gate(zones("  type = list(string)"), "var.zones != [] && length(var.zones) > 0"),
  },
  reports: {
    "a list": {
      source: gate(zones("  type = list(string)"), "[|var.zones != []|]"),
      severity: "warning",
      says: "always true",
      rewrites: { "var.zones != []": "length(var.zones) > 0" },
      safety: "unsafe",
    },
    "a map, written the other way round": {
      source: gate(zones("  type = map(string)"), "[|{} == var.zones|]"),
      severity: "warning",
      says: "always false",
      rewrites: { "{} == var.zones": "length(var.zones) == 0" },
    },
    "one that decides the loop through a local": {
      source: gate(`${zones("  type = set(string)")}\nlocals {\n  wanted = [|var.zones != []|]\n}`, "local.wanted"),
      severity: "warning",
    },
    "a list that may be null, where length() would fail": {
      source: gate(zones("  type    = list(string)\n  default = null"), "[|var.zones != []|]"),
      severity: "warning",
      fixed: null,
    },
    "an optional attribute with no default": {
      source: `${zones("  type = map(object({ ids = optional(list(string)) }))")}
resource "terraform_data" "zone" {
  for_each = { for name, zone in var.zones : name => zone if [|zone.ids != []|] }
  input    = each.key
}
`,
      severity: "warning",
      fixed: null,
    },
    "a bracket that is joined to the if": {
      source: `
        variable "rules" {
          type    = list(object({ name = string, cidrs = set(string) }))
          default = [{ name = "a", cidrs = [] }, { name = "b", cidrs = ["x"] }]
        }
        resource "terraform_data" "s" {
          for_each = { for r in var.rules : r.name => r if[] != r.cidrs }
          input    = each.value
        }`,
      severity: "warning",
      says: "This comparison is always true",
      rewrites: {
        "for_each = { for r in var.rules : r.name => r if[] != r.cidrs }":
          "for_each = { for r in var.rules : r.name => r if length(r.cidrs) > 0 }",
      },
      safety: "unsafe",
    },
  },
});
