import { testRule } from "../support/rule";

testRule("duplicate-key", {
  accepts: {
    grouping: `
      resource "terraform_data" "role" {
        for_each = { for user in [{ role = "a", name = "x" }, { role = "a", name = "y" }] : user.role => user.name... }
        input    = each.value
      }`,
    "repeats that a filter removes": `
      resource "terraform_data" "user" {
        for_each = { for user in [{ name = "a", on = true }, { name = "a", on = false }] : user.name => user if user.on }
      }`,
  },
  reports: {
    "a product keyed by one side": {
      source: `
        resource "terraform_data" "rule" {
          for_each = { for pair in setproduct(["a", "b"], [22, 80]) : [|pair[0]|] => pair }
          input    = each.value
        }`,
      says: [
        'This `for` yields the key `"a"` more than once',
        'The key comes from `["a", 22]` and `["a", 80]`.',
        '`"b"` repeats too.',
        "`terraform plan` fails at `for_each` of `terraform_data.rule`.",
      ],
      rewrites: {
        'for_each = { for pair in setproduct(["a", "b"], [22, 80]) : pair[0] => pair }':
          'for_each = { for pair in setproduct(["a", "b"], [22, 80]) : "${pair[0]}-${pair[1]}" => pair }',
      },
      safety: "unsafe",
    },
    "a child's name under two parents, and points at the var file": {
      source: {
        "main.tf": `
          variable "networks" {
            type = map(list(string))
          }
          locals {
            subnets = flatten([for network, names in var.networks : [for name in names : { network = network, name = name }]])
          }
          resource "terraform_data" "subnet" {
            for_each = { for subnet in local.subnets : [|subnet.name|] => subnet }
            input    = each.value
          }`,
        "terraform.tfvars": `
          networks = {
            hub   = ["apps"]
            spoke = ["apps"]
          }`,
      },
      says: [
        'This `for` yields the key `"apps"` more than once',
        'The key comes from `{ name = "apps", network = "hub" }` and `{ name = "apps", network = "spoke" }`.',
        "`terraform plan` fails at `for_each` of `terraform_data.subnet`.",
      ],
      related: [
        'terraform.tfvars:2 this yields `"apps"`',
        'main.tf:5 this yields `"apps"`',
        'terraform.tfvars:3 this yields `"apps"`',
      ],
      rewrites: {
        "for_each = { for subnet in local.subnets : subnet.name => subnet }":
          'for_each = { for subnet in local.subnets : "${subnet.network}-${subnet.name}" => subnet }',
      },
      safety: "unsafe",
    },
    "a map keyed by one of its attributes": {
      source: `
        resource "terraform_data" "host" {
          for_each = { for host in { a = { zone = "x", size = 1 }, b = { zone = "x", size = 2 } } : [|host.zone|] => host }
          input    = each.value
        }`,
      rewrites: {
        'for_each = { for host in { a = { zone = "x", size = 1 }, b = { zone = "x", size = 2 } } : host.zone => host }':
          'for_each = { for key, host in { a = { zone = "x", size = 1 }, b = { zone = "x", size = 2 } } : "${key}-${host.zone}" => host }',
      },
      safety: "unsafe",
    },
    "a key that is read as data": {
      source: `
        resource "terraform_data" "grant" {
          for_each = { for grant in [{ role = "a", user = "x" }, { role = "a", user = "y" }] : [|grant.role|] => grant }
          input    = each.key
        }`,
      says: "Add what tells them apart to the key, or write `...` after the value to group them.",
      fixed: null,
    },
    "an entry that is written twice": {
      source: `
        resource "terraform_data" "user" {
          for_each = { for name in ["ann", "ann"] : [|name|] => name }
          input    = each.value
        }`,
      fixed: null,
    },
    "entries that differ only in a switch": {
      source: `
        resource "terraform_data" "user" {
          for_each = { for user in [{ name = "a", admin = true }, { name = "a", admin = false }] : [|user.name|] => user }
          input    = each.value
        }`,
      fixed: null,
    },
    "entries that differ in several ways": {
      source: `
        resource "terraform_data" "user" {
          for_each = { for user in [{ name = "a", team = "x", site = "p" }, { name = "a", team = "y", site = "q" }] : [|user.name|] => user }
          input    = each.value
        }`,
      fixed: null,
    },
    "records of one name and two types": {
      source: {
        "main.tf": `
          variable "records" {
            type = list(object({ name = string, type = string, value = string }))
          }
          resource "terraform_data" "record" {
            for_each = { for r in var.records : r.name => r }
            input    = each.value
          }`,
        "terraform.tfvars": `
          records = [
            { name = "www", type = "A", value = "1.1.1.1" },
            { name = "www", type = "AAAA", value = "::1" },
            { name = "mail", type = "A", value = "1.1.1.2" },
          ]`,
      },
      says: 'This `for` yields the key `"www"` more than once',
      rewrites: {
        "for_each = { for r in var.records : r.name => r }":
          'for_each = { for r in var.records : "${r.name}-${r.type}" => r }',
      },
      safety: "unsafe",
    },
    "two lists that overlap": {
      source: `
        variable "base" {
          default = ["compute", "iam"]
        }
        variable "extra" {
          default = ["iam", "dns"]
        }
        resource "terraform_data" "api" {
          for_each = { for s in concat(var.base, var.extra) : s => "\${s}.googleapis.com" }
          input    = each.value
        }`,
      says: 'This `for` yields the key `"iam"` more than once',
      rewrites: {
        'for_each = { for s in concat(var.base, var.extra) : s => "${s}.googleapis.com" }':
          'for_each = { for s in distinct(concat(var.base, var.extra)) : s => "${s}.googleapis.com" }',
      },
      safety: "unsafe",
      effect: "No type fixes their shape",
    },
    "values that the block reads as a list": {
      source: `
        variable "user_team" {
          default = { ana = "ops", bo = "ops", cy = "dev" }
        }
        locals {
          team_users = { for user, team in var.user_team : team => user }
        }
        resource "terraform_data" "team" {
          for_each = local.team_users
          input    = { team = each.key, members = join(",", each.value) }
        }`,
      says: 'This `for` yields the key `"ops"` more than once',
      rewrites: {
        "team_users = { for user, team in var.user_team : team => user }":
          "team_users = { for user, team in var.user_team : team => user... }",
      },
      safety: "unsafe",
      effect: "No type fixes their shape",
    },
    "a parent's name alone, under a switch": {
      source: `
        variable "on" {
          default = true
        }
        variable "users" {
          default = { a = ["r1", "r2"], b = ["r1"] }
        }
        locals {
          rows = flatten([for u, rs in var.users : [for r in rs : { user = u, role = r }]])
        }
        resource "terraform_data" "x" {
          for_each = var.on ? { for r in local.rows : r.user => r } : {}
          input    = each.value
        }`,
      says: 'This `for` yields the key `"a"` more than once',
      rewrites: {
        "for_each = var.on ? { for r in local.rows : r.user => r } : {}":
          'for_each = var.on ? { for r in local.rows : "${r.user}-${r.role}" => r } : {}',
      },
      safety: "unsafe",
    },
    "rows that differ in one column that is read": {
      source: {
        "main.tf": `
          locals {
            rows = csvdecode(file("r.csv"))
          }
          resource "terraform_data" "x" {
            for_each = { for r in local.rows : r.group => r }
            input    = [each.value.group, each.value.user]
          }`,
        "r.csv": `
          group,user,note
          a,x,n1
          a,y,n2
          b,x,n3`,
      },
      says: 'This `for` yields the key `"a"` more than once',
      rewrites: {
        "for_each = { for r in local.rows : r.group => r }":
          'for_each = { for r in local.rows : "${r.user}-${r.group}" => r }',
      },
      safety: "unsafe",
    },
    "an entry of a later list that may be an override": {
      source: `
        variable "base" {
          default = [{ name = "a", v = 1 }]
        }
        variable "over" {
          default = [{ name = "a", v = 2 }, { name = "b", v = 2 }]
        }
        resource "terraform_data" "u" {
          for_each = { for p in concat(var.base, var.over) : p.name => p }
          input    = each.value
        }`,
      says: 'This `for` yields the key `"a"` more than once',
      fixed: null,
    },
    "an attribute in quotes as the key": {
      source: `
        variable "users" {
          default = [{ name = "a" }, { name = "b" }]
        }
        resource "terraform_data" "u" {
          for_each = { for u in var.users : "u.name" => u }
          input    = each.key
        }`,
      says: 'This `for` yields the key `"u.name"` more than once',
      rewrites: {
        'for_each = { for u in var.users : "u.name" => u }': "for_each = { for u in var.users : u.name => u }",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "values that are each a list of one": {
      source: `
        variable "users" {
          default = [{ name = "a", team = "x" }, { name = "b", team = "x" }]
        }
        resource "terraform_data" "t" {
          for_each = { for u in var.users : u.team => [u.name] }
          input    = { team = each.key, members = each.value }
        }`,
      says: 'This `for` yields the key `"x"` more than once',
      rewrites: {
        "for_each = { for u in var.users : u.team => [u.name] }":
          "for_each = { for u in var.users : u.team => u.name... }",
      },
      safety: "unsafe",
      effect: "No type fixes their shape",
    },
  },
});
