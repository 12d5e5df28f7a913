import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createPatch } from "diff";
import { describe, expect, test } from "vitest";
import { fixAll } from "../src/analysis";
import { memoryTree } from "../src/files/overlay-tree";
import { filesIn, openPullRequest } from "./support/pull-request";

const EXAMPLES = join(import.meta.dirname, "../examples");
const names = readdirSync(EXAMPLES).filter((name) => name !== "README.md");

/** What a reader sees: no hidden markers, and no addresses that change with the commit or the server's port. */
function readable(body: string) {
  return body
    .replace(/<!--.*?-->\n*/gs, "")
    .replace(/\]\(https?:[^)]*\)/g, "]")
    .trim();
}

describe.each(names)("%s", (name) => {
  const files = filesIn(join(EXAMPLES, name));

  test("gets this review, and fails the job", async () => {
    const { pull, run } = await openPullRequest({ head: files });
    expect(await run()).toMatchObject({ exitCode: 1 });
    const sections = [
      ...[...pull.reviews, ...pull.comments].map(({ body }) => readable(body)),
      ...pull.threads.map(({ path, first, last, body }) => `===== ${path}:${first}-${last}\n\n${readable(body)}`),
    ];
    await expect(`${sections.join("\n\n")}\n`).toMatchFileSnapshot(`examples/${name}.review.snap`);
  });

  test("is fixed as far as the intent is evident", async () => {
    const fixed = await fixAll(memoryTree(files), { paths: ["."], varFiles: [] }, { unsafe: true });
    const patches = [...fixed.files.keys()]
      .sort()
      .map((path) => createPatch(path, files[path] ?? "", fixed.files.get(path) ?? "").replace(/^Index.*\n=+\n/, ""));
    const left = fixed.report.findings.map(
      ({ place, severity, rule }) => `${place.path}:${place.line} ${severity} ${rule}`,
    );
    await expect([...patches, "Left:", ...left, ""].join("\n")).toMatchFileSnapshot(`examples/${name}.fixed.snap`);
  });
});
