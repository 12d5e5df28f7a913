import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyEdits, editsByPath } from "../../src/report/fix";
import { filesIn, findingsOf, openPullRequest, suggestionsIn } from "../support/pull-request";

const CASES = join(import.meta.dirname, "../cases/basic");
const names = readdirSync(CASES).filter((name) => existsSync(join(CASES, name, "bad")));

test.each(names)("%s: each fix within one file is a suggestion that gives the fixed text", async (name) => {
  const files = filesIn(join(CASES, name, "bad"));
  const { pull, origin, run } = await openPullRequest({ head: files });
  const findings = findingsOf(await run());
  expect(findings).not.toEqual([]);
  const inline = findings.filter(({ severity }) => severity !== "notice");
  expect(pull.threads).toHaveLength(inline.length);

  const suggested = inline.filter(
    ({ rule, fix }) => rule !== "empty-dynamic" && editsByPath(fix?.edits ?? []).size === 1,
  );
  const bodies = pull.threads.map(({ body }) => body).filter((body) => suggestionsIn(body).length > 0);
  expect(bodies.map((body) => / id=(\w+)/.exec(body)?.[1]).sort()).toEqual(
    suggested.map(({ fingerprint }) => fingerprint).sort(),
  );

  pull.commitSuggestions();
  const edits = editsByPath(suggested.flatMap(({ fix }) => fix?.edits ?? []));
  for (const [path, text] of Object.entries(files))
    expect(origin.read(path)).toBe(applyEdits(text, edits.get(path) ?? []));
});
