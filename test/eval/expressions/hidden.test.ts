import { expect, test } from "vitest";
import { show } from "../../../src/values/describe";
import { evaluateIn } from "../../support/expression";

const SCOPE = `
variable "unset" {
  type = string
}
resource "terraform_data" "plain" {}
resource "terraform_data" "newer" {
  store {
    input = "x"
  }
}
`;

test.each([
  "1e99999999",
  "1e-99999999",
  "1e99999999999999999999",
  '"n${1e99999999}"',
  "1e9000 * 1e9000",
  "1e99999999 % 7",
])("%s is opaque, so that nothing prints it in full", (expr) => {
  const { value, faults } = evaluateIn(SCOPE, expr);
  expect([faults, show(value)]).toEqual([[], "(not in the files)"]);
});

test("an opaque member of a set may be the same as another, so no key is proven to repeat", () => {
  const { faults } = evaluateIn(
    SCOPE,
    '{ for v in toset([{ k = "a", v = var.unset }, { k = "a", v = "x" }, { k = "b", v = terraform_data.plain.id }]) : v.k => v }',
  );
  expect(faults).toEqual([]);
});

test("an unknown member of a set fails for_each, whatever the opaque ones hold", () => {
  const { forEach } = evaluateIn(SCOPE, "toset([var.unset, terraform_data.plain.id])");
  expect(forEach).toEqual({ outcome: "fails", refusal: "unknown" });
});

test("terraform_data may have more attributes where the code sets one that we do not know", () => {
  expect(evaluateIn(SCOPE, "terraform_data.newer.store.output").faults).toEqual([]);
  expect(evaluateIn(SCOPE, "terraform_data.plain.store").faults).toHaveLength(1);
});
