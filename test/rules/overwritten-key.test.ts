import { testRule } from "../support/rule";

const loopOver = (value) => `locals {
  items = ${value}
}
resource "terraform_data" "item" {
  for_each = local.items
  input    = each.value
}
`;

testRule("overwritten-key", {
  accepts: {
    "layers of overrides, less their nulls": `resource "terraform_data" "x" {
  for_each = merge([for layer in [{ a = 1 }, { a = 2, b = null }] : { for k, v in layer : k => v if v != null }]...)
  input    = each.value
}
`,
    "defaults merged with overrides": loopOver("merge({ a = 1 }, { a = 2 })"),
    "a written list of layers": loopOver("merge([{ a = 1 }, { a = 2 }]...)"),
    "a merge whose repeats are equal": loopOver('merge([for x in ["a", "b"] : { shared = 1 }]...)'),
    "different expressions that happen to meet": loopOver('{ (lower("A")) = 1, (trimspace("a ")) = 2 }'),
    "a map that no loop reads": 'output "tags" {\n  value = { a = 1, a = 2 }\n}\n',
    "a merge in a branch that is not taken": loopOver('false ? merge([for x in ["a", "b"] : { k = x }]...) : {}'),
    "layers of overrides that a loop picks or filters": `
      variable "envs" {
        default = ["base", "prod"]
      }

      locals {
        by_env   = { base = { a = 1, b = 1 }, prod = { a = 2 } }
        layers   = [for e in var.envs : local.by_env[e]]
        files    = [for e in var.envs : yamldecode("{a: \${e}}")]
        filtered = [for e in var.envs : { for k, v in local.by_env[e] : k => v if v != null }]
      }

      resource "terraform_data" "x" {
        for_each = merge(local.layers...)
        input    = each.value
      }

      resource "terraform_data" "y" {
        for_each = merge(local.files...)
        input    = each.value
      }

      resource "terraform_data" "z" {
        for_each = merge(local.filtered...)
        input    = each.value
      }`,
  },
  reports: {
    "values that differ only by a space in a string": {
      source: loopOver('{ a = "x y", [|a|] = "xy" }'),
      severity: "warning",
      fixed: null,
    },
    "a key written twice, once in quotes": {
      source: loopOver('{ a = 1, [|"a"|] = 2 }'),
      severity: "warning",
      related: ["main.tf:2 this entry is lost"],
      fixed: null,
    },
    "computed keys with the same text": {
      source: `variable "name" {}\n${loopOver("{ (var.name) = 1, [|(var.name)|] = 2 }")}`,
      severity: "warning",
    },
    "an entry that is only repeated": { source: loopOver("{ a = 1, [|a|] = 1 }"), severity: "notice" },
    "a key written twice in tfvars": {
      source: {
        "main.tf": `variable "items" {}\n${loopOver("var.items")}`,
        "terraform.tfvars": "items = { a = 1, [|a|] = 2 }\n",
      },
      severity: "warning",
    },
    "a map that a looped block looks its element up in": {
      source: `locals {
  sizes = { a = 1, [|a|] = 2 }
}
resource "terraform_data" "item" {
  for_each = toset(["a"])
  input    = local.sizes[each.key]
}
`,
      severity: "warning",
    },
    "inner keys that collide in a merge": {
      source: loopOver('[|merge|]([for x in ["a", "b"] : { for y in ["k"] : y => x }]...)'),
      severity: "warning",
      says: '`"k"` comes up more than once',
    },
    "repeats in zipmap": { source: loopOver('[|zipmap|](["k", "k"], [1, 2])'), severity: "warning" },
    "a child of two parents in merge()": {
      source: `
        variable "teams" {
          default = { ops = ["ana", "bo"], dev = ["ana"] }
        }
        resource "terraform_data" "member" {
          for_each = merge([for t, us in var.teams : { for u in us : u => { team = t, user = u } }]...)
          input    = each.value
        }`,
      severity: "warning",
      says: "`merge()` drops entries that share a key",
      fixed: `
        variable "teams" {
          default = { ops = ["ana", "bo"], dev = ["ana"] }
        }
        resource "terraform_data" "member" {
          for_each = merge([for t, us in var.teams : { for u in us : "\${t}-\${u}" => { team = t, user = u } }]...)
          input    = each.value
        }

        moved {
          from = terraform_data.member["ana"]
          to   = terraform_data.member["ops-ana"]
        }

        moved {
          from = terraform_data.member["bo"]
          to   = terraform_data.member["ops-bo"]
        }`,
      safety: "unsafe",
    },
    "maps that a loop in another local built": {
      source: `
        variable "vnets" {
          default = { a = ["web", "db"], b = ["web"] }
        }
        locals {
          per = [for v, ss in var.vnets : { for s in ss : s => { vnet = v, name = s } }]
          all = merge(local.per...)
        }
        resource "terraform_data" "x" {
          for_each = local.all
          input    = each.value
        }`,
      severity: "warning",
      says: "`merge()` drops entries that share a key",
      fixed: null,
    },
  },
});
