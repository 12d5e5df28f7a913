import { beforeEach, expect, test, vi } from "vitest";
import { Pace } from "../../src/github/pace";

const events = vi.hoisted((): string[] => []);
vi.mock("@actions/core");
vi.mock("node:timers/promises", () => ({
  setTimeout: async (ms) => {
    await new Promise(setImmediate);
    events.push(`${ms / 1000} s`);
  },
}));
// The wait after a test's last write outlasts the test.
beforeEach(() => new Promise(setImmediate).then(() => void events.splice(0)));

/** A request that fails in each of these ways, and then succeeds. */
function request(name, ...failures) {
  return async () => {
    events.push(name);
    if (failures.length > 0) throw Object.assign(new Error("Failed"), failures.shift());
  };
}

test("writes are a second apart, and a read waits for neither", async () => {
  const pace = new Pace();
  await pace.send("create", request("review"));
  await pace.send("read", request("read"));
  await pace.send("edit", request("edit"));
  expect(events).toEqual(["review", "read", "1 s", "edit"]);
});

test("reads that meet one rate limit share its wait, and count it once", async () => {
  const pace = new Pace();
  const limit = { status: 429, response: { headers: { "retry-after": "100" } } };
  await Promise.all(["a", "b"].map((name) => pace.send("read", request(name, limit))));
  expect(events).toEqual(["a", "b", "100 s", "a", "b"]);
});

test("a read is tried four times, each after a longer wait", async () => {
  const failing = request("read", ...Array(4).fill({ status: 502 }));
  await expect(new Pace().send("read", failing)).rejects.toThrow("Failed");
  expect(events).toEqual(["read", "1 s", "read", "4 s", "read", "9 s", "read"]);
});
