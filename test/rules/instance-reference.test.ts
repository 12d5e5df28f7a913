import { testRule } from "../support/rule";

testRule("instance-reference", {
  accepts: {
    "whole blocks, splats of count, and keys": `
      resource "terraform_data" "a" {
        count = 1
      }
      resource "terraform_data" "b" {
        for_each = toset(["x"])
      }
      output "all" {
        value = [terraform_data.a[*].id, terraform_data.b["x"].id, terraform_data.b, values(terraform_data.b)[*].id]
      }`,
  },
  reports: {
    "a block that loops in step": {
      source: `
        variable "names" {
          type    = set(string)
          default = ["a"]
        }
        resource "terraform_data" "user" {
          for_each = var.names
        }
        resource "terraform_data" "key" {
          for_each = var.names
          input    = [|terraform_data.user.id|]
        }`,
      says: [
        "`terraform_data.user` is read without an instance key",
        'It has `for_each`, so it is a map of instances, with the keys `"a"`.',
        "`terraform plan` fails at `input` of `terraform_data.key`.",
      ],
      rewrites: { "input    = terraform_data.user.id": "input    = terraform_data.user[each.key].id" },
      safety: "safe",
    },
    "a block that counts in step": {
      source: `
        resource "terraform_data" "disk" {
          count = 2
        }
        resource "terraform_data" "host" {
          count = length(terraform_data.disk)
          input = [|terraform_data.disk.id|]
        }`,
      rewrites: { "input = terraform_data.disk.id": "input = terraform_data.disk[count.index].id" },
      safety: "safe",
    },
    "a switched block under the same switch": {
      source: `
        variable "enabled" {
          default = true
        }
        resource "terraform_data" "address" {
          count = var.enabled ? 1 : 0
        }
        resource "terraform_data" "gateway" {
          count = var.enabled ? 1 : 0
          input = [|terraform_data.address.id|]
        }`,
      rewrites: { "input = terraform_data.address.id": "input = terraform_data.address[0].id" },
      safety: "safe",
    },
    "a switched block in an output": {
      source: `
        variable "enabled" {
          default = true
        }
        resource "terraform_data" "gateway" {
          count = var.enabled ? 1 : 0
        }
        output "gateway" {
          value = [|terraform_data.gateway.id|]
        }`,
      rewrites: { "value = terraform_data.gateway.id": "value = one(terraform_data.gateway[*].id)" },
      safety: "safe",
    },
    "a counted block in an output": {
      source: `
        resource "terraform_data" "host" {
          count = 2
        }
        output "hosts" {
          value = [|terraform_data.host.id|]
        }`,
      rewrites: { "value = terraform_data.host.id": "value = terraform_data.host[*].id" },
      safety: "unsafe",
    },
    "a looped module in an output": {
      source: {
        "main.tf": `
          module "site" {
            source   = "./site"
            for_each = toset(["a"])
          }
          output "urls" {
            value = [|module.site.url|]
          }`,
        "site/main.tf": `
          output "url" {
            value = "x"
          }`,
      },
      rewrites: { "value = module.site.url": "value = { for key, site in module.site : key => site.url }" },
      safety: "unsafe",
    },
    "one of several instances, with nothing to say which": {
      source: `
        resource "terraform_data" "zone" {
          for_each = toset(["a", "b"])
        }
        resource "terraform_data" "host" {
          input = [|terraform_data.zone.id|]
        }`,
      says: "Pick one instance by its key, or loop over them all.",
      fixed: null,
    },
    "a splat of a map": {
      source: `
        resource "terraform_data" "topic" {
          for_each = toset(["a"])
        }
        output "ids" {
          value = [|terraform_data.topic[*].id|]
        }`,
      says: [
        "`[*]` does not go through the instances of `terraform_data.topic`",
        'It has `for_each`, so it is a map of instances, with the keys `"a"`.',
        "A splat takes a map as one object.",
        "`terraform plan` fails at `output.ids`.",
      ],
      rewrites: { "value = terraform_data.topic[*].id": "value = values(terraform_data.topic)[*].id" },
      safety: "safe",
    },
    "a splat over keys that an input gives": {
      source: `
        variable "names" {
          type    = set(string)
          default = ["a"]
        }
        resource "terraform_data" "topic" {
          for_each = var.names
        }
        output "ids" {
          value = [|terraform_data.topic[*].id|]
        }`,
      says: "A splat takes a map as one object.",
      rewrites: { "value = terraform_data.topic[*].id": "value = values(terraform_data.topic)[*].id" },
      safety: "unsafe",
    },
    "a position in a map": {
      source: `
        resource "terraform_data" "user" {
          for_each = toset(["a"])
        }
        resource "terraform_data" "key" {
          for_each = terraform_data.user
          input    = [|terraform_data.user[0]|].id
        }`,
      says: [
        "`terraform_data.user` is indexed by position",
        'It has `for_each`, so it is a map of instances, with the keys `"a"`.',
        "`terraform plan` fails at `input` of `terraform_data.key`.",
      ],
      rewrites: { "input    = terraform_data.user[0].id": "input    = terraform_data.user[each.key].id" },
      safety: "safe",
    },
    "the first instance of a single block": {
      source: `
        resource "terraform_data" "vpc" {}
        resource "terraform_data" "subnet" {
          count = 2
          input = [|terraform_data.vpc[0]|].id
        }`,
      says: [
        "`terraform_data.vpc` is indexed, but has no `count` or `for_each`",
        "It is a single instance, which takes no key.",
        "`terraform plan` fails at `input` of `terraform_data.subnet`.",
      ],
      rewrites: { "input = terraform_data.vpc[0].id": "input = terraform_data.vpc.id" },
      safety: "safe",
    },
    "a key on a single block, which may lack its loop": {
      source: `
        resource "terraform_data" "user" {}
        resource "terraform_data" "key" {
          for_each = toset(["a"])
          input    = [|terraform_data.user[each.key]|].id
        }`,
      says: "Leave out the index.",
      fixed: null,
    },
    "a looped data source": {
      source: `
        data "aws_vpc" "all" {
          for_each = toset(["a"])
        }
        resource "terraform_data" "link" {
          for_each = toset(["a"])
          input    = [|data.aws_vpc.all.id|]
        }`,
      rewrites: { "input    = data.aws_vpc.all.id": "input    = data.aws_vpc.all[each.key].id" },
      safety: "safe",
    },
    "a name on a counted block": {
      source: `
        variable "names" {
          default = ["a"]
        }
        resource "terraform_data" "user" {
          count = length(var.names)
        }
        resource "terraform_data" "key" {
          for_each = toset(var.names)
          input    = [|terraform_data.user[each.key]|].id
        }`,
      says: [
        "`terraform_data.user` is indexed by name",
        "It has `count`, so it is a list of 1 instance.",
        "`terraform plan` fails at `input` of `terraform_data.key`.",
      ],
      rewrites: { "user[each.key]": "user[index(var.names, each.key)]" },
    },
    "a key after the attribute": {
      source: `
        resource "terraform_data" "nic" {
          for_each = toset(["a", "b"])
        }
        resource "terraform_data" "vm" {
          for_each = toset(["a", "b"])
          input    = terraform_data.nic.id[each.key]
        }`,
      says: "`terraform_data.nic` is read without an instance key",
      rewrites: {
        "input    = terraform_data.nic.id[each.key]": "input    = terraform_data.nic[each.key].id",
      },
      safety: "safe",
    },
    "the first instance of a block with one fixed key": {
      source: `
        variable "enabled" {
          default = true
        }
        resource "terraform_data" "role" {
          for_each = var.enabled ? toset(["this"]) : toset([])
        }
        resource "terraform_data" "attach" {
          count = var.enabled ? 1 : 0
          input = terraform_data.role[0].id
        }`,
      says: "`terraform_data.role` is indexed by position",
      rewrites: {
        "input = terraform_data.role[0].id": 'input = terraform_data.role["this"].id',
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "a for over the block's own collection": {
      source: `
        variable "names" {
          default = ["a", "b"]
        }
        resource "terraform_data" "u" {
          for_each = toset(var.names)
        }
        resource "terraform_data" "g" {
          input = [for n in var.names : terraform_data.u.id]
        }`,
      says: "`terraform_data.u` is read without an instance key",
      rewrites: {
        "input = [for n in var.names : terraform_data.u.id]": "input = [for n in var.names : terraform_data.u[n].id]",
      },
      safety: "safe",
    },
    "a looped block for a list argument": {
      source: `
        resource "aws_subnet" "private" {
          for_each   = { a = "10.0.0.0/24", b = "10.0.1.0/24" }
          vpc_id     = "vpc-1"
          cidr_block = each.value
        }
        resource "aws_db_subnet_group" "g" {
          name       = "g"
          subnet_ids = [aws_subnet.private.id]
        }`,
      says: "`aws_subnet.private` is read without an instance key",
      rewrites: {
        "subnet_ids = [aws_subnet.private.id]": "subnet_ids = values(aws_subnet.private)[*].id",
      },
      safety: "unsafe",
    },
    "a computed key in depends_on": {
      source: `
        resource "terraform_data" "db" {
          for_each = toset(["a", "b"])
        }
        resource "terraform_data" "app" {
          for_each   = toset(["a", "b"])
          input      = each.key
          depends_on = [terraform_data.db[each.key]]
        }`,
      says: "`depends_on` cannot pick an instance with `each.key`",
      rewrites: {
        "depends_on = [terraform_data.db[each.key]]": "depends_on = [terraform_data.db]",
      },
      safety: "safe",
    },
  },
});
