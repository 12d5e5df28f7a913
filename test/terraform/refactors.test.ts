import { expect, test } from "vitest";
import { compare } from "../refactors/compare";

test("random refactors have Terraform's difference, and our moves keep what only moved", async () => {
  const { tally, disagreements } = await compare(1, 0, 25);
  expect(disagreements).toEqual([]);
  expect(tally["kept by our moves"]).toBeGreaterThan(8);
});
