import { expect, test } from "vitest";
import { CHANGES } from "./changes";
import { fixed } from "./fixing";

test.each(Object.entries(CHANGES))("keeps the instances through %s", async (_, change) => {
  const { base } = change;
  const head = { ...base, ...change.head };
  const { files, left } = await fixed(head, { base });
  expect(files).toEqual(change.fixed);
  expect(left.filter(({ rule }) => rule !== "unused-loop")).toEqual([]);
  expect((await fixed({ ...head, ...files }, { base })).files).toEqual({});
  expect((await fixed(head, { base, unsafe: false })).files).toEqual({});
});
