import { testRule } from "../support/rule";

testRule("loop-cycle", {
  accepts: {
    "a loop over another loop": `
      resource "terraform_data" "a" {
        for_each = toset(["x"])
      }
      resource "terraform_data" "b" {
        for_each = terraform_data.a
        input    = each.value.id
      }`,
  },
  reports: {
    "an instance that reads its sibling": {
      source: `
        resource "terraform_data" "step" {
          count = 3
          input = count.index == 0 ? "" : [|terraform_data.step|][count.index - 1].id
        }`,
      says: [
        "`terraform_data.step` depends on itself",
        "It reads its own result.",
        "Terraform orders whole blocks and locals, not their instances or attributes.",
        "`terraform plan` fails at `input` of `terraform_data.step`.",
      ],
      fixed: null,
    },
    "a loop that reads its own length through a local": {
      source: `
        locals {
          size = length(terraform_data.node)
        }
        resource "terraform_data" "node" {
          count = 3
          input = [|local.size|]
        }`,
      says: "Split it in two, so that one part reads the other, or read the input that both come from.",
      related: ["main.tf:2 `local.size` is part of the cycle"],
      rewrites: { "length(terraform_data.node)": "3" },
      safety: "safe",
    },
    "a for that reads the local that it builds": {
      source: `
        locals {
          sizes = { for name in ["a", "b"] : name => length([|local.sizes|]) }
        }`,
      fixed: null,
    },
    "a module call that reads its sibling, once": {
      source: {
        "g/main.tf": `
          variable "parent" {
          }
          resource "terraform_data" "r" {
            input = var.parent
          }
          output "id" {
            value = terraform_data.r.id
          }`,
        "main.tf": `
          module "g" {
            source   = "./g"
            for_each = { root = null, child = "root" }
            parent   = each.value == null ? "" : module.g[each.value].id
          }`,
      },
      says: "`module.g` depends on itself",
      fixed: null,
    },
  },
});
