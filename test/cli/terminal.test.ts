import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { withProgress } from "../../src/cli/terminal";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv("TERM", "xterm");
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

async function drawn({ isTTY = true, milliseconds, path = "stacks/network" }) {
  const written = [];
  await withProgress({ isTTY, columns: 30, write: (text) => written.push(text) }, async (onProgress) => {
    vi.advanceTimersByTime(milliseconds);
    for (const done of [4, 5]) onProgress?.({ stage: "evaluating", done, total: 90, path });
  });
  return written;
}

test("a long run draws one line that fits, and erases it", async () => {
  expect(await drawn({ milliseconds: 1500 })).toEqual(["\r\u001B[KEvaluating 5/90: stacks/netwo", "\r\u001B[K"]);
});

test("a short run, and any run in a pipe, draws nothing", async () => {
  expect(await drawn({ milliseconds: 500 })).toEqual([]);
  expect(await drawn({ milliseconds: 1500, isTTY: false })).toEqual([]);
});

test("a path cannot drive the terminal", async () => {
  const [line] = await drawn({ milliseconds: 1500, path: "\u001B[2J\n" });
  expect(line.slice("\r\u001B[K".length)).not.toMatch(/\p{Cc}/u);
});
