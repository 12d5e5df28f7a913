import { testRule } from "../support/rule";

testRule("invalid-collection", {
  accepts: {
    "a set, a map and an empty set": `
      resource "terraform_data" "a" {
        for_each = toset(["x"])
      }
      resource "terraform_data" "b" {
        for_each = { x = 1 }
      }
      resource "terraform_data" "c" {
        for_each = toset([])
      }`,
    "a list in a dynamic block": `
      resource "aws_security_group" "web" {
        dynamic "ingress" {
          for_each = [80]
          content {
            from_port = ingress.value
            to_port   = ingress.value
            protocol  = "tcp"
          }
        }
      }`,
    "a count written as a string": `
      resource "terraform_data" "a" {
        count = "2"
      }`,
    "a guarded null": `
      variable "users" {
        type    = map(string)
        default = null
      }
      resource "terraform_data" "user" {
        for_each = var.users == null ? {} : var.users
      }`,
  },
  reports: {
    "a list of a map's values, in a block that reads the keys too": {
      source: `
        variable "tags" {
          type = map(string)
        }
        resource "terraform_data" "tag" {
          [|for_each = [for k, v in var.tags : v if k != "Name"]|]
          input    = "\${each.key}=\${each.value}"
        }`,
      rewrites: { '[for k, v in var.tags : v if k != "Name"]': '{ for k, v in var.tags : k => v if k != "Name" }' },
    },
    "a list whose positions the block reads": {
      source: `
        resource "terraform_data" "rule" {
          for_each = [for i, range in [{ name = "a" }, { name = "b" }] : range]
          input    = each.key * 100
        }`,
      rewrites: { "= [for i": "= { for i", ": range]": ": i => range }" },
      safety: "unsafe",
    },
    "a map's lists, filtered by their keys": {
      source: `
        variable "roles" {
          type    = map(list(string))
          default = {}
        }
        resource "terraform_data" "binding" {
          for_each = [for role, members in var.roles : members if role != "owner"]
          input    = [for member in each.value : member]
        }`,
      rewrites: { "[for role": "{ for role", 'members if role != "owner"]': 'role => members if role != "owner" }' },
      safety: "unsafe",
    },
    "a list of strings known only by its type": {
      source: `
        variable "names" {
          type = list(string)
        }
        resource "terraform_data" "user" {
          [|for_each = var.names|]
          input    = each.value
        }`,
      says: [
        "`for_each` needs a map or a set of strings, and this is a list of strings",
        "`var.names` is a list of strings, which has no keys to name the instances by.",
        "`terraform plan` fails at `for_each` of `terraform_data.user`.",
      ],
      rewrites: { "for_each = var.names": "for_each = toset(var.names)" },
      safety: "unsafe",
    },
    "a list with repeats, which a set would drop": {
      source: `
        resource "terraform_data" "server" {
          [|for_each = ["small", "small", "large"]|]
          input    = each.value
        }`,
      says: [
        "`for_each` needs a map or a set of strings, and this is a tuple",
        '`["small", "small", "large"]` is a tuple, which has no keys',
        "`terraform plan` fails at `for_each` of `terraform_data.server`.",
      ],
      fixed: null,
    },
    "a list of ids": {
      source: `
        resource "terraform_data" "web" {}
        resource "terraform_data" "db" {}
        resource "terraform_data" "alarm" {
          [|for_each = [terraform_data.web.id, terraform_data.db.id]|]
          input    = each.value
        }`,
      rewrites: {
        "for_each = [terraform_data.web.id, terraform_data.db.id]":
          "for_each = { web = terraform_data.web.id, db = terraform_data.db.id }",
      },
      safety: "unsafe",
    },
    "a set of numbers, which stay numbers": {
      source: `
        variable "ports" {
          default = [80, 443, 80]
        }
        resource "terraform_data" "rule" {
          [|for_each = toset(var.ports)|]
          input    = each.value == 443
        }`,
      says: [
        "`for_each` needs a set of strings, and this is a set of numbers",
        "The members of a set become instance keys, and each member of `toset(var.ports)` is a number.",
        "`terraform plan` fails at `for_each` of `terraform_data.rule`.",
      ],
      rewrites: {
        "for_each = toset(var.ports)": "for_each = { for port in toset(var.ports) : tostring(port) => port }",
      },
      safety: "unsafe",
    },
    "a list of objects with names": {
      source: `
        variable "users" {
          default = [{ name = "ann", team = "a" }, { name = "bob", team = "b" }]
        }
        resource "terraform_data" "user" {
          [|for_each = var.users|]
          input    = each.value.team
        }`,
      rewrites: { "for_each = var.users": "for_each = { for user in var.users : user.name => user }" },
      safety: "unsafe",
    },
    "objects that nothing names": {
      source: `
        resource "terraform_data" "rule" {
          [|for_each = [{ from = "a", to = "b" }, { from = "c", to = "d" }]|]
          input    = each.value
        }`,
      says: "Use `toset()` for strings.",
      rewrites: {
        '[{ from = "a", to = "b" }, { from = "c", to = "d" }]':
          '{ for item in [{ from = "a", to = "b" }, { from = "c", to = "d" }] : "${item.from}-${item.to}" => item }',
      },
      effect: "changing any that is in the key replaces the instance",
    },
    "objects that differ only in a switch and a description": {
      source: `
        resource "terraform_data" "rule" {
          [|for_each = [{ open = true, description = "x" }, { open = false, description = "y" }]|]
          input    = each.value
        }`,
      fixed: null,
    },
    "objects whose names repeat": {
      source: `
        resource "terraform_data" "record" {
          [|for_each = [{ name = "www", value = "a" }, { name = "www", value = "b" }]|]
          input    = each.value
        }`,
      rewrites: {
        "for_each = [": "for_each = { for item in [",
        '"b" }]': '"b" }] : "${item.name}-${item.value}" => item }',
      },
      safety: "unsafe",
    },
    "a flattened list, whose children need their parent": {
      source: `
        locals {
          networks = { hub = ["gateway"], spoke = ["apps"] }
          subnets  = flatten([for network, names in local.networks : [for name in names : { network = network, name = name }]])
        }
        resource "terraform_data" "subnet" {
          [|for_each = local.subnets|]
          input    = each.value
        }`,
      rewrites: {
        "for_each = local.subnets":
          'for_each = { for subnet in local.subnets : "${subnet.network}-${subnet.name}" => subnet }',
      },
      safety: "unsafe",
    },
    "a product": {
      source: `
        resource "terraform_data" "deploy" {
          [|for_each = setproduct(["dev", "prod"], [{ name = "api", port = 1 }, { name = "web", port = 2 }])|]
          input    = each.value
        }`,
      says: [
        "`for_each` needs a map or a set of strings, and this is a list of tuples",
        "`terraform plan` fails at `for_each` of `terraform_data.deploy`.",
      ],
      rewrites: {
        'for_each = setproduct(["dev", "prod"], [{ name = "api", port = 1 }, { name = "web", port = 2 }])':
          'for_each = { for pair in setproduct(["dev", "prod"], [{ name = "api", port = 1 }, { name = "web", port = 2 }]) : "${pair[0]}-${pair[1].name}" => pair }',
      },
      safety: "unsafe",
    },
    "a list of lists, which are not pairs": {
      source: `
        resource "terraform_data" "host" {
          [|for_each = [for zone in ["a", "b"] : [for role in ["web", "db"] : "\${role}-\${zone}"]]|]
          input    = each.value
        }`,
      rewrites: {
        'for_each = [for zone in ["a", "b"] : [for role in ["web", "db"] : "${role}-${zone}"]]':
          'for_each = toset(flatten([for zone in ["a", "b"] : [for role in ["web", "db"] : "${role}-${zone}"]]))',
      },
      safety: "unsafe",
    },
    "a list of maps": {
      source: `
        resource "terraform_data" "host" {
          [|for_each = [for zone in ["a", "b"] : { for role in ["web", "db"] : "\${role}-\${zone}" => role }]|]
          input    = each.value
        }`,
      rewrites: {
        'for_each = [for zone in ["a", "b"] : { for role in ["web", "db"] : "${role}-${zone}" => role }]':
          'for_each = merge([for zone in ["a", "b"] : { for role in ["web", "db"] : "${role}-${zone}" => role }]...)',
      },
      safety: "unsafe",
    },
    "a switch written for a dynamic block": {
      source: `
        variable "enabled" {
          default = true
        }
        resource "terraform_data" "gateway" {
          [|for_each = var.enabled ? [1] : []|]
        }`,
      says: [
        "`for_each` needs a map or a set of strings, and this is a list of numbers",
        "`var.enabled ? [1] : []` is a list of numbers (`[1]`), which has no keys to name the instances by.",
        "`terraform plan` fails at `for_each` of `terraform_data.gateway`.",
      ],
      rewrites: { "for_each = var.enabled ? [1] : []": "count = var.enabled ? 1 : 0" },
      safety: "unsafe",
    },
    "a bool in for_each": {
      source: `
        variable "enabled" {
          default = true
        }
        resource "terraform_data" "gateway" {
          [|for_each = var.enabled|]
        }`,
      says: [
        "`for_each` needs a map or a set of strings, and this is a bool",
        "`var.enabled` is a bool (`true`), which has no keys to name the instances by.",
        "`terraform plan` fails at `for_each` of `terraform_data.gateway`.",
      ],
      rewrites: { "for_each = var.enabled": "count = var.enabled ? 1 : 0" },
      safety: "unsafe",
    },
    "a bool in count": {
      source: `
        variable "enabled" {
          type = bool
        }
        resource "terraform_data" "gateway" {
          [|count = var.enabled|]
        }`,
      says: [
        "`count` needs a whole number that is not negative",
        "`var.enabled` is a bool.",
        "`terraform plan` fails at `count` of `terraform_data.gateway`.",
      ],
      rewrites: { "count = var.enabled": "count = var.enabled ? 1 : 0" },
      safety: "safe",
    },
    "a list in count": {
      source: `
        resource "terraform_data" "node" {
          [|count = ["a", "b"]|]
        }`,
      rewrites: { 'count = ["a", "b"]': 'count = length(["a", "b"])' },
      safety: "safe",
    },
    "a null branch in count": {
      source: `
        variable "enabled" {
          default = false
        }
        resource "terraform_data" "gateway" {
          [|count = var.enabled ? 1 : null|]
        }`,
      says: [
        "`count` is given null",
        "`var.enabled ? 1 : null` is null, and Terraform does not take null for empty.",
        "`terraform plan` fails at `count` of `terraform_data.gateway`.",
      ],
      rewrites: { "count = var.enabled ? 1 : null": "count = var.enabled ? 1 : 0" },
      safety: "unsafe",
    },
    "a fraction in count": {
      source: `
        resource "terraform_data" "node" {
          [|count = 3 / 2|]
        }`,
      says: "Write `condition ? 1 : 0` for a switch, and `length()` for a collection.",
      fixed: null,
    },
    "a null map": {
      source: `
        variable "users" {
          type    = map(string)
          default = null
        }
        resource "terraform_data" "user" {
          [|for_each = var.users|]
          input    = each.value
        }`,
      rewrites: { "for_each = var.users": "for_each = coalesce(var.users, {})" },
      safety: "unsafe",
    },
    "a null list": {
      source: `
        variable "names" {
          type    = list(string)
          default = null
        }
        resource "terraform_data" "user" {
          [|for_each = var.names|]
          input    = each.value
        }`,
      rewrites: { "for_each = var.names": "for_each = toset(coalesce(var.names, []))" },
      safety: "unsafe",
    },
    "a null branch": {
      source: `
        variable "enabled" {
          default = false
        }
        resource "terraform_data" "user" {
          [|for_each = var.enabled ? { ann = 1 } : null|]
          input    = each.value
        }`,
      rewrites: { "for_each = var.enabled ? { ann = 1 } : null": "for_each = var.enabled ? { ann = 1 } : {}" },
      safety: "unsafe",
    },
    "a null among untyped lists": {
      source: `
        locals {
          teams = { a = { members = ["ann"] }, b = { members = null } }
        }
        resource "terraform_data" "user" {
          for_each = toset(flatten([for team in local.teams : [for member in [|team.members|] : member]]))
          input    = each.value
        }`,
      rewrites: {
        "for_each = toset(flatten([for team in local.teams : [for member in team.members : member]]))":
          "for_each = toset(flatten([for team in local.teams : [for member in coalesce(team.members, []) : member]]))",
      },
      safety: "safe",
    },
    "a null that try() lets through, where it also guards the path": {
      source: `
        variable "teams" {
          type    = map(object({ staff = optional(object({ names = optional(list(string)) })) }))
          default = { a = { staff = {} }, b = {} }
        }
        resource "terraform_data" "user" {
          for_each = toset(flatten([for team in var.teams : [for name in [|try(team.staff.names, [])|] : name]]))
          input    = each.value
        }`,
      rewrites: {
        "for_each = toset(flatten([for team in var.teams : [for name in try(team.staff.names, []) : name]]))":
          "for_each = toset(flatten([for team in var.teams : [for name in coalesce(try(team.staff.names, []), []) : name]]))",
      },
      safety: "unsafe",
    },
    "a null in a set": {
      source: `
        locals {
          apps = [{ zone = "a", on = true }, { zone = null, on = true }]
        }
        resource "terraform_data" "zone" {
          [|for_each = toset([for app in local.apps : app.zone if app.on == true])|]
          input    = each.value
        }`,
      says: ["The set in `for_each` holds null", "`terraform plan` fails at `for_each` of `terraform_data.zone`."],
      rewrites: {
        "for_each = toset([for app in local.apps : app.zone if app.on == true])":
          "for_each = toset([for app in local.apps : app.zone if app.on == true && app.zone != null])",
      },
      safety: "safe",
    },
    "a count's switch in a dynamic block": {
      source: `
        variable "open" {
          default = false
        }
        resource "aws_s3_bucket" "logs" {
          dynamic "versioning" {
            for_each = [|var.open ? 1 : 0|]
            content {
              enabled = true
            }
          }
        }`,
      says: [
        "`dynamic` cannot loop over a number",
        "`var.open ? 1 : 0` is a number (`0`), not a collection.",
        "`terraform plan` fails at `versioning.for_each` of `aws_s3_bucket.logs`.",
      ],
      rewrites: { "for_each = var.open ? 1 : 0": "for_each = var.open ? [1] : []" },
      safety: "unsafe",
    },
    "a string in a dynamic block": {
      source: `
        variable "target" {
          default = "audit"
        }
        resource "aws_s3_bucket" "logs" {
          dynamic "logging" {
            for_each = [|var.target|]
            content {
              target_bucket = logging.value
            }
          }
        }`,
      says: [
        "`dynamic` cannot loop over a string",
        '`var.target` is a string (`"audit"`), not a collection.',
        "`terraform plan` fails at `logging.for_each` of `aws_s3_bucket.logs`.",
      ],
      rewrites: { "for_each = var.target": "for_each = [var.target]" },
      safety: "unsafe",
    },
    "a number in a dynamic block": {
      source: `
        variable "copies" {
          default = 0
        }
        resource "aws_s3_bucket" "logs" {
          dynamic "versioning" {
            for_each = [|var.copies|]
            content {
              enabled = true
            }
          }
        }`,
      says: "Give it a list, a set or a map.",
      fixed: null,
    },
    "a list of objects known only by its type": {
      source: `
        variable "users" {
          type = list(object({ name = string, team = string }))
        }
        resource "terraform_data" "user" {
          [|for_each = var.users|]
          input    = each.value.team
        }`,
      says: [
        "`for_each` needs a map or a set of strings, and this is a list of objects",
        "`var.users` is a list of objects, which has no keys to name the instances by.",
        "`terraform plan` fails at `for_each` of `terraform_data.user`.",
      ],
      rewrites: { "for_each = var.users": "for_each = { for user in var.users : user.name => user }" },
      safety: "unsafe",
    },
    "objects under a switch that is off": {
      source: `
        variable "enabled" {
          default = false
        }
        variable "users" {
          default = [{ name = "ann" }]
        }
        resource "terraform_data" "user" {
          [|for_each = var.enabled ? var.users : []|]
          input    = each.value.name
        }`,
      rewrites: {
        "for_each = var.enabled ? var.users : []":
          "for_each = { for user in var.enabled ? var.users : [] : user.name => user }",
      },
      safety: "unsafe",
    },
    "a counted resource": {
      source: `
        resource "terraform_data" "disk" {
          count = 2
        }
        resource "terraform_data" "backup" {
          [|for_each = terraform_data.disk|]
          input    = each.value.id
        }`,
      rewrites: {
        "for_each = terraform_data.disk":
          "for_each = { for index, instance in terraform_data.disk : index => instance }",
      },
      safety: "unsafe",
    },
    "the values of a map": {
      source: `
        variable "users" {
          default = { ann = { team = "a" }, bob = { team = "b" } }
        }
        resource "terraform_data" "user" {
          [|for_each = values(var.users)|]
          input    = each.value.team
        }`,
      rewrites: { "for_each = values(var.users)": "for_each = var.users" },
      safety: "unsafe",
    },
    "a list that a for makes of a map": {
      source: `
        variable "users" {
          default = { ann = { team = "a", on = true }, bob = { team = "b", on = true } }
        }
        resource "terraform_data" "user" {
          [|for_each = [for user in var.users : user if user.on]|]
          input    = each.value.team
        }`,
      rewrites: {
        "for_each = [for user in var.users : user if user.on]":
          "for_each = { for key, user in var.users : key => user if user.on }",
      },
      safety: "unsafe",
    },
    "a list whose position is read as the key": {
      source: `
        variable "names" {
          default = ["a", "b"]
        }
        resource "terraform_data" "host" {
          [|for_each = var.names|]
          input    = cidrsubnet("10.0.0.0/16", 8, each.key)
        }`,
      fixed: null,
    },
    "an optional list that some caller may leave out": {
      source: `
        variable "teams" {
          type    = map(object({ members = optional(list(string)) }))
          default = { a = { members = ["ann"] } }
        }
        resource "terraform_data" "user" {
          for_each = toset(flatten([for team in var.teams : [for member in [|team.members|] : member]]))
          input    = each.value
        }`,
      severity: "warning",
      rewrites: {
        "for_each = toset(flatten([for team in var.teams : [for member in team.members : member]]))":
          "for_each = toset(flatten([for team in var.teams : [for member in coalesce(team.members, []) : member]]))",
      },
      safety: "safe",
    },
    "a null in a set whose filter has two ways to pass": {
      source: `
        locals {
          apps = [{ zone = "a", tier = 1 }, { zone = null, tier = 2 }]
        }
        resource "terraform_data" "zone" {
          [|for_each = toset([for app in local.apps : app.zone if app.tier == 1 || app.tier == 2])|]
          input    = each.value
        }`,
      rewrites: {
        "for_each = toset([for app in local.apps : app.zone if app.tier == 1 || app.tier == 2])":
          "for_each = toset([for app in local.apps : app.zone if app.zone != null && (app.tier == 1 || app.tier == 2)])",
      },
      safety: "safe",
    },
    "a module that no call gives an instance": {
      source: {
        "main.tf": `
          module "queues" {
            source = "./queues"
            count  = 0
          }`,
        "queues/main.tf": `
          resource "terraform_data" "queue" {
            for_each = ["orders", "mail"]
            input    = each.key
          }`,
      },
      says: "fails at `for_each` of `terraform_data.queue` wherever this module has an instance.",
    },
    "text that holds several names": {
      source: `
        resource "terraform_data" "queue" {
          for_each = "orders,mail"
          input    = each.key
        }`,
      fixed: null,
    },
    "a number whose key is read": {
      source: `
        variable "instances" {
          type    = number
          default = 2
        }
        resource "terraform_data" "x" {
          for_each = var.instances
          input    = "node-\${each.key}"
        }`,
      says: "`for_each` needs a map or a set of strings, and this is a number",
      rewrites: {
        'for_each = var.instances\n  input    = "node-${each.key}"':
          'count = var.instances\n  input = "node-${count.index}"',
      },
      safety: "unsafe",
    },
    "one name": {
      source: `
        variable "bucket" {
          type    = string
          default = "logs"
        }
        resource "terraform_data" "x" {
          for_each = var.bucket
          input    = each.value
        }`,
      says: "`for_each` needs a map or a set of strings, and this is a string",
      rewrites: {
        "for_each = var.bucket": "for_each = toset([var.bucket])",
      },
      safety: "unsafe",
    },
    "a file that was not decoded": {
      source: {
        "a.json": `
          {"a": {"size": 1}, "b": {"size": 2}}`,
        "main.tf": `
          resource "terraform_data" "x" {
            for_each = file("\${path.module}/a.json")
            input    = each.value.size
          }`,
      },
      says: "`for_each` needs a map or a set of strings, and this is a string",
      rewrites: {
        'for_each = file("${path.module}/a.json")': 'for_each = jsondecode(file("${path.module}/a.json"))',
      },
      safety: "unsafe",
    },
    "a list in brackets, which is no pair": {
      source: `
        variable "names" {
          type    = list(string)
          default = ["a", "b"]
        }
        resource "terraform_data" "x" {
          for_each = toset([var.names])
          input    = "app-\${each.value}"
        }`,
      says: "`for_each` needs a set of strings, and this is a set of lists",
      rewrites: {
        "for_each = toset([var.names])": "for_each = toset(var.names)",
      },
      safety: "unsafe",
    },
    "objects that differ only in several attributes together": {
      source: {
        "main.tf": `
          locals {
            rules = jsondecode(file("rules.json")).rules
          }
          resource "terraform_data" "rule" {
            for_each = local.rules
            input    = each.value.port
          }`,
        "rules.json": `
          {"rules":[{"protocol":"tcp","port":53,"cidrs":["a"]},{"protocol":"udp","port":53,"cidrs":["a"]},{"protocol":"tcp","port":22,"cidrs":["b"]}]}`,
      },
      says: "`for_each` needs a map or a set of strings, and this is a tuple",
      rewrites: {
        "for_each = local.rules": 'for_each = { for rule in local.rules : "${rule.port}-${rule.protocol}" => rule }',
      },
      safety: "unsafe",
    },
    "an empty list that stands in for a map": {
      source: `
        locals {
          c = yamldecode("name: x")
        }
        resource "terraform_data" "x" {
          for_each = try(local.c.queues, [])
          input    = each.value.size
        }`,
      says: "`for_each` needs a map or a set of strings, and this is a tuple",
      rewrites: {
        "for_each = try(local.c.queues, [])": "for_each = try(local.c.queues, {})",
      },
      safety: "unsafe",
    },
    "a for whose brackets share a line with its object's": {
      source: `
        variable "subnets" {
          default = [{ name = "a", n = 1 }, { name = "b", n = 2 }]
        }
        resource "terraform_data" "x" {
          for_each = [for s in var.subnets : {
            name = s.name
            cidr = cidrsubnet("10.0.0.0/16", 8, s.n)
          }]
          input = each.value.cidr
        }`,
      says: "`for_each` needs a map or a set of strings, and this is a tuple",
      fixed: `
        variable "subnets" {
          default = [{ name = "a", n = 1 }, { name = "b", n = 2 }]
        }
        resource "terraform_data" "x" {
          for_each = { for s in var.subnets : s.name => {
            name = s.name
            cidr = cidrsubnet("10.0.0.0/16", 8, s.n)
          } }
          input = each.value.cidr
        }`,
      safety: "unsafe",
    },
    "a collection in parentheses": {
      source: `
        variable "on" {
          default = true
        }
        variable "users" {
          default = [{ name = "a" }, { name = "b" }]
        }
        resource "terraform_data" "x" {
          for_each = (
            var.on ? var.users : []
          )
          input = each.value.name
        }`,
      says: "`for_each` needs a map or a set of strings, and this is a list of objects",
      rewrites: {
        "for_each = (": "for_each = { for user in(",
        ")": ") : user.name => user }",
      },
      safety: "unsafe",
    },
  },
});
