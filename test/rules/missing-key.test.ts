import { testRule } from "../support/rule";

testRule("missing-key", {
  accepts: {
    "a lookup that a condition guards": `
      locals {
        sizes = { a = 1 }
      }
      resource "terraform_data" "host" {
        for_each = toset(["a", "b"])
        input    = contains(keys(local.sizes), each.key) ? local.sizes[each.key] : 0
      }`,
    "a map that nothing sets": `
      variable "sizes" {
        type = map(number)
      }
      resource "terraform_data" "host" {
        for_each = toset(["a"])
        input    = var.sizes[each.key]
      }`,
    "element(), which wraps round": `
      resource "terraform_data" "host" {
        count = 3
        input = element(["a", "b"], count.index)
      }`,
  },
  reports: {
    "a join by the wrong part of each": {
      source: `
        resource "terraform_data" "group" {
          for_each = toset(["open", "strict"])
        }
        resource "terraform_data" "link" {
          for_each = { a = { group = "open" }, b = { group = "strict" } }
          input    = [|terraform_data.group[each.key]|].id
        }`,
      says: [
        '`terraform_data.group` has no instance `"a"`',
        '`each.key` takes the values `"a"` and `"b"`, but `terraform_data.group` has only `"open"` and `"strict"`.',
        "`terraform plan` fails at `input` of `terraform_data.link`.",
      ],
      related: [
        "main.tf:2 `terraform_data.group` is made here",
        'main.tf:5 it fails for this element `"a"`',
        'main.tf:5 it fails for this element `"b"`',
      ],
      rewrites: {
        "input    = terraform_data.group[each.key].id": "input    = terraform_data.group[each.value.group].id",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "a join that either of two attributes could make": {
      source: `
        resource "terraform_data" "zone" {
          for_each = toset(["x", "y"])
        }
        resource "terraform_data" "link" {
          for_each = { a = { from = "x", to = "y" } }
          input    = [|terraform_data.zone[each.key]|].id
        }`,
      says: "Look it up by a key that both sides share, or add the missing entry.",
      fixed: null,
    },
    "one wrong entry, although each.key would fit too": {
      source: `
        resource "terraform_data" "group" {
          for_each = toset(["web", "db"])
        }
        resource "terraform_data" "link" {
          for_each = { web = { group = "db" }, db = { group = "cache" } }
          input    = [|terraform_data.group[each.value.group]|].id
        }`,
      fixed: null,
    },
    "a misspelt key in a var file": {
      source: {
        "main.tf": `
          variable "links" {
            type = map(string)
          }
          resource "terraform_data" "group" {
            for_each = toset(["open", "strict"])
          }
          resource "terraform_data" "link" {
            for_each = var.links
            input    = [|terraform_data.group[each.value]|].id
          }`,
        "terraform.tfvars": `
          links = {
            a = "open"
            b = "strcit"
          }`,
      },
      rewrites: { 'b = "strcit"': 'b = "strict"' },
      safety: "unsafe",
    },
    "a key that differs from another in its digits": {
      source: `
        locals {
          zones = { zone1 = "a" }
        }
        resource "terraform_data" "host" {
          for_each = toset(["zone1", "zone2"])
          input    = [|local.zones[each.key]|]
        }`,
      says: [
        '`local.zones` has no key `"zone2"`',
        '`each.key` is `"zone2"`, but `local.zones` has only `"zone1"`.',
        '`terraform plan` fails at `input` of `terraform_data.host`, in the instance `"zone2"`.',
      ],
      fixed: null,
    },
    "an entry that a module's caller adds": {
      source: {
        "main.tf": `
          module "hosts" {
            source = "./hosts"
            names = [
              "a",
              "b",
            ]
          }`,
        "hosts/main.tf": `
          variable "names" {
            type = set(string)
          }
          locals {
            sizes = { a = 1 }
          }
          resource "terraform_data" "host" {
            for_each = var.names
            input    = [|local.sizes[each.key]|]
          }`,
      },
      says: [
        '`local.sizes` has no key `"b"`',
        '`each.key` is `"b"`, but `local.sizes` has only `"a"`.',
        '`terraform plan` fails at `input` of `terraform_data.host`, in the instance `"b"`.',
      ],
      related: [
        'main.tf:5 the key `"b"` comes from here',
        "main.tf:3 is passed to `module.hosts` as `names`",
        "hosts/main.tf:1 passes through `var.names`",
        "hosts/main.tf:5 `local.sizes` is made here",
        "main.tf:1 reached through `module.hosts`",
      ],
      fixed: null,
    },
    "an unmatched null": {
      source: `
        resource "terraform_data" "groups" {
          for_each = toset(["open"])
        }
        resource "terraform_data" "link" {
          for_each = { a = "open", b = null }
          input    = [|terraform_data.groups[each.value]|].id
        }`,
      says: [
        "`terraform_data.groups` is indexed with null",
        "`each.value` is null, which cannot be a key.",
        '`terraform plan` fails at `input` of `terraform_data.link`, in the instance `"b"`.',
      ],
      rewrites: {
        'for_each = { a = "open", b = null }':
          'for_each = { for key, group in { a = "open", b = null } : key => group if group != null }',
      },
      safety: "unsafe",
    },
    "a null for an optional argument, whose instance stays": {
      source: `
        resource "aws_kms_key" "all" {
          for_each = toset(["main"])
        }
        resource "aws_sqs_queue" "all" {
          for_each          = { a = { key = "main" }, b = { key = null } }
          kms_master_key_id = [|aws_kms_key.all[each.value.key]|].arn
        }`,
      rewrites: {
        "kms_master_key_id = aws_kms_key.all[each.value.key].arn":
          "kms_master_key_id = each.value.key == null ? null : aws_kms_key.all[each.value.key].arn",
      },
      safety: "unsafe",
    },
    "an instance that a filter leaves out": {
      source: `
        locals {
          users = { ann = { login = true }, bob = { login = false } }
        }
        resource "terraform_data" "password" {
          for_each = { for name, user in local.users : name => user if user.login }
        }
        resource "terraform_data" "user" {
          for_each = local.users
          input    = [|terraform_data.password[each.key]|].id
        }`,
      rewrites: {
        "input    = terraform_data.password[each.key].id":
          "input    = each.value.login ? terraform_data.password[each.key].id : null",
      },
      safety: "unsafe",
    },
    "the first instance of a block that is switched off": {
      source: `
        variable "enabled" {
          default = false
        }
        resource "terraform_data" "gateway" {
          count = var.enabled ? 1 : 0
        }
        output "gateway" {
          value = [|terraform_data.gateway[0]|].id
        }`,
      rewrites: { "value = terraform_data.gateway[0].id": "value = var.enabled ? terraform_data.gateway[0].id : null" },
      safety: "unsafe",
    },
    "a count past the end of a list": {
      source: `
        locals {
          zones = ["a"]
        }
        resource "terraform_data" "host" {
          count = 3
          input = [|local.zones[count.index]|]
        }`,
      says: [
        "`local.zones` has no element `1`",
        "`count.index` takes the values `1` and `2`, but `local.zones` has 1 element.",
        "`terraform plan` fails at `input` of `terraform_data.host`, in the instances `1` and `2`.",
      ],
      rewrites: { "local.zones[count.index]": "element(local.zones, count.index)" },
      safety: "unsafe",
    },
    "a piece of a key whose part holds the separator, once": {
      source: `
        variable "apps" {
          type    = map(list(string))
          default = { my-blog = ["eu"] }
        }
        resource "terraform_data" "app" {
          for_each = var.apps
        }
        resource "terraform_data" "site" {
          for_each = merge([for app, regions in var.apps : { for region in regions : "\${app}-\${region}" => region }]...)
          input    = [|terraform_data.app[split("-", each.key)[0]]|].id
        }`,
      rewrites: {
        'for_each = merge([for app, regions in var.apps : { for region in regions : "${app}-${region}" => region }]...)':
          'for_each = merge([for app, regions in var.apps : { for region in regions : "${app}-${region}" => { app = app, region = region } }]...)',
        'input    = terraform_data.app[split("-", each.key)[0]].id': "input    = terraform_data.app[each.value.app].id",
      },
      safety: "unsafe",
    },
    "an object where its name was the key": {
      source: `
        resource "terraform_data" "group" {
          for_each = toset(["open"])
        }
        resource "terraform_data" "link" {
          for_each = { a = { name = "open" } }
          input    = [|terraform_data.group[each.value]|].id
        }`,
      says: [
        "`terraform_data.group` cannot be indexed with an object",
        '`each.value` is an object (`{ name = "open" }`), and a key is a string or a number.',
        "`terraform plan` fails at `input` of `terraform_data.link`.",
      ],
      rewrites: {
        "input    = terraform_data.group[each.value].id": "input    = terraform_data.group[each.value.name].id",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "a set indexed by position": {
      source: `
        variable "names" {
          type    = set(string)
          default = ["a"]
        }
        resource "terraform_data" "user" {
          count = 1
          input = [|var.names[count.index]|]
        }`,
      says: [
        "`var.names` is a set, which cannot be indexed",
        "The members of a set have no keys or positions.",
        "`terraform plan` fails at `input` of `terraform_data.user`.",
      ],
      rewrites: { "input = var.names[count.index]": "input = tolist(var.names)[count.index]" },
      safety: "unsafe",
      effect: "a guess",
    },
    "a position in a counted map": {
      source: `
        variable "users" {
          type    = map(string)
          default = { ana = "admin", bo = "dev" }
        }
        resource "terraform_data" "user" {
          count = length(var.users)
          input = var.users[count.index]
        }`,
      says: "`var.users` has no key `0`",
      rewrites: {
        "input = var.users[count.index]": "input = values(var.users)[count.index]",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "the block's own list, indexed by name": {
      source: `
        variable "users" {
          default = [{ name = "a", role = "x" }, { name = "b", role = "y" }]
        }
        resource "terraform_data" "p" {
          for_each = { for u in var.users : u.name => u }
          input    = var.users[each.key].role
        }`,
      says: '`var.users` has no element `"a"`',
      rewrites: {
        "input    = var.users[each.key].role": "input    = each.value.role",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "an output that lacks the block's filter": {
      source: `
        variable "apps" {
          default = { a = { db = true }, b = { db = false } }
        }
        resource "terraform_data" "db" {
          for_each = { for k, v in var.apps : k => v if v.db }
          input    = each.key
        }
        output "dbs" {
          value = { for k, v in var.apps : k => terraform_data.db[k].id }
        }`,
      says: '`terraform_data.db` has no instance `"b"`',
      rewrites: {
        "value = { for k, v in var.apps : k => terraform_data.db[k].id }":
          "value = { for k, v in var.apps : k => terraform_data.db[k].id if v.db }",
      },
      safety: "unsafe",
    },
    "a lookup by name in a for that has the key": {
      source: `
        variable "nets" {
          default = { hub = { name = "vnet-hub", subnets = ["a"] } }
        }
        resource "terraform_data" "net" {
          for_each = var.nets
          input    = each.value.name
        }
        locals {
          subs = flatten([for k, n in var.nets : [for s in n.subnets : { key = "\${k}.\${s}", net = terraform_data.net[n.name].id }]])
        }
        resource "terraform_data" "s" {
          for_each = { for s in local.subs : s.key => s }
          input    = each.value.net
        }`,
      says: '`terraform_data.net` has no instance `"vnet-hub"`',
      rewrites: {
        'subs = flatten([for k, n in var.nets : [for s in n.subnets : { key = "${k}.${s}", net = terraform_data.net[n.name].id }]])':
          'subs = flatten([for k, n in var.nets : [for s in n.subnets : { key = "${k}.${s}", net = terraform_data.net[k].id }]])',
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "a reference in quotes": {
      source: `
        resource "terraform_data" "net" {
          for_each = toset(["a"])
        }
        resource "terraform_data" "s" {
          for_each = toset(["a"])
          input    = terraform_data.net["each.key"].id
        }`,
      says: '`terraform_data.net` has no instance `"each.key"`',
      rewrites: {
        'input    = terraform_data.net["each.key"].id': "input    = terraform_data.net[each.key].id",
      },
      safety: "safe",
    },
    "a route's only target, which cannot be null": {
      source: `
        variable "nat" {
          default = false
        }
        resource "aws_nat_gateway" "n" {
          count     = var.nat ? 1 : 0
          subnet_id = "s"
        }
        resource "aws_route" "r" {
          route_table_id         = "r"
          destination_cidr_block = "0.0.0.0/0"
          nat_gateway_id         = aws_nat_gateway.n[0].id
        }`,
      says: "`aws_nat_gateway.n` has no instance `0`",
      fixed: null,
    },
  },
});
