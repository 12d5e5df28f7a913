import { expect, test } from "vitest";
import { allowsModuleVersion } from "../../src/remote";
import { parseConstraint, selectVersion } from "../../src/remote/support/constraint";

const LISTED = "1.10.0 0.1.0 0.9.0 v1.2.0 1.2.7 1.3.0 1.11.0-beta1 2.0.0 3.0.0-rc.1 nightly".split(" ");

test.each([
  [undefined, "2.0.0"],
  ["1.2", "1.2.0"],
  ["v1.2.0", "1.2.0"],
  ["= 1.2.0", "1.2.0"],
  ["~> 1.2.0", "1.2.7"],
  ["~> 1.2", "1.10.0"],
  ["~>0.1", "0.9.0"],
  ["~> 1", "2.0.0"],
  [">= 1.0, < 1.10, != 1.3.0", "1.2.7"],
  ["<= 1.3", "1.3.0"],
  ["> 2.0.0", undefined],
  ["1.11.0-beta1", "1.11.0-beta1"],
  ["=1.11.0-beta1", "1.11.0-beta1"],
  ["= 1.11.0-beta1", undefined],
  [">= 1.11.0-beta1", "2.0.0"],
  [">= 3.0.0-rc.1", undefined],
  ["~> 1.2.0-beta1", undefined],
])("%s selects %s", (constraint, version) => {
  expect(selectVersion(parseConstraint(constraint), LISTED)).toBe(version);
});

test.each(["^1.2.0", "1.x", ">= 1.0 < 2.0", "=> 1.0", "1.0,", ""])("%j is refused", (constraint) => {
  expect(() => parseConstraint(constraint)).toThrow("not a constraint");
  expect(allowsModuleVersion(constraint, "1.2.0")).toBe(false);
});

test("an installed version is held to the same rules", () => {
  expect(allowsModuleVersion("~> 1.2", "1.9.0")).toBe(true);
  expect(allowsModuleVersion("~> 1.2, != 1.9.0", "1.9.0")).toBe(false);
});
