import { testRule } from "../support/rule";

testRule("sensitive-keys", {
  accepts: {
    "sensitive values under plain keys": `
      variable "password" {
        sensitive = true
        default   = "x"
      }
      resource "terraform_data" "user" {
        for_each = { ann = var.password }
        input    = each.value
      }`,
    "keys that are declared public": `
      variable "secrets" {
        type      = map(string)
        sensitive = true
        default   = { db = "x" }
      }
      resource "terraform_data" "secret" {
        for_each = nonsensitive(toset(keys(var.secrets)))
        input    = var.secrets[each.key]
      }`,
  },
  reports: {
    "a sensitive map": {
      source: `
        variable "secrets" {
          type      = map(string)
          sensitive = true
          default   = { db = "x" }
        }
        resource "terraform_data" "secret" {
          [|for_each = var.secrets|]
          input    = { name = each.key, value = each.value }
        }`,
      says: [
        "The collection in `for_each` is sensitive",
        "Keys show in every plan, so Terraform refuses a collection that is sensitive as a whole.",
        "It gets that mark from `var.secrets`.",
        "`terraform plan` fails at `for_each` of `terraform_data.secret`.",
      ],
      rewrites: {
        "for_each = var.secrets": "for_each = nonsensitive(toset(keys(var.secrets)))",
        "input    = { name = each.key, value = each.value }":
          "input    = { name = each.key, value = var.secrets[each.key] }",
      },
      safety: "unsafe",
    },
    "the keys of a sensitive map": {
      source: `
        variable "secrets" {
          type      = map(string)
          sensitive = true
          default   = { db = "x" }
        }
        resource "terraform_data" "secret" {
          [|for_each = toset(keys(var.secrets))|]
          input    = var.secrets[each.key]
        }`,
      rewrites: { "for_each = toset(keys(var.secrets))": "for_each = toset(nonsensitive(keys(var.secrets)))" },
      safety: "unsafe",
    },
    "a sensitive map that is handed to a module": {
      source: {
        "main.tf": `
          variable "secrets" {
            type      = map(string)
            sensitive = true
            default   = { db = "x" }
          }
          module "vault" {
            source  = "./vault"
            entries = var.secrets
          }`,
        "vault/main.tf": `
          variable "entries" {
            type = map(string)
          }
          resource "terraform_data" "entry" {
            [|for_each = var.entries|]
            input    = each.value
          }`,
      },
      rewrites: {
        "for_each = var.entries": "for_each = nonsensitive(toset(keys(var.entries)))",
        "input    = each.value": "input    = var.entries[each.key]",
      },
      safety: "unsafe",
    },
    "a map whose keys are made from secrets": {
      source: {
        "main.tf": `
          variable "tokens" {
            type      = list(string)
            sensitive = true
            default   = ["x"]
          }
          module "vault" {
            source  = "./vault"
            entries = { for token in var.tokens : token => "active" }
          }`,
        "vault/main.tf": `
          variable "entries" {
            type = map(string)
          }
          resource "terraform_data" "entry" {
            [|for_each = var.entries|]
            input    = each.value
          }`,
      },
      says: "Loop over names that are not secret, and read the secrets inside the block.",
      fixed: null,
    },
    "a set of secrets": {
      source: `
        variable "tokens" {
          type      = set(string)
          sensitive = true
          default   = ["x"]
        }
        resource "terraform_data" "token" {
          [|for_each = var.tokens|]
          input    = each.value
        }`,
      fixed: null,
    },
    "a merge of which one part is keyed by a secret": {
      source: `
        variable "token" {
          default   = "hunter2"
          sensitive = true
        }
        locals {
          plain  = { mode = "prod" }
          secret = { (var.token) = "admin" }
        }
        resource "terraform_data" "setting" {
          for_each = merge(local.plain, local.secret)
          input    = each.value
        }`,
      omits: "hunter2",
      fixed: null,
    },
    "secrets written in the loop argument, which a fix would repeat": {
      source: `
        resource "terraform_data" "setting" {
          for_each = sensitive({ token = "hunter2" })
          input    = each.value
        }`,
      omits: "hunter2",
      fixed: null,
    },
    "a merge with a sensitive map": {
      source: `
        variable "secret_env" {
          type      = map(string)
          default   = { TOKEN = "abc12345" }
          sensitive = true
        }
        variable "env" {
          default = { MODE = "prod" }
        }
        resource "terraform_data" "param" {
          for_each = merge(var.env, var.secret_env)
          input    = "\${each.key}=\${each.value}"
        }`,
      says: "The collection in `for_each` is sensitive",
      omits: ["abc12345"],
      rewrites: {
        'for_each = merge(var.env, var.secret_env)\n  input    = "${each.key}=${each.value}"':
          'for_each = nonsensitive(toset(keys(merge(var.env, var.secret_env))))\n  input    = "${each.key}=${merge(var.env, var.secret_env)[each.key]}"',
      },
      safety: "unsafe",
    },
    "a copy of a map that the caller marks": {
      source: {
        "main.tf": `
          variable "secrets" {
            type      = map(string)
            sensitive = true
            default   = { a = "hunter2" }
          }
          module "s" {
            source  = "./s"
            secrets = var.secrets
          }`,
        "s/main.tf": `
          variable "secrets" {
            type = map(string)
          }
          resource "terraform_data" "x" {
            for_each = { for k, v in var.secrets : k => v }
            input    = [each.key, each.value]
          }`,
      },
      says: "The collection in `for_each` is sensitive",
      omits: ["hunter2"],
      rewrites: {
        "for_each = { for k, v in var.secrets : k => v }\n  input    = [each.key, each.value]":
          "for_each = nonsensitive(toset(keys(var.secrets)))\n  input    = [each.key, var.secrets[each.key]]",
      },
      safety: "unsafe",
    },
    "a sensitive output with written keys": {
      source: {
        "main.tf": `
          module "s" {
            source = "./s"
          }
          resource "terraform_data" "x" {
            for_each = module.s.secrets
            input    = each.value
          }`,
        "s/main.tf": `
          output "secrets" {
            value     = { a = "hunter2", b = "swordfish" }
            sensitive = true
          }`,
      },
      says: "The collection in `for_each` is sensitive",
      omits: ["hunter2", "swordfish"],
      rewrites: {
        "for_each = module.s.secrets\n  input    = each.value":
          "for_each = nonsensitive(toset(keys(module.s.secrets)))\n  input    = module.s.secrets[each.key]",
      },
      safety: "unsafe",
    },
    "keys taken from the members of a sensitive list": {
      source: `
        variable "users" {
          type      = list(object({ name = string, password = string }))
          sensitive = true
          default   = [{ name = "app", password = "hunter2" }, { name = "ro", password = "swordfish" }]
        }
        locals {
          users = { for u in var.users : u.name => u }
        }
        resource "terraform_data" "user" {
          for_each = local.users
          input    = each.value.password
        }`,
      says: "The collection in `for_each` is sensitive",
      omits: ["hunter2", "swordfish"],
      fixed: null,
    },
  },
});
