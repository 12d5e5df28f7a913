import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { expect, test } from "vitest";
import { RULE_DESCRIPTIONS } from "../src/output/rule-descriptions";
import { findingsIn } from "./support/rule";

const PAGES = join(import.meta.dirname, "../docs/rules");
const rules = RULE_DESCRIPTIONS.filter(({ id }) => id !== "internal-error");
const ids = rules.map(({ id }) => id);
const page = (name: string) => readFileSync(join(PAGES, `${name}.md`), "utf8");

test("every rule has a page, and nothing else has", () => {
  expect(readdirSync(PAGES).sort()).toEqual([...ids, "README"].map((name) => `${name}.md`).sort());
});

test("the index is current (npm run generate rewrites it)", async () => {
  const rows = rules.map(
    ({ id, usualSeverity, summary }) => `| [\`${id}\`](${id}.md) | ${usualSeverity} | ${summary} |\n`,
  );
  const index = page("README").replace(/(^\| \[.*\n)+/m, () => rows.join(""));
  await expect(await format(index, { parser: "markdown" })).toMatchFileSnapshot(join(PAGES, "README.md"));
});

// These compare two revisions, so their pages have no example that stands alone.
test.each(ids.filter((id) => !["instance-churn", "instance-removal", "unchecked"].includes(id)))(
  "the example of %s gives that rule, and its repair is quiet",
  async (id) => {
    const [faulty = "", repaired = ""] = [...page(id).matchAll(/^```hcl\n(.*?)^```/gms)].map(([, source]) => source);
    const severity = rules.find((rule) => rule.id === id)?.usualSeverity;
    expect(await findingsIn({ source: faulty })).toMatchObject([{ rule: id, severity }]);
    expect(repaired).not.toBe("");
    expect(await findingsIn({ source: repaired })).toEqual([]);
  },
);
