import { testRule } from "../support/rule";

const counted = (list, input = "local.names[count.index]", loop = "count = length(local.names)") => `locals {
  names = ${list}
}
resource "terraform_data" "item" {
  ${loop}
  input = ${input}
}
`;
const MARKED = "[|count = length(local.names)|]";
const library = `variable "names" {\n  type = list(string)\n}\n`;

testRule("unstable-keys", {
  accepts: {
    replicas: counted('["a", "b"]', '"node-${count.index}"', "count = 2"),
    "a list that does not set the count": counted('["a", "b"]', undefined, "count = 2"),
    "an index that is data": counted('["a", "b"]', "{ name = local.names[count.index], priority = 100 + count.index }"),
    "members that repeat": counted('["a", "a"]'),
    "one member": counted('["a"]'),
    "unknown ids": `resource "terraform_data" "source" {\n  count = 2\n}\n${counted("terraform_data.source[*].id")}`,
    "a data source":
      'locals {\n  names = ["a", "b"]\n}\ndata "aws_vpc" "item" {\n  count = length(local.names)\n  id    = local.names[count.index]\n}\n',
    "a for over a map": counted(
      "{ a = 1, b = 2 }",
      "each.value",
      "for_each = { for key, value in local.names : key => value }",
    ),
  },
  reports: {
    "a count over names": {
      source: counted('["a", "b"]', undefined, MARKED),
      severity: "warning",
      says: '`"b"` moves from key 1 to key 0',
      effect: "2 moved blocks",
    },
    "a for keyed by position": {
      source: counted('["a", "b"]', "each.value", "[|for_each = { for i, name in local.names : i => name }|]"),
      severity: "warning",
    },
    "a list whose values are not known": {
      source: library + counted("var.names", undefined, MARKED),
      severity: "notice",
    },
    "parallel lists whose values are not known": {
      source: `${library}variable "zones" {}\n${counted("var.names", "[element(local.names, count.index), var.zones[count.index]]", MARKED)}`,
      severity: "notice",
    },
    "a library that only its example gives values": {
      source: {
        "main.tf": library + counted("var.names", undefined, MARKED),
        "examples/full/main.tf": 'module "m" {\n  source = "../.."\n  names  = ["a", "b"]\n}\n',
      },
      severity: "notice",
    },
    "a position with fixed text around it": {
      source: `
        variable "users" {
          default = [{ name = "a" }, { name = "b" }]
        }
        resource "terraform_data" "r" {
          for_each = { for i, u in var.users : "user-\${i}" => u }
          input    = each.value.name
        }`,
      severity: "warning",
      says: "`terraform_data.r` is keyed by position in `var.users`",
      fixed: `
        variable "users" {
          default = [{ name = "a" }, { name = "b" }]
        }
        resource "terraform_data" "r" {
          for_each = { for u in var.users : u.name => u }
          input    = each.value.name
        }

        moved {
          from = terraform_data.r["user-0"]
          to   = terraform_data.r["a"]
        }

        moved {
          from = terraform_data.r["user-1"]
          to   = terraform_data.r["b"]
        }`,
      safety: "unsafe",
    },
    "a count over a map's keys": {
      source: `
        variable "params" {
          default = { a = "1", b = "2" }
        }
        resource "terraform_data" "param" {
          count = length(var.params)
          input = { name = keys(var.params)[count.index], value = values(var.params)[count.index] }
        }`,
      severity: "notice",
      says: "`terraform_data.param` is keyed by position in `var.params`",
      fixed: null,
    },
    "a count over the product of two lists": {
      source: `
        variable "users" {
          default = ["a", "b"]
        }
        variable "roles" {
          default = ["x", "y"]
        }
        resource "terraform_data" "r" {
          count = length(var.users) * length(var.roles)
          input = [var.users[floor(count.index / length(var.roles))], var.roles[count.index % length(var.roles)]]
        }`,
      severity: "notice",
      says: "`terraform_data.r` is keyed by position in `var.users`",
      fixed: null,
    },
  },
});
