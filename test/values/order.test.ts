import fc from "fast-check";
import { expect, test } from "vitest";
import { NULL, object } from "../../src/values/value";

const key = fc.string({ unit: fc.constantFrom("a", "B", "10", "9", "é", "\uE000", "\uFFFD", "😀"), maxLength: 3 });

test("an object's keys are in the order of their UTF-8 bytes", () => {
  fc.assert(
    fc.property(fc.array(key), (keys) => {
      const byBytes = [...new Set(keys)].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
      expect([...object(keys.map((each) => [each, NULL])).entries.keys()]).toEqual(byBytes);
    }),
  );
});
