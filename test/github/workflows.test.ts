import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";

const PROJECT = join(import.meta.dirname, "../..");
const read = (path: string) => readFileSync(join(PROJECT, path), "utf8");

const manual = read("README.md") + read("docs/github.md");
const documented = [...manual.matchAll(/^```yaml\n(.*?)^```/gms)].map(([, text]) => text);
const own = readdirSync(join(PROJECT, ".github/workflows")).map((name) => read(`.github/workflows/${name}`));
const mentioning = (word: string) => [...documented, ...own].filter((text) => text.includes(word));

test.each(mentioning("pull_request"))("workflow %# runs again when the base branch changes", (text) => {
  const { on } = parse(text);
  expect((on.pull_request ?? on.pull_request_target).types).toEqual(["opened", "synchronize", "reopened", "edited"]);
});

test.each(mentioning("upload-sarif"))("workflow %# can upload SARIF from a private repository", (text) => {
  expect(parse(text).permissions).toEqual({ actions: "read", contents: "read", "security-events": "write" });
});
