import { testRule } from "../support/rule";

testRule("value-shape", {
  accepts: {
    "a map of maps that is read as one": `
      resource "terraform_data" "team" {
        for_each = { for team in ["a"] : team => { for user in ["x"] : user => 1 } }
        input    = keys(each.value)
      }`,
    "an attribute that try() or lookup() allows to be absent": `
      resource "terraform_data" "user" {
        for_each = { ann = { team = "a" }, bob = {} }
        input    = [try(each.value.team, null), lookup(each.value, "team", null)]
      }`,
    "attributes of either side of a merge, and one that a null may leave in place": `
      variable "user" {
        type    = object({ team = string, tags = list(string) })
        default = null
      }
      resource "terraform_data" "user" {
        for_each = { ann = merge({ tags = "none", id = 1 }, var.user) }
        input    = [each.value.id, upper(each.value.tags)]
      }`,
    "a try() that falls back from one loop's element to another's": `
      variable "groups" {
        type = map(object({ rules = list(object({ port = number })) }))
      }
      resource "aws_security_group" "all" {
        for_each = var.groups
        dynamic "ingress" {
          for_each = each.value.rules
          content {
            from_port = try(each.value.port, ingress.value.port)
          }
        }
      }`,
    "elements of no declared type": `
      variable "users" {
        type = any
      }
      resource "terraform_data" "user" {
        for_each = var.users
        input    = each.value.team
      }`,
  },
  reports: {
    "a map of maps where a flat one was meant": {
      source: `
        locals {
          teams = { a = ["ann"], b = ["bob"] }
        }
        resource "terraform_data" "member" {
          for_each = [|{
            # One for each person.
            for team, users in local.teams : team => {
              for user in users : "\${team}/\${user}" => { user = user }
            }
          }|]
          input = each.value.user
        }`,
      says: [
        "The `for_each` of `terraform_data.member` is a map of maps, where one flat map is needed",
        "`each.value` has no attribute `user`",
        "It has only `a/ann`.",
        "`terraform plan` fails at `input` of `terraform_data.member`.",
      ],
      fixed: `
        locals {
          teams = { a = ["ann"], b = ["bob"] }
        }
        resource "terraform_data" "member" {
          for_each = merge([
            # One for each person.
            for team, users in local.teams : {
              for user in users : "\${team}/\${user}" => { user = user }
            }
          ]...)
          input = each.value.user
        }`,
      safety: "unsafe",
    },
    "a map of maps whose inner keys could collide": {
      source: `
        locals {
          teams = { a = ["ann"], b = ["ann"] }
        }
        resource "terraform_data" "member" {
          for_each = [|{ for team, users in local.teams : team => { for user in users : user => { login = user } } }|]
          input    = each.value.login
        }`,
      rewrites: {
        "for_each = { for team, users in local.teams : team => { for user in users : user => { login = user } } }":
          'for_each = merge([for team, users in local.teams : { for user in users : "${team}-${user}" => { login = user } }]...)',
      },
      safety: "unsafe",
    },
    "a map of maps, some of which are empty": {
      source: `
        locals {
          teams = { a = ["ann"], b = [] }
        }
        resource "terraform_data" "member" {
          for_each = { for team, users in local.teams : team => { for user in users : "\${team}/\${user}" => user } }
          input    = upper(each.value)
        }`,
      rewrites: { "{ for team": "merge([for team", "team => {": "{", "user } }": "user }]...)" },
      effect: "an outer element with none gives no entry",
    },
    "a list of lists, once": {
      source: `
        variable "teams" {
          type    = map(list(string))
          default = { a = ["ann"] }
        }
        locals {
          members = [|[for team, users in var.teams : [for user in users : { id = "\${team}/\${user}", user = user }]]|]
        }
        resource "terraform_data" "member" {
          for_each = { for member in local.members : member.id => member }
          input    = each.value.user
        }`,
      says: "`local.members` is a list of lists, where a flat list is needed",
      rewrites: { "members = [for": "members = flatten([for", "user }]]": "user }]])" },
      safety: "safe",
    },
    "each without value": {
      source: `
        resource "terraform_data" "user" {
          for_each = { ann = { team = "a", site = "b" } }
          input    = [[|each.team|], each.site]
        }`,
      rewrites: { "input    = [each.team, each.site]": "input    = [each.value.team, each.value.site]" },
      safety: "safe",
    },
    "value on the variable of a for": {
      source: `
        resource "terraform_data" "user" {
          for_each = { for user in [{ name = "ann" }] : [|user.value|].name => user }
        }`,
      rewrites: {
        'for_each = { for user in [{ name = "ann" }] : user.value.name => user }':
          'for_each = { for user in [{ name = "ann" }] : user.name => user }',
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "a misspelt attribute": {
      source: `
        resource "terraform_data" "user" {
          for_each = { ann = { region = "a" } }
          input    = [|each.value.regoin|]
        }`,
      rewrites: { "input    = each.value.regoin": "input    = each.value.region" },
      safety: "unsafe",
    },
    "an attribute that one element lacks, and points at it": {
      source: {
        "main.tf": `
          variable "users" {}
          resource "terraform_data" "user" {
            for_each = var.users
            input    = [|each.value.team|]
          }`,
        "terraform.tfvars": `
          users = {
            ann = { team = "a" }
            bob = { site = "b" }
          }`,
      },
      says: [
        "`each.value` has no attribute `team`",
        "It has only `site`.",
        '`terraform plan` fails at `input` of `terraform_data.user`, in the instance `"bob"`.',
      ],
      related: ["terraform.tfvars:3 this has no `team`"],
      fixed: null,
    },
    "attributes that a module's type drops": {
      source: {
        "main.tf": `
          module "users" {
            source = "./users"
            users = {
              ann = { admin = true, quota = 5, groups = ["ops"] }
              bob = { admin = false, quota = 1 }
            }
          }`,
        "users/main.tf": `
          variable "users" {
            type = map(object({
              admin = bool # may sudo
            }))
          }
          resource "terraform_data" "user" {
            for_each = var.users
            input    = [[|each.value.quota|], each.value.groups]
          }`,
      },
      related: [
        "main.tf:4 this has `quota`",
        "main.tf:3 is passed to `module.users` as `users`",
        "users/main.tf:1 passes through `var.users`",
        "users/main.tf:2 this type drops the attribute",
        "users/main.tf:8 `each.value.groups` fails in the same way",
        "main.tf:1 reached through `module.users`",
      ],
      fixed: {
        "users/main.tf": `
          variable "users" {
            type = map(object({
              admin  = bool # may sudo
              quota  = number
              groups = optional(list(string))
            }))
          }
          resource "terraform_data" "user" {
            for_each = var.users
            input    = [each.value.quota, each.value.groups]
          }`,
      },
      safety: "unsafe",
    },
    "an attribute that a type on one line drops from a var file": {
      source: {
        "main.tf": `
          variable "users" {
            type = map(object({ admin = bool }))
          }
          resource "terraform_data" "user" {
            for_each = var.users
            input    = [|each.value.team|]
          }`,
        "terraform.tfvars": `
          users = { ann = { admin = true, team = "a" } }`,
      },
      rewrites: { "type = map(object({ admin = bool }))": "type = map(object({ admin = bool, team = string }))" },
      safety: "unsafe",
    },
    "the outer element where the iterator was meant": {
      source: `
        resource "aws_security_group" "tier" {
          for_each = { web = { rules = [{ port = 80 }] } }
          dynamic "ingress" {
            for_each = each.value.rules
            content {
              from_port = [|each.value.port|]
              to_port   = each.value.port
              protocol  = "tcp"
            }
          }
        }`,
      rewrites: {
        "from_port = each.value.port": "from_port = ingress.value.port",
        "to_port   = each.value.port": "to_port   = ingress.value.port",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "a dynamic block over one object that may be null": {
      source: {
        "main.tf": `
          variable "logging" {
            type    = object({ bucket = string })
            default = null
          }
          resource "aws_s3_bucket" "logs" {
            dynamic "logging" {
              for_each = [|var.logging == null ? {} : var.logging|]
              content {
                target_bucket = logging.value.bucket
              }
            }
          }`,
        "terraform.tfvars": `
          logging = { bucket = "audit" }`,
      },
      rewrites: {
        "for_each = var.logging == null ? {} : var.logging": "for_each = var.logging == null ? [] : [var.logging]",
      },
      safety: "safe",
    },
    "one value for a list argument": {
      source: `
        resource "aws_route53_record" "host" {
          for_each = { www = "192.0.2.1" }
          zone_id  = "Z1"
          name     = each.key
          type     = "A"
          ttl      = 60
          records  = [|each.value|]
        }`,
      says: [
        "`records` needs a set of strings, and gets a string",
        '`each.value` is a string (`"192.0.2.1"`).',
        "`terraform plan` fails at `records` of `aws_route53_record.host`.",
      ],
      rewrites: { "records  = each.value": "records  = [each.value]" },
      safety: "unsafe",
      effect: "a guess",
    },
    "a list around a string argument": {
      source: `
        resource "aws_s3_bucket" "all" {
          for_each = toset(["logs"])
          bucket   = [|[each.value]|]
        }`,
      says: [
        "`bucket` needs a string, and gets a tuple",
        '`[each.value]` is a tuple (`["logs"]`).',
        "`terraform plan` fails at `bucket` of `aws_s3_bucket.all`.",
      ],
      rewrites: { "bucket   = [each.value]": "bucket   = each.value" },
      safety: "safe",
    },
    "a list in a template": {
      source: `
        resource "terraform_data" "tool" {
          for_each = { node = ["20", "22"] }
          input    = "v\${[|each.value|]}"
        }`,
      says: [
        "A string template needs a string, and gets a tuple",
        '`each.value` is a tuple (`["20", "22"]`).',
        "`terraform plan` fails at `input` of `terraform_data.tool`.",
      ],
      fixed: null,
    },
    "a product with a map whose names are read": {
      source: `
        resource "terraform_data" "rule" {
          for_each = { for pair in [|setproduct([22], { north = "a" })|] : "\${pair[0]}-\${pair[1]}" => pair }
        }`,
      says: [
        "`setproduct()` fails",
        "Terraform rejects the call: it takes a list or a set, and this is an object.",
        "`terraform plan` fails at `for_each` of `terraform_data.rule`.",
        "(1) Give it the map's keys. (2) Give it the map's values.",
      ],
      fixed: null,
    },
    "a product with a map whose objects are read": {
      source: `
        resource "terraform_data" "rule" {
          for_each = { for pair in [|setproduct([22], { north = { name = "a" } })|] : "\${pair[0]}-\${pair[1].name}" => pair }
        }`,
      rewrites: {
        'for_each = { for pair in setproduct([22], { north = { name = "a" } }) : "${pair[0]}-${pair[1].name}" => pair }':
          'for_each = { for pair in setproduct([22], values({ north = { name = "a" } })) : "${pair[0]}-${pair[1].name}" => pair }',
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "merge() of a list": {
      source: `
        resource "terraform_data" "host" {
          for_each = [|merge([for zone in ["a", "b"] : { (zone) = 1 }])|]
        }`,
      rewrites: {
        'for_each = merge([for zone in ["a", "b"] : { (zone) = 1 }])':
          'for_each = merge([for zone in ["a", "b"] : { (zone) = 1 }]...)',
      },
      safety: "safe",
    },
    "a conditional over entries of different shapes": {
      source: `
        variable "paused" {
          default = false
        }
        locals {
          jobs = { a = { every = 1 }, b = { on = ["push"] } }
        }
        resource "terraform_data" "job" {
          for_each = [|var.paused ? {} : local.jobs|]
          input    = each.value
        }`,
      says: [
        "The two results of this conditional have no common type",
        "Terraform must convert the members of both to one type, and their shapes differ.",
        "`terraform plan` fails at `for_each` of `terraform_data.job`.",
      ],
      rewrites: {
        "for_each = var.paused ? {} : local.jobs":
          "for_each = { for key, job in local.jobs : key => job if !var.paused }",
      },
      safety: "unsafe",
      effect: "read even where the condition",
    },
    "a path inside try() that never succeeds": {
      source: `
        resource "aws_security_group" "web" {
          dynamic "ingress" {
            for_each = [{ port = 80 }]
            content {
              from_port = try([|ingress.port|], 0)
              to_port   = 80
              protocol  = "tcp"
            }
          }
        }`,
      severity: "warning",
      says: [
        "`ingress.port` can never succeed, so `try()` always falls back",
        "`ingress` has only `key` and `value`.",
        "Terraform plans, and ignores what the element says for `port`.",
      ],
      rewrites: { "from_port = try(ingress.port, 0)": "from_port = try(ingress.value.port, 0)" },
      safety: "unsafe",
    },
    "the wrong loop's element inside try()": {
      source: `
        variable "groups" {
          type = map(object({ rules = list(object({ port = number })) }))
        }
        resource "aws_security_group" "all" {
          for_each = var.groups
          dynamic "ingress" {
            for_each = each.value.rules
            content {
              from_port = try([|each.value.port|], 0)
            }
          }
        }`,
      severity: "warning",
      says: ["The element of `each` has no such attribute, and that of `ingress` has."],
      rewrites: { "from_port = try(each.value.port, 0)": "from_port = try(ingress.value.port, 0)" },
      safety: "unsafe",
    },
    "an iterator without .value in a branch that the values decide": {
      source: `
        variable "rules" {
          type = list(object({ open = bool, port = number }))
        }
        resource "aws_security_group" "all" {
          dynamic "ingress" {
            for_each = var.rules
            content {
              from_port = ingress.value.open ? 0 : [|ingress.port|]
            }
          }
        }`,
      says: ["`ingress` has no attribute `port`"],
      rewrites: {
        "from_port = ingress.value.open ? 0 : ingress.port": "from_port = ingress.value.open ? 0 : ingress.value.port",
      },
    },
    "an attribute that neither side of a merge has": {
      source: `
        variable "users" {
          type = map(object({ team = string }))
        }
        resource "terraform_data" "user" {
          for_each = { for name, user in var.users : name => merge(user, { name = name }) }
          input    = [|each.value.teams|]
        }`,
      says: ["`each.value` has no attribute `teams`"],
      rewrites: { "input    = each.value.teams": "input    = each.value.team" },
      safety: "unsafe",
    },
    "the block's element where a dynamic over untyped elements is meant": {
      source: `
        variable "groups" {
          type = map(object({ rules = any }))
        }
        resource "aws_security_group" "all" {
          for_each = var.groups
          dynamic "ingress" {
            for_each = each.value.rules
            content {
              from_port = [|each.value.port|]
            }
          }
        }`,
      says: ["`each.value` has no attribute `port`"],
      rewrites: { "from_port = each.value.port": "from_port = ingress.value.port" },
      safety: "unsafe",
    },
    "an ARN for a number input": {
      source: {
        "main.tf": `
          resource "aws_sqs_queue" "all" {
            for_each = toset(["a"])
          }
          module "alarm" {
            source   = "./alarm"
            for_each = aws_sqs_queue.all
            queue    = [|each.value.arn|]
          }`,
        "alarm/main.tf": `
          variable "queue" {
            type = number
          }`,
      },
      severity: "warning",
      says: [
        "`queue` of `module.alarm` takes a number, and gets an id",
        '`each.value.arn` is `aws_sqs_queue.all["a"].arn`, which is never numeric.',
        "The plan passes while it is unknown, and the apply fails.",
      ],
      rewrites: { "type = number": "type = string" },
      safety: "unsafe",
    },
    "an attribute of a set's member": {
      source: `
        resource "terraform_data" "host" {
          for_each = toset([for zone in ["a"] : zone])
          input    = [|each.value.name|]
        }`,
      fixed: null,
    },
    "a null object in a dynamic block's switch": {
      source: `
        variable "logging" {
          type    = object({ on = bool })
          default = null
        }
        resource "aws_s3_bucket" "logs" {
          dynamic "versioning" {
            for_each = [|var.logging.on|] ? [1] : []
            content {
              enabled = true
            }
          }
        }`,
      says: [
        "`var.logging` is null, so it has no `on`",
        "Terraform cannot read an attribute of null.",
        "`terraform plan` fails at `versioning.for_each` of `aws_s3_bucket.logs`.",
      ],
      rewrites: {
        "for_each = var.logging.on ? [1] : []": "for_each = var.logging == null ? [] : (var.logging.on ? [1] : [])",
      },
      safety: "safe",
    },
    "a grouped value that is read as one object": {
      source: `
        resource "terraform_data" "team" {
          for_each = { for user in [{ name = "ann", team = "a" }] : user.team => user... }
          input    = [|each.value.name|]
        }`,
      says: "The collection has one level too many.",
      fixed: null,
    },
    "the length of a null list": {
      source: `
        variable "subnets" {
          type    = list(string)
          default = null
        }
        resource "terraform_data" "group" {
          count = length(var.subnets) > 0 ? 1 : 0
          input = var.subnets
        }`,
      says: "`length()` fails",
      rewrites: {
        "count = length(var.subnets) > 0 ? 1 : 0": "count = length(coalesce(var.subnets, [])) > 0 ? 1 : 0",
      },
      safety: "unsafe",
    },
    "an attribute of the key": {
      source: `
        variable "apps" {
          default = { web = { port = 80 } }
        }
        resource "terraform_data" "app" {
          for_each = var.apps
          input    = each.key.port
        }`,
      says: "`each.key` has no attribute `port`",
      rewrites: {
        "input    = each.key.port": "input    = each.value.port",
      },
      safety: "safe",
    },
    "a loop over a map's keys that reads its values": {
      source: `
        variable "apps" {
          default = { web = { port = 80 }, api = { port = 81 } }
        }
        resource "terraform_data" "app" {
          for_each = toset(keys(var.apps))
          input    = "\${each.key}:\${each.value.port}"
        }`,
      says: "`each.value` has no attribute `port`",
      rewrites: {
        "for_each = toset(keys(var.apps))": "for_each = var.apps",
      },
      safety: "safe",
    },
    "a loop over names that reads their objects": {
      source: `
        variable "users" {
          default = [{ name = "a", role = "x" }, { name = "b", role = "y" }]
        }
        resource "terraform_data" "p" {
          for_each = toset([for u in var.users : u.name])
          input    = "\${each.key} \${each.value.role}"
        }`,
      says: "`each.value` has no attribute `role`",
      rewrites: {
        "for_each = toset([for u in var.users : u.name])": "for_each = { for u in var.users : u.name => u }",
      },
      safety: "unsafe",
      effect: "No type fixes their shape",
    },
    "a whole resource for an id": {
      source: `
        resource "aws_subnet" "private" {
          for_each   = { a = "10.0.0.0/24", b = "10.0.1.0/24" }
          vpc_id     = "vpc-1"
          cidr_block = each.value
        }
        resource "aws_route_table_association" "a" {
          for_each       = aws_subnet.private
          subnet_id      = each.value
          route_table_id = "rtb-1"
        }`,
      says: "`subnet_id` needs a string, and gets an object",
      rewrites: {
        "subnet_id      = each.value": "subnet_id      = each.value.id",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "a splat for an argument that takes one": {
      source: `
        resource "aws_instance" "web" {
          count         = 2
          ami           = "ami-1"
          instance_type = "t3.micro"
        }
        resource "aws_eip" "ip" {
          count    = 2
          instance = aws_instance.web[*].id
        }`,
      says: "`instance` needs a string, and gets a tuple",
      rewrites: {
        "instance = aws_instance.web[*].id": "instance = aws_instance.web[count.index].id",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "key and value on the variable of a for": {
      source: `
        variable "groups" {
          default = { ops = { members = ["a"] }, dev = { members = ["b"] } }
        }
        locals {
          pairs = flatten([for g in var.groups : [for m in g.value.members : { group = g.key, member = m }]])
        }
        resource "terraform_data" "m" {
          for_each = { for p in local.pairs : "\${p.group}-\${p.member}" => p }
          input    = each.value
        }`,
      says: "`g` has no attribute `value`",
      rewrites: {
        "pairs = flatten([for g in var.groups : [for m in g.value.members : { group = g.key, member = m }]])":
          "pairs = flatten([for g_key, g in var.groups : [for m in g.members : { group = g_key, member = m }]])",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "the variables of a for in the wrong order": {
      source: `
        variable "users" {
          default = [{ name = "a" }, { name = "b" }]
        }
        resource "terraform_data" "p" {
          for_each = { for user, i in var.users : user.name => user }
          input    = each.key
        }`,
      says: "`user` has no attribute `name`",
      rewrites: {
        "for_each = { for user, i in var.users : user.name => user }":
          "for_each = { for i, user in var.users : user.name => user }",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "a dynamic block over one object with a null attribute": {
      source: `
        variable "identity" {
          type    = object({ type = string, ids = optional(list(string)) })
          default = { type = "SystemAssigned" }
        }
        resource "azurerm_container_registry" "acr" {
          name                = "acrexample"
          resource_group_name = "rg"
          location            = "westeurope"
          sku                 = "Basic"
          dynamic "identity" {
            for_each = var.identity
            content {
              type         = identity.value.type
              identity_ids = identity.value.ids
            }
          }
        }`,
      says: "`identity.value` is null, so it has no `type`",
      rewrites: {
        "for_each = var.identity": "for_each = [var.identity]",
      },
      safety: "safe",
    },
    "a dynamic block over a null in brackets": {
      source: `
        variable "buckets" {
          type    = map(object({ website = optional(object({ index = string })) }))
          default = { site-a = { website = { index = "i.html" } }, site-b = {} }
        }
        resource "google_storage_bucket" "b" {
          for_each = var.buckets
          name     = each.key
          location = "EU"
          dynamic "website" {
            for_each = [each.value.website]
            content {
              main_page_suffix = website.value.index
            }
          }
        }`,
      says: [
        "`website.value` is null, so it has no `index`",
        "(1) Make no block when it is null. (2) Read it only where",
      ],
      fixed: null,
    },
    "a switch whose iterator is read": {
      source: `
        variable "web" {
          default = { index = "i.html" }
        }
        resource "google_storage_bucket" "b" {
          name     = "b-example"
          location = "EU"
          dynamic "website" {
            for_each = var.web != null ? [1] : []
            content {
              main_page_suffix = website.value.index
            }
          }
        }`,
      says: "`website.value` has no attribute `index`",
      rewrites: {
        "for_each = var.web != null ? [1] : []": "for_each = var.web != null ? [var.web] : []",
      },
      safety: "safe",
    },
    "an optional argument that one element leaves out": {
      source: `
        variable "rules" {
          type    = any
          default = [{ age = 30, class = "COLDLINE" }, { age = 90 }]
        }
        resource "google_storage_bucket" "b" {
          name     = "b-example"
          location = "EU"
          dynamic "lifecycle_rule" {
            for_each = var.rules
            content {
              action {
                type          = "Delete"
                storage_class = lifecycle_rule.value.class
              }
              condition {
                age = lifecycle_rule.value.age
              }
            }
          }
        }`,
      says: "`lifecycle_rule.value` has no attribute `class`",
      rewrites: {
        "storage_class = lifecycle_rule.value.class": 'storage_class = lookup(lifecycle_rule.value, "class", null)',
      },
      safety: "unsafe",
    },
    "an inner list that one element leaves out": {
      source: {
        "main.tf": `
          locals {
            teams = yamldecode(file("t.yaml")).teams
            rows  = flatten([for t in local.teams : [for r in t.repos : { team = t.name, repo = r }]])
          }
          resource "terraform_data" "p" {
            for_each = { for r in local.rows : "\${r.team}:\${r.repo}" => r }
            input    = each.value
          }`,
        "t.yaml": `
          teams:
            - name: a
              repos: [x, y]
            - name: b`,
      },
      says: "`t` has no attribute `repos`",
      rewrites: {
        "rows  = flatten([for t in local.teams : [for r in t.repos : { team = t.name, repo = r }]])":
          'rows  = flatten([for t in local.teams : [for r in lookup(t, "repos", []) : { team = t.name, repo = r }]])',
      },
      safety: "unsafe",
    },
    "a filter that reads a null object": {
      source: `
        variable "dbs" {
          type    = map(object({ backup = optional(object({ enabled = optional(bool, false) })) }))
          default = { a = { backup = { enabled = true } }, b = {} }
        }
        resource "terraform_data" "p" {
          for_each = { for k, v in var.dbs : k => v if v.backup.enabled }
          input    = each.key
        }`,
      says: "`v.backup` is null, so it has no `enabled`",
      rewrites: {
        "for_each = { for k, v in var.dbs : k => v if v.backup.enabled }":
          "for_each = { for k, v in var.dbs : k => v if v.backup == null ? false : v.backup.enabled }",
      },
      safety: "unsafe",
    },
    "a for_each that reads a null input": {
      source: `
        variable "cfg" {
          type    = object({ hosts = list(string) })
          default = null
        }
        resource "terraform_data" "x" {
          for_each = toset(var.cfg.hosts)
          input    = each.key
        }`,
      says: "`var.cfg` is null, so it has no `hosts`",
      rewrites: {
        "for_each = toset(var.cfg.hosts)": "for_each = var.cfg == null ? toset([]) : toset(var.cfg.hosts)",
      },
      safety: "unsafe",
    },
    "a count that reads a null input": {
      source: `
        variable "cfg" {
          type    = object({ enabled = bool })
          default = null
        }
        resource "terraform_data" "x" {
          count = var.cfg.enabled ? 1 : 0
        }`,
      says: "`var.cfg` is null, so it has no `enabled`",
      rewrites: {
        "count = var.cfg.enabled ? 1 : 0": "count = var.cfg == null ? 0 : (var.cfg.enabled ? 1 : 0)",
      },
      safety: "unsafe",
    },
    "a splat in brackets": {
      source: `
        resource "aws_subnet" "s" {
          count      = 2
          vpc_id     = "vpc-1"
          cidr_block = "10.0.\${count.index}.0/24"
        }
        resource "aws_db_subnet_group" "g" {
          name       = "g"
          subnet_ids = [aws_subnet.s[*].id]
        }`,
      says: "`subnet_ids` needs a string here, and gets a tuple",
      rewrites: {
        "subnet_ids = [aws_subnet.s[*].id]": "subnet_ids = aws_subnet.s[*].id",
      },
      safety: "safe",
    },
    "a list for an argument that names one thing": {
      source: `
        variable "roles" {
          default = { app = ["arn:aws:iam::aws:policy/A", "arn:aws:iam::aws:policy/B"] }
        }
        resource "aws_iam_role_policy_attachment" "a" {
          for_each   = var.roles
          role       = each.key
          policy_arn = each.value
        }`,
      says: "`policy_arn` needs a string, and gets a tuple",
      fixed: `
        variable "roles" {
          default = { app = ["arn:aws:iam::aws:policy/A", "arn:aws:iam::aws:policy/B"] }
        }
        resource "aws_iam_role_policy_attachment" "a" {
          for_each = merge([
            for role, policy_arns in var.roles : {
              for policy_arn in policy_arns : "\${role}-\${policy_arn}" => { role = role, policy_arn = policy_arn }
            }
          ]...)
          role       = each.value.role
          policy_arn = each.value.policy_arn
        }`,
      safety: "unsafe",
    },
    "a list attribute for an argument that names one thing": {
      source: `
        variable "members" {
          type    = map(object({ email = string, roles = list(string) }))
          default = { ci = { email = "ci@example.com", roles = ["roles/viewer", "roles/browser"] } }
        }
        resource "google_project_iam_member" "m" {
          for_each = var.members

          project = "demo-project"
          role    = each.value.roles
          member  = "user:\${each.value.email}"
        }`,
      says: "`role` needs a string, and gets a list of strings",
      fixed: `
        variable "members" {
          type    = map(object({ email = string, roles = list(string) }))
          default = { ci = { email = "ci@example.com", roles = ["roles/viewer", "roles/browser"] } }
        }
        resource "google_project_iam_member" "m" {
          for_each = merge([
            for key, member in var.members : {
              for role in member.roles : "\${key}-\${role}" => { member = member, role = role }
            }
          ]...)

          project = "demo-project"
          role    = each.value.role
          member  = "user:\${each.value.member.email}"
        }`,
      safety: "unsafe",
    },
    "a map of lists that is read as a map of objects": {
      source: `
        variable "envs" {
          default = { dev = [{ name = "a" }, { name = "b" }], prod = [{ name = "a" }] }
        }
        resource "terraform_data" "p" {
          for_each = var.envs
          input    = each.value.name
        }`,
      says: "`each.value` has no attribute `name`",
      fixed: `
        variable "envs" {
          default = { dev = [{ name = "a" }, { name = "b" }], prod = [{ name = "a" }] }
        }
        resource "terraform_data" "p" {
          for_each = merge([
            for parent, items in var.envs : {
              for item in items : "\${parent}-\${item.name}" => item
            }
          ]...)
          input = each.value.name
        }`,
      safety: "unsafe",
    },
    "a counted list of lists": {
      source: `
        variable "vnets" {
          default = { a = ["x", "y"], b = ["z"] }
        }
        locals {
          subnets = [for v, ss in var.vnets : [for s in ss : { vnet = v, name = s }]]
        }
        resource "terraform_data" "p" {
          count = length(local.subnets)
          input = "\${count.index}\${local.subnets[count.index].name}"
        }`,
      says: "`local.subnets[count.index]` has no attribute `name`",
      rewrites: {
        "subnets = [for v, ss in var.vnets : [for s in ss : { vnet = v, name = s }]]":
          "subnets = flatten([for v, ss in var.vnets : [for s in ss : { vnet = v, name = s }]])",
      },
      safety: "unsafe",
    },
    "an empty map beside a set": {
      source: `
        variable "enabled" {
          default = true
        }
        variable "names" {
          default = ["a"]
        }
        resource "terraform_data" "x" {
          for_each = var.enabled ? toset(var.names) : {}
          input    = each.value
        }`,
      says: "The two results of this conditional have no common type",
      rewrites: {
        "for_each = var.enabled ? toset(var.names) : {}": "for_each = var.enabled ? toset(var.names) : []",
      },
      safety: "safe",
    },
    "a condition that starts with a parenthesis": {
      source: `
        variable "a" {
          default = true
        }
        variable "jobs" {
          default = { x = { n = 1 }, y = { n = 1, l = ["a"] } }
        }
        resource "terraform_data" "x" {
          for_each = (var.a || false) && true ? var.jobs : {}
          input    = each.value.n
        }`,
      says: "The two results of this conditional have no common type",
      rewrites: {
        "for_each = (var.a || false) && true ? var.jobs : {}":
          "for_each = { for key, job in var.jobs : key => job if(var.a || false) && true }",
      },
      safety: "unsafe",
      effect: "read even where the condition",
    },
    "toset() of a map": {
      source: `
        variable "a" {
          type    = map(string)
          default = { x = "1", y = "2" }
        }
        resource "terraform_data" "x" {
          for_each = toset(var.a)
          input    = "\${each.key}=\${each.value}"
        }`,
      says: "`toset()` fails",
      rewrites: {
        "for_each = toset(var.a)": "for_each = var.a",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "tomap() of a list": {
      source: `
        variable "a" {
          default = [{ name = "x", n = 1 }, { name = "y", n = 1 }]
        }
        resource "terraform_data" "x" {
          for_each = tomap(var.a)
          input    = each.value.name
        }`,
      says: "`tomap()` fails",
      rewrites: {
        "for_each = tomap(var.a)": "for_each = { for item in var.a : item.name => item }",
      },
      safety: "unsafe",
    },
    "a whole object as a key": {
      source: `
        variable "users" {
          default = [{ name = "a", role = "x" }, { name = "b", role = "x" }]
        }
        resource "terraform_data" "x" {
          for_each = { for u in var.users : u => u }
          input    = each.value.role
        }`,
      says: "A key needs a string, and gets an object",
      rewrites: {
        "for_each = { for u in var.users : u => u }": "for_each = { for u in var.users : u.name => u }",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "a filter that is null": {
      source: `
        variable "apps" {
          type    = map(object({ public = optional(bool) }))
          default = { a = { public = true }, b = {} }
        }
        resource "terraform_data" "x" {
          for_each = { for k, v in var.apps : k => v if v.public }
          input    = each.key
        }`,
      says: "A condition needs a bool, and gets null",
      rewrites: {
        "for_each = { for k, v in var.apps : k => v if v.public }":
          "for_each = { for k, v in var.apps : k => v if v.public == true }",
      },
      safety: "unsafe",
    },
    "merge() of lists of maps": {
      source: `
        variable "orgs" {
          default = { o = { a = ["x", "y"] } }
        }
        locals {
          rows = merge([for o, ts in var.orgs : [for t, us in ts : { for u in us : "\${o}/\${t}/\${u}" => u }]]...)
        }
        resource "terraform_data" "x" {
          for_each = local.rows
          input    = each.value
        }`,
      says: "`merge()` fails",
      rewrites: {
        'rows = merge([for o, ts in var.orgs : [for t, us in ts : { for u in us : "${o}/${t}/${u}" => u }]]...)':
          'rows = merge(flatten([for o, ts in var.orgs : [for t, us in ts : { for u in us : "${o}/${t}/${u}" => u }]])...)',
      },
      safety: "unsafe",
      effect: "No type fixes their shape",
    },
    "grouping by a name that never repeats": {
      source: `
        variable "users" {
          default = [{ name = "a", role = "x" }, { name = "b", role = "y" }]
        }
        resource "terraform_data" "x" {
          for_each = { for u in var.users : u.name => u... }
          input    = each.value.role
        }`,
      says: "`each.value` has no attribute `role`",
      rewrites: {
        "for_each = { for u in var.users : u.name => u... }": "for_each = { for u in var.users : u.name => u }",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "flatten() of a map": {
      source: `
        variable "vnets" {
          default = { a = [{ name = "x" }], b = [{ name = "z" }] }
        }
        resource "terraform_data" "p" {
          for_each = { for s in flatten(var.vnets) : s.name => s }
          input    = each.value
        }`,
      says: "`flatten()` fails",
      rewrites: {
        "for_each = { for s in flatten(var.vnets) : s.name => s }":
          "for_each = { for s in flatten(values(var.vnets)) : s.name => s }",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "keys() of a list": {
      source: `
        variable "names" {
          type    = list(string)
          default = ["a", "b"]
        }
        resource "terraform_data" "p" {
          for_each = toset(keys(var.names))
          input    = each.value
        }`,
      says: "`keys()` fails",
      rewrites: {
        "for_each = toset(keys(var.names))": "for_each = toset(var.names)",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "element() of a set": {
      source: `
        variable "subnets" {
          type    = set(string)
          default = ["a", "b"]
        }
        resource "terraform_data" "p" {
          count = 3
          input = element(var.subnets, count.index)
        }`,
      says: "`element()` fails",
      rewrites: {
        "input = element(var.subnets, count.index)": "input = element(tolist(var.subnets), count.index)",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "contains() on a map": {
      source: `
        variable "apps" {
          default = { a = 1, b = 2 }
        }
        variable "public" {
          default = { a = true }
        }
        resource "terraform_data" "p" {
          for_each = { for k, v in var.apps : k => v if contains(var.public, k) }
          input    = each.value
        }`,
      says: "`contains()` fails",
      rewrites: {
        "for_each = { for k, v in var.apps : k => v if contains(var.public, k) }":
          "for_each = { for k, v in var.apps : k => v if contains(keys(var.public), k) }",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "flatten() of maps written over several lines": {
      source: `
        variable "dbs" {
          default = { a = ["r", "w"] }
        }
        locals {
          grants = flatten([
            for db, roles in var.dbs : { for role in roles : role => {
              db   = db
              role = role
            } }
          ])
        }
        resource "terraform_data" "x" {
          for_each = { for i, g in local.grants : g.db == "a" ? "first-\${i}" : "other-\${i}" => g }
          input    = each.value
        }`,
      says: "`g` has no attribute `db`",
      rewrites: {
        "for db, roles in var.dbs : { for role in roles : role => {":
          "for db, roles in var.dbs : [for role in roles : {",
        "} }": "}]",
      },
      safety: "unsafe",
      effect: "No type fixes their shape",
    },
    "a splat of a map": {
      source: `
        variable "apps" {
          type    = map(object({ name = string }))
          default = { a = { name = "x" }, b = { name = "y" } }
        }
        resource "terraform_data" "p" {
          for_each = toset(var.apps[*].name)
          input    = each.key
        }`,
      says: "`[*]` does not go through the members of a map",
      rewrites: {
        "for_each = toset(var.apps[*].name)": "for_each = toset(values(var.apps)[*].name)",
      },
      safety: "unsafe",
    },
    "concat() of maps": {
      source: `
        variable "a" {
          default = { x = 1 }
        }
        variable "b" {
          default = { y = 2 }
        }
        resource "terraform_data" "x" {
          for_each = concat(var.a, var.b)
          input    = each.value
        }`,
      says: "`concat()` fails",
      rewrites: {
        "for_each = concat(var.a, var.b)": "for_each = merge(var.a, var.b)",
      },
      safety: "unsafe",
    },
    "a list of one that is read as an object": {
      source: `
        variable "apps" {
          default = { a = { net = [{ id = "n" }] } }
        }
        resource "terraform_data" "u" {
          for_each = var.apps
          input    = each.value.net.id
        }`,
      says: "`each.value.net` has no attribute `id`",
      rewrites: {
        "input    = each.value.net.id": "input    = each.value.net[0].id",
      },
      safety: "unsafe",
    },
    "value read twice": {
      source: `
        variable "apps" {
          default = { a = { size = 1 } }
        }
        resource "terraform_data" "u" {
          for_each = var.apps
          input    = each.value.value.size
        }`,
      says: "`each.value` has no attribute `value`",
      rewrites: {
        "input    = each.value.value.size": "input    = each.value.size",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "the key read from the value": {
      source: `
        variable "apps" {
          default = { a = { size = 1 } }
        }
        resource "terraform_data" "u" {
          for_each = var.apps
          input    = each.value.key
        }`,
      says: "`each.value` has no attribute `key`",
      rewrites: {
        "input    = each.value.key": "input    = each.key",
      },
      safety: "unsafe",
      effect: "a guess",
    },
    "the block's whole map, read as its element": {
      source: `
        variable "apps" {
          type    = map(object({ size = number }))
          default = { a = { size = 1 } }
        }
        resource "terraform_data" "u" {
          for_each = var.apps
          input    = [each.key, var.apps.size]
        }`,
      says: "`var.apps` has no attribute `size`",
      rewrites: {
        "input    = [each.key, var.apps.size]": "input    = [each.key, each.value.size]",
      },
      safety: "unsafe",
    },
    "the counted list, read as its member": {
      source: `
        variable "apps" {
          type    = list(object({ size = number }))
          default = [{ size = 1 }]
        }
        resource "terraform_data" "u" {
          count = length(var.apps)
          input = var.apps.size
        }`,
      says: "`var.apps` has no attribute `size`",
      rewrites: {
        "input = var.apps.size": "input = var.apps[count.index].size",
      },
      safety: "safe",
    },
    "count.key": {
      source: `
        resource "terraform_data" "s" {
          count = 2
          input = count.key
        }`,
      says: "`count` has no attribute `key`",
      rewrites: {
        "input = count.key": "input = count.index",
      },
      safety: "safe",
    },
    "a list of names and values beside a map in merge()": {
      source: `
        variable "shared" {
          default = [{ name = "MODE", value = "prod" }]
        }
        resource "terraform_data" "t" {
          for_each = merge(var.shared, { PORT = "80" })
          input    = "\${each.key}=\${each.value}"
        }`,
      says: "`merge()` fails",
      rewrites: {
        'for_each = merge(var.shared, { PORT = "80" })':
          'for_each = merge({ for entry in var.shared : entry.name => entry.value }, { PORT = "80" })',
      },
      safety: "unsafe",
      effect: "No type fixes their shape",
    },
  },
});
