import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AT_THE_INPUTS, AT_THE_ORIGINS, AT_THE_USE } from "../../src/repair/catalogue";

test("docs/fixes.md lists each edit once, with its kind", () => {
  const page = readFileSync(join(import.meta.dirname, "../../docs/fixes.md"), "utf8");
  const listed = [...page.matchAll(/^\| `([a-z-]+)` +\| (mechanical|guess) /gm)].map(([, id, kind]) => `${id} ${kind}`);
  const edits = [...AT_THE_ORIGINS, ...AT_THE_USE, ...AT_THE_INPUTS];
  expect(listed.toSorted()).toEqual(edits.map(({ id, kind }) => `${id} ${kind}`).toSorted());
});
