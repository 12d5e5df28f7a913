import { testRule } from "../support/rule";

testRule("loop-scope", {
  accepts: {
    "a variable named like an outer one": `
      resource "terraform_data" "host" {
        for_each = { for zone in ["a"] : zone => [for zone in ["b"] : zone] }
        input    = each.value
      }`,
    "each inside a dynamic block": `
      resource "aws_security_group" "tier" {
        for_each = { web = 80 }
        dynamic "ingress" {
          for_each = ["tcp"]
          iterator = protocol
          content {
            from_port = each.value
            to_port   = each.value
            protocol  = protocol.value
          }
        }
      }`,
    "each.key at destruction and in replace_triggered_by": `
      variable "zones" {
        default = ["a", "b", "c"]
      }

      resource "random_shuffle" "z" {
        input = var.zones
      }

      resource "terraform_data" "replica" {
        count = length(var.zones) - 1
        input = var.zones[0]
      }

      resource "terraform_data" "check" {
        for_each         = toset(var.zones)
        triggers_replace = var.zones
        provisioner "local-exec" {
          when    = destroy
          command = "echo \${each.key}"
        }
        lifecycle {
          replace_triggered_by = [terraform_data.base[each.key]]
        }
        depends_on = [terraform_data.replica[0]]
      }

      resource "terraform_data" "base" {
        for_each = toset(var.zones)
        input    = each.key
      }`,
    "a looped call of a module with an empty provider block": {
      "a/main.tf": `
        provider "random" {
        }

        variable "name" {
        }

        resource "random_pet" "r" {
          prefix = var.name
        }`,
      "main.tf": `
        module "a" {
          source   = "./a"
          for_each = toset(["x"])
          name     = each.key
        }`,
    },
  },
  reports: {
    "a misspelt local": {
      source: `
        locals {
          subnets = { a = 1 }
        }
        resource "terraform_data" "subnet" {
          for_each = [|local.subnet|]
        }`,
      says: [
        "`local.subnet` is not defined here",
        "The module declares no such local.",
        "`terraform plan` fails at `for_each` of `terraform_data.subnet`.",
      ],
      rewrites: { "for_each = local.subnet": "for_each = local.subnets" },
      safety: "unsafe",
      effect: "a guess",
    },
    "a local that is a variable": {
      source: `
        variable "subnets" {
          default = { a = 1 }
        }
        resource "terraform_data" "subnet" {
          for_each = [|local.subnets|]
        }`,
      rewrites: { "for_each = local.subnets": "for_each = var.subnets" },
      safety: "unsafe",
      effect: "a guess",
    },
    "a local that two names could mean": {
      source: `
        locals {
          hosts = { a = 1 }
          posts = { b = 1 }
        }
        resource "terraform_data" "item" {
          for_each = [|local.costs|]
        }`,
      fixed: null,
    },
    "count.index left in a list that for_each now walks": {
      source: `
        variable "names" {
          default = ["a"]
        }
        resource "terraform_data" "user" {
          for_each = toset(var.names)
          input    = var.names[[|count.index|]]
        }`,
      rewrites: { "input    = var.names[count.index]": "input    = each.value" },
      safety: "safe",
    },
    "count.index on a block that loops in step": {
      source: `
        variable "names" {
          default = ["a"]
        }
        resource "terraform_data" "user" {
          for_each = toset(var.names)
        }
        resource "terraform_data" "key" {
          for_each = toset(var.names)
          input    = terraform_data.user[[|count.index|]].id
        }`,
      rewrites: { "input    = terraform_data.user[count.index].id": "input    = terraform_data.user[each.key].id" },
      safety: "safe",
    },
    "count.index as a number under for_each": {
      source: `
        resource "terraform_data" "rule" {
          for_each = toset(["a"])
          input    = 100 + [|count.index|]
        }`,
      says: "Instances of `for_each` have no position.",
      fixed: null,
    },
    "each in a counted block": {
      source: `
        variable "names" {
          type    = list(string)
          default = ["a"]
        }
        resource "terraform_data" "user" {
          count = length(var.names)
          input = [|each.value|]
        }`,
      rewrites: { "input = each.value": "input = var.names[count.index]" },
      safety: "safe",
    },
    "each in a for expression": {
      source: `
        resource "terraform_data" "user" {
          for_each = toset([for user in [{ name = "a" }] : [|each.value|].name])
        }`,
      rewrites: {
        'for_each = toset([for user in [{ name = "a" }] : each.value.name])':
          'for_each = toset([for user in [{ name = "a" }] : user.name])',
      },
      safety: "safe",
    },
    "each in a dynamic block of a single resource": {
      source: `
        resource "aws_security_group" "web" {
          dynamic "ingress" {
            for_each = [80]
            content {
              from_port = [|each.value|]
              to_port   = each.value
              protocol  = "tcp"
            }
          }
        }`,
      rewrites: {
        "from_port = each.value": "from_port = ingress.value",
        "to_port   = each.value": "to_port   = ingress.value",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "a block's label where its iterator has another name": {
      source: `
        resource "aws_security_group" "tier" {
          for_each = toset(["web"])
          name     = each.key
          dynamic "ingress" {
            for_each = [80]
            iterator = port
            content {
              from_port = [|ingress.value|]
              to_port   = port.value
              protocol  = "tcp"
            }
          }
        }`,
      rewrites: { "from_port = ingress.value": "from_port = port.value" },
      safety: "safe",
    },
    "count with for_each": {
      source: `
        resource "terraform_data" "host" {
          for_each = toset(["a"])
          [|count    = 2|]
        }`,
      says: [
        "`terraform_data.host` has both `count` and `for_each`",
        "A block takes one loop.",
        "Terraform refuses to load the module.",
      ],
      fixed: null,
    },
    "each in a local that a looped block reads": {
      source: `
        locals {
          name = "app-\${[|each.key|]}"
        }
        resource "terraform_data" "app" {
          for_each = toset(["a"])
          input    = local.name
        }`,
      says: "A local has one value for all instances.",
      fixed: null,
    },
    "each.value in a provisioner that runs at destruction": {
      source: `
        resource "terraform_data" "node" {
          for_each = { a = "10.0.0.1" }
          input    = each.value
          provisioner "local-exec" {
            when    = destroy
            command = "drain \${each.value}"
          }
        }`,
      says: "`each.value` is not defined when an instance is destroyed",
      fixed: null,
    },
    "each in prevent_destroy": {
      source: `
        resource "terraform_data" "db" {
          for_each = { a = true, b = false }
          input    = each.key
          lifecycle {
            prevent_destroy = each.value
          }
        }`,
      says: "`prevent_destroy` cannot read `each.value`",
      fixed: null,
    },
    "a looped call of a module that configures a provider": {
      source: {
        "app/main.tf": `
          provider "aws" {
            region = "eu-west-1"
          }
          variable "name" {
          }
          resource "terraform_data" "x" {
            input = var.name
          }`,
        "main.tf": `
          module "app" {
            source   = "./app"
            for_each = toset(["a", "b"])
            name     = each.key
          }`,
      },
      says: "`module.app` cannot have `for_each`, because its module configures a provider",
      fixed: null,
    },
    "for_each in an output": {
      source: `
        resource "terraform_data" "node" {
          for_each = toset(["a", "b"])
        }
        output "ids" {
          for_each = terraform_data.node
          value    = each.value.id
        }`,
      says: "`each` is not defined here",
      rewrites: {
        "for_each = terraform_data.node\n  value    = each.value.id":
          "value = { for key, value in terraform_data.node : key => value.id }",
      },
      safety: "safe",
    },
    "count.index as a position in the list": {
      source: `
        variable "names" {
          default = ["a", "b"]
        }
        resource "terraform_data" "v" {
          for_each = toset(var.names)
          input    = { name = each.key, cidr = cidrsubnet("10.0.0.0/16", 8, count.index) }
        }`,
      says: "`count` is not defined here",
      rewrites: {
        'input    = { name = each.key, cidr = cidrsubnet("10.0.0.0/16", 8, count.index) }':
          'input    = { name = each.key, cidr = cidrsubnet("10.0.0.0/16", 8, index(var.names, each.value)) }',
      },
      safety: "unsafe",
    },
    "a count that only switches the for_each": {
      source: `
        variable "on" {
          default = true
        }
        variable "names" {
          default = { a = 1, b = 2 }
        }
        resource "terraform_data" "v" {
          count    = var.on ? 1 : 0
          for_each = var.names
          input    = each.value
        }`,
      says: "`terraform_data.v` has both `count` and `for_each`",
      rewrites: {
        "count    = var.on ? 1 : 0\n  for_each = var.names":
          "for_each = { for key, name in var.names : key => name if var.on }",
      },
      safety: "safe",
    },
    "a variable of the loop argument's for, read in the block": {
      source: `
        variable "l" {
          default = [{ name = "a", n = 1 }]
        }
        resource "terraform_data" "s" {
          for_each = { for item in var.l : item.name => item }
          input    = item.n
        }`,
      says: "`item` is not defined here",
      rewrites: {
        "input    = item.n": "input    = each.value.n",
      },
      safety: "safe",
    },
    "a wrong name in a dynamic block that is empty so far": {
      source: `
        variable "origins" {
          type    = list(string)
          default = []
        }
        resource "google_storage_bucket" "site" {
          name     = "site"
          location = "EU"
          dynamic "cors" {
            for_each = var.origins
            content {
              origin = [each.value]
            }
          }
        }`,
      says: "once `var.origins` makes the loop run",
    },
    "each in the source of a module": {
      source: `
        module "service" {
          for_each = toset(["web"])
          source   = "./\${[|each.key|]}"
        }`,
      says: "`source` cannot read `each.key`",
      fixed: null,
    },
  },
});
