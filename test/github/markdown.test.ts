import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { prose } from "../../src/base/prose";
import { reportMarkdown } from "../../src/output/markdown/report";
import { aName } from "../support/deployment-names";
import { at, findingOf, fixOf, replacing, reportOf, TEXT } from "./made-up";

const filesUrl = "https://example.com/acme/infra/blob/c0ffee";

test("shows a finding's chain, hint and fix, with links", async () => {
  const edits = [replacing("line 10", "mended"), replacing("line 2", "mended too", TEXT, "other.tf")];
  const finding = findingOf({
    related: [{ place: at(2, 4, "my env/(old).tfvars"), message: prose`${"var.names"} is set here` }],
    hint: prose`Add the key.`,
    deployments: [aName("stacks/a", "prod.tfvars")],
    fix: fixOf(edits, {
      safety: "unsafe",
      effect: prose`Every key changes.`,
      destroys: ['terraform_data.web["a"]'],
      uncovers: [prose`The key ${'"c"'} is made twice`],
    }),
  });
  const hidden = findingOf({ severity: "warning", gates: false, place: at(20) });
  const markdown = reportMarkdown(reportOf([finding, hidden], { existing: 2 }), { filesUrl, failOn: "error" });
  await expect(markdown).toMatchFileSnapshot("report.snap");
});

test("keeps the user's text as text", () => {
  const pieces = [
    "`",
    "```",
    "\n",
    "\r",
    " ",
    "\\",
    "*",
    "](x)",
    "[",
    ")",
    "<b>",
    "<!-- tfloop -->",
    "@ada",
    "# ",
    "|",
  ];
  const userText = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((parts) => parts.join(""));

  /** The rendered page, less whatever is inside code or a link's address. */
  const structure = (text: string) => {
    const said = prose`${text} and ${text}${text}`;
    const finding = findingOf({
      place: at(1, 1, text),
      address: text,
      headline: said,
      detail: said,
      deployments: [aName(text)],
      related: [{ place: at(1, 1, text), message: said }],
      fix: fixOf([{ path: text, start: 0, end: 1, text }], { title: said, destroys: [text] }),
    });
    const report = reportOf([finding], {
      sources: new Map([[text, `x\n${text}\n`]]),
      changes: [{ deployment: aName(text), address: text, instances: [{ action: "move", from: text, address: text }] }],
      addedIgnores: [{ place: at(1, 1, text), rules: [text], reason: text }],
    });
    const html = new MarkdownIt({ html: true }).render(reportMarkdown(report, { filesUrl, scope: [text] }));
    return html.replace(/<code[^<]*<\/code>| href="[^"]*"/g, "");
  };
  fc.assert(fc.property(userText, (text) => void expect(structure(text)).toBe(structure("plain"))));
});

test("shortens findings to a line, and then to a count, to stay within a size", () => {
  const fix = fixOf([replacing("line 10", "é".repeat(200))]);
  const report = reportOf(Array.from({ length: 100 }, () => findingOf({ fix })));
  const [roomy, tight] = [20_000, 3000].map((maxBytes) => {
    const markdown = reportMarkdown(report, { maxBytes });
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
    return markdown;
  });
  expect(roomy.match(/^- \*\*Error/gm)).toHaveLength(100);
  expect(roomy).toContain("The JSON report has the details");
  expect(roomy).toContain("```diff");
  expect(tight).toContain(`${100 - (tight.match(/^- \*\*Error/gm)?.length ?? 0)} more did not fit`);
});

test("lists every finding, and shows in full those with no review comment", () => {
  const report = reportOf([findingOf(), findingOf({ fingerprint: "cd34", place: at(20) })]);
  const markdown = reportMarkdown(report, { commented: new Set(["ab12"]) });
  expect(markdown.match(/^(- \*\*Error\*\* at|At) `[^`]+`/gm)).toEqual([
    "- **Error** at `main.tf:10`",
    "- **Error** at `main.tf:20`",
    "At `main.tf:20`",
  ]);
});

test("leaves out the hint beside a fix that needs no thought", () => {
  const hint = prose`Add the key.`;
  const fix = fixOf([replacing("line 10", "mended")]);
  expect(reportMarkdown(reportOf([findingOf({ hint })]))).toContain("**Hint:** Add the key.");
  expect(reportMarkdown(reportOf([findingOf({ hint, fix })]))).not.toContain("Add the key.");
});

const planOf = (directory: string, action: "add" | "destroy", count: number, files: string[] = []) => ({
  deployment: aName(directory, ...files),
  address: "a.b",
  instances: Array.from({ length: count }, (_, index) => ({ action, address: `a.b[${index}]` })),
});

test("folds the deployments that agree, puts what is destroyed first, and cuts long lists", () => {
  const changes = [planOf("dev", "add", 1), planOf("prod", "destroy", 60), planOf("test", "add", 1)];
  const markdown = reportMarkdown(reportOf([], { changes }));
  expect(markdown).toContain(
    "affects\n\n- In `prod`: 60 to destroy. **Destroys** `a.b[0]`, `a.b[1]`, `a.b[2]` and 57 more.",
  );
  expect(markdown).toContain("</summary>\n\nIn `prod`: 60 to destroy.\n\n```diff\n- a.b[0]\n");
  expect(markdown).toContain("- a.b[19]\n- and 40 more to destroy\n```");
  expect(markdown).toContain("In `dev` and `test`: 1 to add.\n\n```diff\n+ a.b[0]\n```");
  expect(markdown).toContain("does not show updates in place");
});

test("says what each total counts once a whole block is among them", () => {
  const block = {
    ...planOf("prod", "add", 0),
    instances: [{ action: "add", address: "a.c[*]", lacks: "keys" } as const],
  };
  const markdown = reportMarkdown(reportOf([], { changes: [planOf("prod", "destroy", 1), block] }));
  expect(markdown).toContain("In `prod`: 1 block to add, 1 instance to destroy.");
});

test("names the deployments of one root by what sets them apart", () => {
  const filesOf = (tier: string) => [`variables/${tier}/common.tfvars`, `variables/${tier}/network.tfvars`];
  const changes = ["prod", "staging"].map((tier) => planOf("stacks/network", "add", 1, filesOf(tier)));
  expect(reportMarkdown(reportOf([], { changes }))).toContain(
    "In `stacks/network` for `prod` and `staging`: 1 to add.",
  );
});

test("counts the deployments that do not fit", () => {
  const changes = Array.from({ length: 13 }, (_, index) => planOf(`env${index}`, "add", index + 1));
  expect(reportMarkdown(reportOf([], { changes }))).toContain("The JSON report has 3 more deployments.");
});

test("a busy change reads as one page, with the long parts folded or last", () => {
  const report = reportOf([findingOf()], {
    existing: 0,
    changes: [planOf("prod", "destroy", 1), planOf("dev", "add", 9)],
    inputs: [{ path: "prod.tfvars", deployments: [aName(".", "prod.tfvars")] }],
    undecided: [
      { address: "a.c", place: at(3), lacks: "var.zones", remedy: prose`Set it.`, deployments: [aName(".")] },
    ],
    unchecked: Array.from({ length: 8 }, (_, index) => ({ path: `${index}.tfvars`, reason: "encrypted" })),
  });
  const markdown = reportMarkdown(report, { failOn: "error" });
  const lines = markdown.replace(/<details>[^]*?<\/details>/g, "").split(/\n+/);
  expect(
    lines.slice(
      0,
      lines.findIndex((line) => line.startsWith("### Error")),
    ),
  ).toEqual([
    "## tfloop: 1 new error",
    "The check fails with `fail-on: error`.",
    expect.stringContaining("- **Error** at `main.tf:10`"),
    "### Instances that this change affects",
    "- In `prod`: 1 to destroy. **Destroys** `a.b[0]`.",
    "- In `dev`: 9 to add.",
    expect.stringContaining("<sub>This compares addresses"),
    "### Not checked",
    "- The keys of `a.c` (`main.tf:3`) depend on `var.zones`. Set it.",
    ...Array(4).fill(expect.stringContaining("is encrypted")),
  ]);
  for (const text of ["+ a.b[8]", "<summary>4 more</summary>", "`7.tfvars`", "`prod.tfvars`: checked in"])
    expect(markdown).toContain(text);
});

test("says when there was nothing to check", () => {
  expect(reportMarkdown(reportOf([], { modules: 0 }))).toContain("No Terraform module was found");
});
