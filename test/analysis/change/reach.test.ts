import { expect, test } from "vitest";
import { findingsIn } from "../../support/rule";

const rulesAfter = async (base, edited) =>
  (await findingsIn({ source: { ...base, ...edited }, base })).map(({ rule }) => rule);

test("a pipeline that stops setting a variable reaches the roots that declare it", async () => {
  const base = {
    "app/main.tf": `
      variable "names" {
        default = ["a", "a"]
      }
      resource "terraform_data" "t" {
        for_each = { for name in var.names : name => name }
        input    = each.value
      }`,
    "deploy.sh": "export TF_VAR_names='[]'\n",
  };
  expect(await rulesAfter(base, { "deploy.sh": "true\n" })).toEqual(["duplicate-key"]);
});
